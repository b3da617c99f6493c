package org.tokawatch.train.svm;

import java.util.List;
import java.util.stream.IntStream;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;
import org.tokawatch.feature.Feature;
import org.tokawatch.kernel.Lanes;
import org.tokawatch.model.Model;
import org.tokawatch.train.FeatureSet;
import org.tokawatch.train.Timing;
import org.tokawatch.train.Trainer;
import org.tokawatch.train.TrainingSet;

/**
 * APODIS (Rattá et al., Nuclear Fusion 50 (2010) 025005): an RBF machine on each of some
 * consecutive windows, and a linear decision function over them.
 *
 * @param window in ticks; 0 for the classic 32 ms, scaled to the machine
 * @param every it decides on one tick in so many; 0 for about a quarter of the classic window
 * @param inputs {@link WindowInput}s with commas between them, or {@link #ALL_INPUTS}
 */
public record Apodis(int models, int window, int every, String inputs, Svm first, double secondC)
    implements Trainer {
  /** Stands for the mean and the spectrum's spread of every signal. */
  public static final String ALL_INPUTS = "all";

  private static final double CLASSIC_SECONDS = 0.032;
  private static final int CLASSIC_TICKS = 32;
  private static final int FEWEST_TICKS = 4;

  /** Plasmas that last this long have JET's windows. */
  private static final double JET_DURATION = 5;

  public Apodis {
    BadInputException.requireRange("models", models, 1, 4);
    BadInputException.requireRange("window", window, window == 0 ? 0 : FEWEST_TICKS, 512);
    BadInputException.requireRange("every", every, 0, window == 0 ? 512 : window);
    BadInputException.requireRange("second_c", secondC, 1e-6, 1e4);
    if (!inputs.equals(ALL_INPUTS)) {
      WindowInput.parseAll(inputs);
    }
  }

  public static Apodis defaults() {
    return new Apodis(3, 0, 0, ALL_INPUTS, new Svm(1, 0, 0.5, 16_000), 0.01);
  }

  @Override
  public String family() {
    return "apodis";
  }

  @Override
  public FeatureSet features() {
    return first.features();
  }

  private static double classicSeconds(Timing timing) {
    return CLASSIC_SECONDS * Math.min(1, Math.sqrt(timing.duration() / JET_DURATION));
  }

  /** A spectrum needs the samples themselves, unless a window would hold more than JET's do. */
  @Override
  public double step(Timing timing, WarningWindow warning) {
    return timing.wholeIntervals(classicSeconds(timing) / CLASSIC_TICKS);
  }

  @Override
  public Apodis pacedBy(Timing timing, double step) {
    int classic = Math.clamp(Math.round(classicSeconds(timing) / step), FEWEST_TICKS, 256);
    int ticks = window > 0 ? window : classic < 16 ? classic : classic / 4 * 4;
    int usual = Math.min(ticks, classic < 16 ? 1 : classic / 4);
    int stride =
        every > 0
            ? every
            : IntStream.rangeClosed(1, usual)
                .filter(divisor -> ticks % divisor == 0)
                .max()
                .orElseThrow();
    return new Apodis(
        models, window > 0 ? window : Lanes.roundUp(ticks, stride), stride, inputs, first, secondC);
  }

  @Override
  public List<Feature> ownFeatures(List<String> signals) {
    List<WindowInput> chosen =
        inputs.equals(ALL_INPUTS) ? WindowInput.classic(signals) : WindowInput.parseAll(inputs);
    for (WindowInput input : chosen) {
      if (!signals.contains(input.signal())) {
        throw new BadInputException(
            "The setting inputs has %s, but the signals are: %s. Name it in --signals."
                .formatted(input, Text.some(signals)));
      }
    }
    return chosen.stream().map(input -> input.over(window)).toList();
  }

  /** It takes {@link #pacedBy} first. */
  public Tiers tiers() {
    if (window % every != 0) {
      throw new BadInputException(
          "window is %d steps, and must be a multiple of every (%d). Change one."
              .formatted(window, every));
    }
    return new Tiers(first, secondC, models, false, every, window / every);
  }

  @Override
  public Model fit(TrainingSet set) {
    return tiers().fit(set);
  }

  /** Its windows already average the signals. */
  @Override
  public boolean isJumpy() {
    return false;
  }

  @Override
  public Trainer forStates() {
    return new Apodis(models, FEWEST_TICKS, 1, inputs, first.forStates(), secondC);
  }
}
