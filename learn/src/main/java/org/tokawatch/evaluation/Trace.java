package org.tokawatch.evaluation;

import java.util.Arrays;
import org.tokawatch.alarm.Response;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.feature.FeaturePlan;
import org.tokawatch.model.Model;
import org.tokawatch.predictor.Monitor;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.predictor.Status;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;

/**
 * A score at each tick of one shot.
 *
 * @param scores NaN while the predictor is not armed
 * @param faulted whether the predictor faulted after it was first armed
 */
public record Trace(double[] times, float[] scores, boolean faulted) {

  /** The trace of a shot for which there are no scores. */
  public static final Trace EMPTY = new Trace(new double[0], new float[0], false);

  /** Plays a shot through a predictor's monitor, sample by sample, as the control loop would. */
  public static Trace of(Predictor predictor, Shot shot) {
    Recorder recorder = new Recorder();
    Monitor monitor = predictor.monitor(recorder);
    shot.rows(predictor.plan().sampling().names())
        .play(
            (time, sample) ->
                recorder.faulted |=
                    monitor.step(time, sample) == Status.FAULT && recorder.wasArmed);
    return recorder.trace();
  }

  /** A model's own risks at the armed ticks, before any alarm rule. */
  public static Trace ofRisks(FeaturePlan plan, Model model, Shot shot) {
    Recorder recorder = new Recorder();
    Model.Runner runner = model.runner();
    ArmedTicks.visit(
        plan,
        shot,
        (time, features) -> recorder.tick(time, runner.risk(features.get()), Status.QUIET));
    return recorder.trace();
  }

  /** The first tick at or above the threshold; the number of ticks if there is none. */
  public int firstAlarm(float threshold) {
    int tick = 0;
    while (tick < scores.length && !(scores[tick] >= threshold)) {
      tick++;
    }
    return tick;
  }

  /** What the scores come to. Those after the disruption, or after mitigation, do not count. */
  public Response response(Label label, WarningWindow window, float threshold) {
    float earlyPeak = Float.NEGATIVE_INFINITY;
    float peak = Float.NEGATIVE_INFINITY;
    float lastPeak = Float.NEGATIVE_INFINITY;
    double end = label.end();
    for (int tick = 0; tick < times.length && times[tick] <= end + WarningWindow.SLACK; tick++) {
      if (scores[tick] > lastPeak) {
        lastPeak = scores[tick];
        peak = window.tooLate(end - times[tick]) ? peak : lastPeak;
        earlyPeak = window.tooEarly(end - times[tick]) ? lastPeak : earlyPeak;
      }
    }
    int alarm = firstAlarm(threshold);
    boolean counts = alarm < times.length && times[alarm] <= end + WarningWindow.SLACK;
    return new Response(earlyPeak, peak, lastPeak, counts ? times[alarm] : Double.NaN, faulted);
  }

  private static final class Recorder implements Monitor.Listener {
    private double[] times = new double[256];
    private float[] scores = new float[256];
    private int count;
    private boolean faulted;
    private boolean wasArmed;

    Trace trace() {
      return new Trace(Arrays.copyOf(times, count), Arrays.copyOf(scores, count), faulted);
    }

    @Override
    public void tick(double time, float score, Status status) {
      if (count == times.length) {
        times = Arrays.copyOf(times, 2 * count);
        scores = Arrays.copyOf(scores, 2 * count);
      }
      wasArmed |= !Float.isNaN(score);
      times[count] = time;
      scores[count++] = score;
    }
  }
}
