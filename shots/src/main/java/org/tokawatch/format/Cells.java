package org.tokawatch.format;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.util.Locale;
import java.util.Set;
import org.tokawatch.base.Text;

/** Reads numbers from text, and keeps text from being taken for a formula. */
public final class Cells {
  private static final Set<String> MISSING =
      Set.of(
          "",
          "nan",
          "-nan",
          "na",
          "n/a",
          "#n/a",
          "<na>",
          "null",
          "none",
          "-",
          "--",
          "inf",
          "-inf",
          "+inf",
          "infinity",
          "-infinity",
          "nil",
          "missing",
          "n.a.",
          "n.a",
          "?",
          ".",
          "---",
          "–",
          "—",
          "nat",
          "#na",
          "#nv",
          "#value!",
          "#div/0!",
          "#num!",
          "1.#qnan",
          "-1.#ind");

  private Cells() {}

  public static boolean isMissing(String cell) {
    return MISSING.contains(cell.strip().toLowerCase(Locale.ROOT));
  }

  /** The number in a cell, with true and false as 1 and 0; NaN for anything else. */
  public static double number(char[] characters, int start, int end) {
    if (start == end) {
      return Double.NaN;
    }
    char last = characters[end - 1];
    if ((last >= '0' && last <= '9') || last == '.') {
      try {
        return JavaDoubleParser.parseDouble(characters, start, end - start);
      } catch (NumberFormatException _) {
        return Double.NaN;
      }
    }
    return switch (new String(characters, start, end - start).toLowerCase(Locale.ROOT)) {
      case "true" -> 1;
      case "false" -> 0;
      default -> Double.NaN;
    };
  }

  public static double number(String cell) {
    return number(cell.toCharArray(), 0, cell.length());
  }

  /** A number where text is wanted, such as a state's; empty for NaN. */
  public static String text(double number) {
    return Double.isNaN(number)
        ? ""
        : number == (long) number ? Long.toString((long) number) : Text.number(number, 15);
  }

  /** Puts an apostrophe before text that a spreadsheet would run. */
  static String guard(String text) {
    return !text.isEmpty() && "=+-@'\t\r".indexOf(text.charAt(0)) >= 0 ? "'" + text : text;
  }

  /** Text as a cell of CSV. */
  public static String csv(String text) {
    return text.indexOf('"') < 0
            && text.indexOf(',') < 0
            && text.indexOf('\r') < 0
            && text.indexOf('\n') < 0
        ? guard(text)
        : "\"" + guard(text).replace("\"", "\"\"") + "\"";
  }

  /** Undoes {@link #guard}. */
  static String unguard(String cell) {
    return cell.startsWith("'") && guard(cell.substring(1)).equals(cell) ? cell.substring(1) : cell;
  }
}
