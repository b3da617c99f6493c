package org.tokawatch.evaluation;

import java.util.List;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Durations;
import org.tokawatch.base.Quantiles;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.feature.Input;
import org.tokawatch.predictor.Stored;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.Signal;

/** Refuses shots that a predictor would score without complaint, and wrongly. */
public final class Compatibility {
  /** Well above the spread between campaigns, and well below the 1000 of a missed prefix. */
  public static final double SUSPECT_FACTOR = 50;

  private Compatibility() {}

  /** Checks that each input is somewhere in the shots, in the unit and on the scale of training. */
  public static void check(Stored predictor, Shots shots) {
    Shots some = shots.spread(20);
    List<Shot> sample = some.ids().stream().map(some::load).toList();
    for (Input input : predictor.inputs()) {
      String name = input.name();
      if (!isMeasured(input)) {
        continue;
      }
      double scale =
          Quantiles.of(sample, shot -> shot.signal(name).map(Signal::scale).orElse(Double.NaN))
              .median();
      String unit = shots.units().get(name);
      if (unit == null
          || (Double.isNaN(scale)
              && shots.ids().stream().allMatch(id -> lacks(shots.load(id), name)))) {
        throw new BadInputException(
            "%s has no values of '%s', which the predictor needs. Add the signal, or train again with --signals and without it."
                .formatted(shots.name(), name));
      }
      if (predictor.plan().takesLogarithmOf(input)
          && sample.stream()
              .flatMap(shot -> shot.signal(name).stream())
              .allMatch(signal -> !(signal.map(value -> Math.max(0, value)).scale() > 0))
          && !Double.isNaN(scale)) {
        throw new BadInputException(
            "%s: '%s' is at or below zero nearly everywhere, and a brightness must be positive. Flip its sign, or add its offset."
                .formatted(shots.name(), name));
      }
      if (!unit.equals(input.unit()) && !unit.isEmpty() && !input.unit().isEmpty()) {
        throw new BadInputException(
            "%s: '%s' is in %s, but the predictor takes %s. Convert it."
                .formatted(shots.name(), name, unit, input.unit()));
      }
      if (!predictor.plan().takesLogarithmOf(input)
          && (scale > SUSPECT_FACTOR * input.largestScale()
              || (scale > 0 && scale < input.smallestScale() / SUSPECT_FACTOR))) {
        throw new BadInputException(
            "%s: '%s' is typically %s, but was %s to %s %s in training. If its unit differs, state that in the header, as in '%s'."
                .formatted(
                    shots.name(),
                    name,
                    Text.number(scale, 3),
                    Text.number(input.smallestScale(), 3),
                    Text.number(input.largestScale(), 3),
                    input.unit(),
                    input.unit().equals("m^-3") ? name + " [1e19 m^-3]" : "ip [kA]")
                .replace("  ", " "));
      }
    }
    double interval = Quantiles.of(sample, Shot::interval).median();
    double step = predictor.plan().sampling().step();
    if (interval > SUSPECT_FACTOR * step) {
      throw new BadInputException(
          "%s has a sample every %s, but the predictor steps every %s. If the times are not seconds, state their unit in the header, as in 'time [ms]'."
              .formatted(shots.name(), Durations.format(interval), Durations.format(step)));
    }
  }

  /** Whether it comes from a diagnostic, as the clock and the shot's number do not. */
  static boolean isMeasured(Input input) {
    return !input.name().equals(Input.TIME) && !input.name().equals(Shot.NUMBER);
  }

  private static boolean lacks(Shot shot, String name) {
    return shot.signal(name).map(signal -> signal.present().size() == 0).orElse(true);
  }
}
