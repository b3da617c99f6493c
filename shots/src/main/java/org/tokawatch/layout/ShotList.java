package org.tokawatch.layout;

import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;
import org.tokawatch.format.LabelFile;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.ShotId;

/**
 * A text file of shot numbers. FRNN's have each shot's disruption time too, or -1 for a safe one.
 */
public final class ShotList {
  private static final Pattern FIRST_LINE =
      Pattern.compile(
          "(?:\\s*[#%].*\\R)*\\s*\\d{3,10}[ \\t]+-?[\\d.]+(e[-+]?\\d+)?\\s*(?s:\\R.*)?");

  private ShotList() {}

  /** Whether it starts as FRNN's lists do. */
  public static boolean hasLabels(Path file) {
    return Text.extension(file).equals("txt")
        && FIRST_LINE.matcher(LabelFile.opening(file)).matches();
  }

  /** Each shot's disruption time; NaN for none. */
  public static Map<Long, Double> read(Path file) {
    NumberLines lines = NumberLines.read(file);
    Map<Long, Double> times = new TreeMap<>();
    for (int row = 0; row < lines.rows(); row++) {
      double shot = lines.column(0).at(row);
      double time =
          lines.width() < 2 || lines.column(1).at(row) < 0 ? Double.NaN : lines.column(1).at(row);
      Double earlier = times.put((long) shot, time);
      if (shot < 0 || shot != Math.rint(shot) || (earlier != null && !earlier.equals(time))) {
        throw new BadInputException(
            "%s: %s is no shot number, or is listed with two times. Give each shot one line."
                .formatted(file, Text.number(shot, 12)));
      }
    }
    return times;
  }

  /** As labels, for shots of any machine. */
  public static Map<ShotId, Label> labels(Path file) {
    String source = "the shot list " + file.getFileName();
    return read(file).entrySet().stream()
        .collect(
            Collectors.toMap(
                shot -> new ShotId("", shot.getKey()),
                shot ->
                    shot.getValue().isNaN()
                        ? Label.safe(source)
                        : Label.disruptive(shot.getValue(), "", source)));
  }
}
