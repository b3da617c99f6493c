package org.tokawatch.layout;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.stream.IntStream;
import org.tokawatch.format.Heading;
import org.tokawatch.format.ReadingRules;
import org.tokawatch.format.TableReader;
import org.tokawatch.format.TableSource;
import org.tokawatch.layout.ArrayTable.ArrayColumn;
import org.tokawatch.shot.Shot;

/** Reads text files that each hold a signal of one shot: a time, then one value or a few. */
final class SignalTexts {
  /** ADITYA's files start so, and are in milliseconds and kiloamperes without saying it. */
  private static final String TITLE = "% Title:";

  private SignalTexts() {}

  /**
   * If the file has a header with a time in it, it is a table, and the signal's name is not needed.
   */
  static void read(Path file, String signal, ShotFacts facts, TableSource source) {
    read(file, signal, facts, source, source.rules());
  }

  /** The same, by rules that know of the signals beside it. */
  static void read(
      Path file, String signal, ShotFacts facts, TableSource source, ReadingRules rules) {
    NumberLines numbers = NumberLines.read(file);
    if (numbers.cells().length == 1 && numbers.cells()[0] == -1) {
      return; // FRNN writes a lone -1 for a signal that is missing
    }
    if (numbers.width() < 2
        || numbers.width() > TableReader.MOST_COLUMNS
        || (numbers.headers().isEmpty() && numbers.width() > 1 + ArrayLayout.MOST_CHANNELS)) {
      source.passOver(List.of(signal));
      return;
    }

    List<String> headers =
        numbers
            .headers()
            .filter(
                own ->
                    own.stream()
                        .anyMatch(header -> rules.heading(header).name().equals(Heading.TIME)))
            .map(
                own ->
                    own.stream()
                        .map(
                            header ->
                                header.replaceFirst(
                                    "(?i)^(value|data|signal)\\b",
                                    Matcher.quoteReplacement(signal)))
                        .toList())
            .orElseGet(() -> headers(numbers, signal, source));
    List<ArrayColumn> columns =
        IntStream.range(0, numbers.width())
            .mapToObj(column -> new ArrayColumn(headers.get(column), numbers.column(column)))
            .toList();
    source.add(
        file.toString(),
        new ArrayTable(file.toString(), facts.addedTo(columns, source), numbers.rows()),
        Optional.empty(),
        rules);
  }

  private static List<String> headers(NumberLines numbers, String signal, TableSource source) {
    boolean titled = numbers.heading().stream().anyMatch(line -> line.startsWith(TITLE));
    if (titled) {
      source.note(
          "Files that start with '"
              + TITLE
              + "' are taken to be in ms, and their current in kA, as ADITYA's are. [units] in a data set file changes that.");
    }
    String unit =
        titled && source.rules().heading(signal).name().equals(Shot.CURRENT) ? " [kA]" : "";
    return IntStream.range(0, numbers.width())
        .mapToObj(
            column ->
                column == 0
                    ? titled ? "time [ms]" : "time"
                    : numbers.width() == 2 ? signal + unit : signal + "_" + (column - 1))
        .toList();
  }
}
