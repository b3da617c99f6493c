package org.tokawatch.report;

import com.samskivert.mustache.Mustache;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.tokawatch.base.AtomicFile;
import org.tokawatch.base.Resources;

/**
 * One self-contained page.
 *
 * @param simulated whether its numbers come from simulated shots, which each part of it then says
 */
public record Report(String title, String subtitle, boolean simulated, List<Section> sections) {
  private static final String CHARTS =
      "/META-INF/resources/webjars/echarts/5.3.1/dist/echarts.min.js";

  /** Blocks under a heading. */
  public record Section(String heading, List<Block> blocks) {
    public Section(String heading, Block... blocks) {
      this(heading, List.of(blocks));
    }

    /** A section with nothing in it is left off the page. */
    public boolean filled() {
      return !blocks.isEmpty();
    }
  }

  /** With another section after the first. */
  public Report with(Section second) {
    List<Section> all = new ArrayList<>(sections);
    all.add(1, second);
    return new Report(title, subtitle, simulated, all);
  }

  /** Where the report in a folder is. */
  public static Path fileIn(Path folder) {
    return folder.resolve("report.html");
  }

  public void write(Path folder) {
    Map<String, Object> page =
        Map.of(
            "report", this,
            "style", resource("report.css"),
            "scripts",
                Stream.of(CHARTS, "downloads.js", "charts.js", "browser.js")
                    .map(Report::resource)
                    .toList());
    AtomicFile.write(
        fileIn(folder),
        draft -> {
          try (Writer out = Files.newBufferedWriter(draft)) {
            Mustache.compiler()
                .emptyStringIsFalse(true)
                .compile(resource("report.html.mustache"))
                .execute(page, out);
          }
        });
  }

  static String resource(String name) {
    return Resources.text(Report.class, name);
  }
}
