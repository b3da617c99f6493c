package org.tokawatch.base;

import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Numbers, shares and lists as people read them, whatever the locale. */
public final class Text {
  private Text() {}

  /** A number with at most six significant digits and no trailing zeros. */
  public static String number(double value) {
    return number(value, 6);
  }

  /** A number with at most the given count of significant digits and no trailing zeros. */
  public static String number(double value, int digits) {
    if (!Double.isFinite(value)) {
      return Double.toString(value);
    }
    BigDecimal rounded = new BigDecimal(value).round(new MathContext(digits)).stripTrailingZeros();
    boolean moderate = value == 0 || (Math.abs(value) >= 1e-5 && Math.abs(value) < 1e10);
    return moderate
        ? rounded.toPlainString()
        : rounded.toString().replace("E+", "e").replace('E', 'e');
  }

  /** A number with a fixed count of decimals, or a dash when it is not defined. */
  public static String fixed(double value, int decimals) {
    return Double.isNaN(value) ? "-" : String.format(Locale.ROOT, "%." + decimals + "f", value);
  }

  /** A share between 0 and 1 as a percentage. */
  public static String percent(double share) {
    return Double.isNaN(share) ? "-" : fixed(100 * share, 1).replace(".0", "") + "%";
  }

  /** A count with its noun, such as "1 shot" or "1,200 shots". */
  public static String count(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  /** A count of shots, which says so if they are simulated. */
  public static String shots(long count, boolean simulated) {
    return count(count, simulated ? "simulated shot" : "shot");
  }

  /** The first items, separated by commas, and how many more there are. */
  public static String some(Collection<?> items) {
    int shown = 20;
    String first =
        items.stream().limit(shown).map(Object::toString).collect(Collectors.joining(", "));
    return items.size() <= shown ? first : first + " and " + (items.size() - shown) + " more";
  }

  /** A constant's name in lower case, with spaces. */
  public static String words(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  /** A constant's name as users type it: in lower case, with hyphens. */
  public static String typed(Enum<?> constant) {
    return words(constant).replace(' ', '-');
  }

  /** The text without the folders of any paths in it, which say who and where the user is. */
  public static String withoutFolders(String text) {
    return text.replaceAll(
        "(?<![^ ])[^ ]*[/\\\\](?=[^ /]+\\.\\w)|(?<![^ ])[./~][^ ]*/(?=[^ ])", "");
  }

  /** The constant that prints as this text, in any letter case. */
  public static <T extends Enum<T>> T choice(String text, T[] choices) {
    return Arrays.stream(choices)
        .filter(choice -> typed(choice).equalsIgnoreCase(text.strip().replace('_', '-')))
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    "'%s' is not one of: %s."
                        .formatted(text, some(Arrays.stream(choices).map(Text::typed).toList()))));
  }

  /** Settings as they are typed. */
  public static String settings(Map<String, String> settings) {
    return settings.entrySet().stream().map(Object::toString).collect(Collectors.joining(" "));
  }

  /** What follows the last dot in a file's name, in lower case. */
  public static String extension(Path file) {
    String name = String.valueOf(file.getFileName());
    return name.contains(".")
        ? name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)
        : "";
  }
}
