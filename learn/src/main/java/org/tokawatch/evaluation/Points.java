package org.tokawatch.evaluation;

import java.util.Arrays;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;

/** What a shot earns, by its outcome. Any other outcome earns nothing. */
public record Points(double onTime, double late, double quiet) {
  /** Only timely alarms count, and the budget alone limits false ones. */
  public static final Points ON_TIME = new Points(1, 0, 0);

  /** The fitness function of Rattá et al. */
  public static final Points PUBLISHED = new Points(5, 2, 3);

  public Points {
    BadInputException.requireRange("The weight of an alarm on time", onTime, 1e-3, 1e6);
    BadInputException.requireRange("The weight of a late alarm", late, 0, onTime);
    BadInputException.requireRange("The weight of a quiet safe shot", quiet, 0, 1e9);
  }

  /** Reads three weights, such as {@code 5,2,3}. */
  public static Points parse(String text) {
    if (!text.matches("(\\s*\\d+\\.?\\d*\\s*,){2}\\s*\\d+\\.?\\d*\\s*")) {
      throw new BadInputException(
          "'"
              + text
              + "' is not three weights. Give those of an alarm on time, a late one and a quiet safe shot, as in 5,2,3.");
    }
    double[] weights =
        Arrays.stream(text.split(",", -1)).mapToDouble(Double::parseDouble).toArray();
    return new Points(weights[0], weights[1], weights[2]);
  }

  /**
   * For a sample in which each safe shot stands for so many times more shots than each disruption.
   */
  public Points withSafeShotsWorth(double factor) {
    return new Points(onTime, late, quiet * factor);
  }

  @Override
  public String toString() {
    return Text.number(onTime) + "," + Text.number(late) + "," + Text.number(quiet);
  }
}
