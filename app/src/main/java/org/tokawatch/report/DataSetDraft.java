package org.tokawatch.report;

import com.samskivert.mustache.Mustache;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.tokawatch.audit.Audit;
import org.tokawatch.audit.Finding;
import org.tokawatch.base.AtomicFile;
import org.tokawatch.dataset.Labelling;
import org.tokawatch.format.Heading;

/**
 * A data set file to start from. It reads as the data does now, and has the lines that may be
 * needed as comments.
 */
public record DataSetDraft(List<Path> paths, String labels, Audit audit) {
  private record Line(String key, String unit) {}

  public void write(Path file) {
    Path folder = Objects.requireNonNull(file.toAbsolutePath().normalize().getParent());
    Function<Path, String> relative =
        path ->
            quoted(
                folder
                    .relativize(path.toAbsolutePath().normalize())
                    .toString()
                    .replaceFirst("^$", "."));
    Set<String> suspect =
        audit.findings().stream()
            .filter(finding -> finding.kind() == Finding.Kind.SUSPECT_UNITS)
            .flatMap(finding -> finding.signals().stream())
            .collect(Collectors.toSet());
    Function<Predicate<Audit.Column>, List<Line>> lines =
        wanted ->
            audit.signals().stream()
                .filter(wanted)
                .map(
                    signal ->
                        new Line(
                            signal.name().matches("\\w+") ? signal.name() : quoted(signal.name()),
                            quoted(likelyUnit(signal))))
                .toList();
    Map<String, Object> fields =
        Map.of(
            "paths", paths.stream().map(relative).collect(Collectors.joining(", ")),
            "labels",
                labels.isEmpty()
                    ? ""
                    : labels.equalsIgnoreCase(Labelling.DETECT)
                        ? quoted(labels)
                        : relative.apply(Path.of(labels)),
            "timeInDoubt", suspect.contains(Heading.TIME),
            "unknown", lines.apply(signal -> signal.meaning().isEmpty()),
            "suspect", lines.apply(signal -> suspect.contains(signal.name())),
            "all", lines.apply(_ -> true));
    AtomicFile.write(
        file,
        draft ->
            Files.writeString(
                draft,
                Mustache.compiler()
                    .escapeHTML(false)
                    .emptyStringIsFalse(true)
                    .compile(Report.resource("dataset.toml.mustache"))
                    .execute(fields)));
  }

  private static String likelyUnit(Audit.Column signal) {
    return switch (signal.unit()) {
      case "A", "W", "J" -> (signal.typical() < 20 ? "M" : "k") + signal.unit();
      case "m^-3" -> signal.typical() < 1e6 ? "1e19 m^-3" : "cm^-3";
      default -> signal.unit();
    };
  }

  /** JSON's strings are TOML's too. */
  private static String quoted(String text) {
    return Json.indented(text);
  }
}
