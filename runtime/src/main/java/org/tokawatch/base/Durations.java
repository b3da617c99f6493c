package org.tokawatch.base;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as they are typed and shown, such as {@code 5ms}. In code they are seconds. */
public final class Durations {
  private static final Pattern DURATION =
      Pattern.compile("((?:\\d+\\.?\\d*|\\.\\d+)(?:e[-+]?\\d{1,2})?)\\s*(s|ms|us|µs|μs|)");

  private Durations() {}

  /** The seconds in a text such as {@code 5ms}, {@code 0.2 s} or {@code 50us}. */
  public static double parse(String text) {
    Matcher matcher = DURATION.matcher(text.strip().toLowerCase(Locale.ROOT));
    if (!matcher.matches()) {
      throw new BadInputException(
          "'" + text + "' is not a duration. Write a number and s, ms or us, such as 5ms.");
    }
    BigDecimal number = new BigDecimal(matcher.group(1));
    if (matcher.group(2).isEmpty() && number.signum() != 0) {
      throw new BadInputException(
          "The duration '%1$s' has no unit. Write %1$sms or %1$ss.".formatted(text.strip()));
    }
    int shift =
        switch (matcher.group(2)) {
          case "s" -> 0;
          case "ms" -> 3;
          default -> 6;
        };
    return number.movePointLeft(shift).doubleValue();
  }

  /** A text that {@link #parse} reads back, to four digits. */
  public static String format(double seconds) {
    return Math.abs(seconds) >= 1
        ? Text.number(seconds, 4) + "s"
        : Text.number(1e3 * seconds, 4) + "ms";
  }

  /** The nearest of 1, 2, 3 or 5 times a power of ten. */
  public static double round(double seconds) {
    int exponent = (int) Math.floor(Math.log10(seconds));
    double leading = seconds / Math.pow(10, exponent);
    int digit =
        leading < 1.42 ? 1 : leading < 2.45 ? 2 : leading < 3.88 ? 3 : leading < 7.08 ? 5 : 10;
    return BigDecimal.valueOf(digit).scaleByPowerOfTen(exponent).doubleValue();
  }
}
