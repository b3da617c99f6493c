package org.tokawatch.format;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;

/**
 * The columns of an open table, by canonical name. Each is claimed once, and the rest are signals.
 */
public final class Columns {
  /** Stands for a column that the table does not have. */
  public static final int ABSENT = -1;

  private final String file;
  private final TableReader table;
  private final List<Heading> headings;
  private final @Nullable String[] lastTexts; // rows repeat them, and they need no second check
  private final Map<String, Integer> unclaimed = new LinkedHashMap<>();

  public Columns(Path file, TableReader table) {
    this(file.toString(), table, ReadingRules.NONE);
  }

  Columns(String file, TableReader table, ReadingRules rules) {
    this.file = file;
    this.table = table;
    if (table.headers().size() > TableReader.MOST_COLUMNS) {
      throw new BadInputException(
          file
              + " has more than "
              + TableReader.MOST_COLUMNS
              + " columns, the limit. Keep the signals that you need.");
    }
    lastTexts = new String[table.headers().size()];
    headings =
        new ArrayList<>(
            table.headers().stream().map(rules.among(table.headers())::heading).toList());
    for (int column = 0; column < headings.size(); column++) {
      String name = headings.get(column).name();
      Integer earlier = name.isEmpty() ? null : unclaimed.put(name, column);
      if (earlier != null) {
        throw new BadInputException(
            "%s: the columns '%s' and '%s' both mean %s. Remove one, or give it another name under [rename] in a data set file."
                .formatted(file, table.headers().get(earlier), table.headers().get(column), name));
      }
    }
  }

  /**
   * Whether a file is a table with such a header. If it cannot be read, reading it in earnest will
   * say so.
   */
  static boolean areIn(Path file, Predicate<String> key, Predicate<Columns> test) {
    try {
      return TableReader.find(file, key)
          .map(
              found -> {
                try (TableReader table = found) {
                  return test.test(new Columns(file, table));
                }
              })
          .orElse(false);
    } catch (BadInputException _) {
      return false;
    }
  }

  /** The first of the named columns that the table has, or {@link #ABSENT}. */
  public int claim(String... names) {
    for (String name : names) {
      Integer column = unclaimed.remove(name);
      if (column != null) {
        return column;
      }
    }
    return ABSENT;
  }

  /**
   * As {@link #claim}, for a column whose unit must convert to seconds. If it states none, it has
   * that of the table's time.
   */
  public int claimTime(String... names) {
    int column = claim(names);
    if (column == ABSENT) {
      return column;
    }
    if (!heading(column).stated()) {
      headings.stream()
          .filter(other -> other.name().equals(Heading.TIME))
          .findFirst()
          .ifPresent(
              time ->
                  headings.set(column, new Heading(heading(column).name(), time.unit(), false)));
    }
    if (!heading(column).unit().base().isEmpty()) {
      requireUnit(column, "s", "s, ms, us or ns");
    }
    return column;
  }

  void requireUnit(int column, String base, String examples) {
    if (!heading(column).unit().base().equals(base)) {
      throw new BadInputException(
          "%s: the unit of '%s' is not understood. Use %s."
              .formatted(file, table.headers().get(column), examples));
    }
  }

  public BadInputException missing(String name, String remedy) {
    return new BadInputException(
        "%s has no '%s' column; it has %s. %s"
            .formatted(file, name, Text.some(table.headers()), remedy));
  }

  List<Integer> unclaimed() {
    return List.copyOf(unclaimed.values());
  }

  Heading heading(int column) {
    return headings.get(column);
  }

  /** A cell of the present row in its base unit; NaN when it, or its column, is missing. */
  public double number(int column) {
    return column == ABSENT
        ? Double.NaN
        : heading(column).unit().convert(table.strictNumber(column));
  }

  /** A cell that holds the time of an event, where -1 too means that there was none. */
  public double eventTime(int column) {
    return column != ABSENT && table.number(column) == -1 ? Double.NaN : number(column);
  }

  /** A cell of the present row; empty when it, or its column, is missing. */
  public String text(int column) {
    String text = column == ABSENT ? "" : table.text(column);
    if (text.isEmpty() || text.equals(lastTexts[column])) {
      return text;
    }
    if (Cells.isMissing(text)) {
      return "";
    }
    lastTexts[column] = text;
    return text;
  }

  /** A cell that says yes or no, in words or as a number. An empty one says no. */
  boolean flag(int column) {
    return switch (text(column).toLowerCase(Locale.ROOT)) {
      case "", "no" -> false;
      case "yes" -> true;
      default -> number(column) != 0;
    };
  }

  /** A cell that must be a shot's number. */
  public long shotNumber(int column) {
    double number = table.number(column);
    if (!(number >= 0 && number < 1e15) || number != Math.rint(number)) {
      throw table.problem(column, "is not a shot number. Every row needs a whole number there");
    }
    return (long) number;
  }

  BadInputException problem(int column, String complaint) {
    return table.problem(column, complaint);
  }
}
