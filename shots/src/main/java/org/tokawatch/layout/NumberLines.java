package org.tokawatch.layout;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.LineNumberReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.tokawatch.arrays.Elements;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;
import org.tokawatch.format.Cells;

/**
 * A text file of numbers in columns, with spaces between them.
 *
 * @param heading the lines before the numbers, but for blank ones and rules
 * @param cells row by row
 */
record NumberLines(List<String> heading, int width, double[] cells) {
  private static final int MOST_HEADING_LINES = 100;
  private static final long LARGEST = 1L << 30;

  int rows() {
    return width == 0 ? 0 : cells.length / width;
  }

  Elements column(int column) {
    return row -> cells[row * width + column];
  }

  /** Commas part the numbers too, unless something else does, and then they are decimal marks. */
  static NumberLines read(Path file) {
    DoubleStream.Builder cells = DoubleStream.builder();
    List<String> heading = new ArrayList<>();
    int width = 0;
    try (LineNumberReader lines =
        new LineNumberReader(
            new InputStreamReader(Files.newInputStream(file), StandardCharsets.UTF_8))) {
      if (Files.size(file) > LARGEST) {
        throw new BadInputException(
            file + " is over 1 GiB, the limit for such a text. Save it as CSV or Parquet.");
      }
      for (String whole = lines.readLine(); whole != null; whole = lines.readLine()) {
        String line = whole.replace("\ufeff", "").strip();
        boolean numeric = !line.isEmpty() && "+-.0123456789".indexOf(line.charAt(0)) >= 0;
        if (width == 0
            && lines.getLineNumber() <= MOST_HEADING_LINES
            && (!numeric || parse(line, DoubleStream.builder()) < 0)) {
          if (line.chars().anyMatch(Character::isLetterOrDigit)) {
            heading.add(line);
          }
        } else if (!line.isEmpty() && "#%".indexOf(line.charAt(0)) < 0) {
          int count = parse(line, cells);
          if (count < 0 || (width > 0 && count != width)) {
            throw new BadInputException(
                "%s, line %d: it is not a row of %s. Mend or delete the line."
                    .formatted(
                        file,
                        lines.getLineNumber(),
                        width > 0 ? Text.count(width, "number") : "numbers"));
          }
          width = count;
        }
      }
    } catch (IOException e) {
      throw BadInputException.cannot("read", file, e);
    }
    return new NumberLines(heading, width, cells.build().toArray());
  }

  /** Returns how many numbers the line has; -1 if it has anything else. */
  private static int parse(String line, DoubleStream.Builder cells) {
    boolean decimalCommas =
        line.indexOf(',') >= 0 && line.indexOf('.') < 0 && line.matches(".*\\d[\\s;].*");
    char[] characters = (decimalCommas ? line.replace(',', '.') : line).toCharArray();
    int count = 0;
    for (int start = 0, end = 0; end <= characters.length; end++) {
      if (end == characters.length
          || characters[end] <= ' '
          || characters[end] == ','
          || characters[end] == ';') {
        if (end > start) {
          double value = Cells.number(characters, start, end);
          if (Double.isNaN(value) && !Cells.isMissing(line.substring(start, end))) {
            return -1;
          }
          cells.add(value);
          count++;
        }
        start = end + 1;
      }
    }
    return count;
  }

  /** The heading's last line as a header for each column, if it is that. */
  Optional<List<String>> headers() {
    String last = heading.isEmpty() ? "" : heading.getLast();
    List<String> words =
        List.of(
            last.replaceFirst("^[#%]\\s*", "")
                .split("[,;\\t]\\s*|\\s+(?![\\[(])(?![^\\[]*\\])", -1));
    return Optional.of(words).filter(_ -> words.size() == width && !last.contains(":"));
  }
}
