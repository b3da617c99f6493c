package org.tokawatch.label;

import org.tokawatch.base.Durations;
import org.tokawatch.base.Text;
import org.tokawatch.shot.Current;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.Signal;

/**
 * Finds disruptions in the plasma current, after Granetz's detector for DIII-D: the last fall of
 * the current is a quench if it starts above a floor, is fast, and goes to zero. The steepest part
 * of the fall is traced back to its onset.
 *
 * @param floor amperes; a plasma that ends from less than this has not disrupted
 * @param slowest seconds; the current over its steepest rate of fall is less than this in a quench
 */
public record QuenchDetector(double floor, double slowest) {

  /**
   * The limits for a machine whose typical shot has this peak current and length. The slowest
   * quench comes to 13 ms for a shot of 0.1 s, 25 ms for 0.4 s and 180 ms for 20 s.
   */
  public static QuenchDetector scaledTo(double peakCurrent, double duration) {
    return new QuenchDetector(0.2 * peakCurrent, 0.04 * Math.sqrt(duration));
  }

  /**
   * The shot is unknown if it has no plasma, or if its record ends before the current has fallen.
   */
  public Label label(Shot shot) {
    String source =
        "rule-derived by the quench detector (from above %s A, in under %s)"
            .formatted(Text.number(floor, 2), Durations.format(Durations.round(slowest)));
    Current current = Current.of(shot).orElse(null);
    int last = current == null ? -1 : current.lastAbove(floor);
    if (current == null || last < 0 || last == current.signal().size() - 1) {
      return Label.unknown(source);
    }
    Signal ip = current.signal();
    double[] times = ip.times();
    float[] values = ip.values();
    if (times[last + 1] - times[last] > Math.max(slowest, 4 * ip.interval())) {
      return Label.unknown(source); // the fall is hidden in a gap of the record
    }
    double limit = Math.max(slowest, 2.5 * (times[last + 1] - times[last]));
    int steepest = last;
    for (int i = Math.max(0, ip.indexAt(times[last] - 2 * limit)); i < last; i++) {
      steepest = fall(ip, i, limit) > fall(ip, steepest, limit) ? i : steepest;
    }
    int onset = onset(ip, steepest, limit);
    float level = values[onset];
    float before = values[Math.max(0, ip.indexAt(times[onset] - limit))];
    float after = level;
    for (int i = onset; i < ip.size() && times[i] <= times[onset] + 1.5 * limit; i++) {
      after = Math.min(after, values[i]);
    }
    boolean fast = level < limit * fall(ip, steepest, limit);
    boolean breaksFromRamp =
        before - level < 0.5 * (level - after) || level < 0.5 * limit * fall(ip, steepest, limit);
    boolean quench =
        level >= floor
            && fast
            && breaksFromRamp
            && after - current.residue() < 0.4 * (level - current.residue());
    return quench ? Label.disruptive(times[onset], "", source) : Label.safe(source);
  }

  /**
   * The last sample before the current has lost 3% in the fall that is steepest at the given one.
   */
  private static int onset(Signal ip, int steepest, double limit) {
    double rate = fall(ip, steepest, limit);
    int start = steepest;
    while (start > 0 && fall(ip, start - 1, limit) > 0.3 * rate) {
      start--;
    }
    int onset = start;
    float level = 0;
    for (int i = start; i <= ahead(ip, steepest, limit); i++) {
      level = Math.max(level, ip.values()[i]);
      onset = ip.values()[i] >= 0.97 * level ? i : onset;
    }
    return onset;
  }

  /** Amperes lost in a second, over a span that is long enough to be steady under noise. */
  private static double fall(Signal ip, int from, double limit) {
    int to = ahead(ip, from, limit);
    return (ip.values()[from] - ip.values()[to]) / (ip.times()[to] - ip.times()[from]);
  }

  private static int ahead(Signal ip, int from, double limit) {
    return Math.max(from + 1, ip.indexAt(ip.times()[from] + limit / 10));
  }
}
