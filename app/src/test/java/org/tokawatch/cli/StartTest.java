package org.tokawatch.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Building less of the command line at the start changes nothing that it says. */
class StartTest {
  private static String printed(int status, String... arguments) {
    StringWriter text = new StringWriter();
    PrintWriter both = new PrintWriter(text);
    assertThat(Main.run(both, both, arguments)).isEqualTo(status);
    return text.toString();
  }

  @Test
  void helpIsThatOfTheWholeCommandLine() {
    var whole = Commands.all();
    assertThat(printed(0, "--help")).isEqualTo(whole.getUsageMessage()).isEqualTo(printed(0));
    whole
        .getSubcommands()
        .forEach(
            (name, command) ->
                assertThat(printed(0, name, "--help")).isEqualTo(command.getUsageMessage()));
  }

  @Test
  void aMisspeltCommandIsCorrected() {
    assertThat(printed(2, "trian")).contains("Did you mean train?");
  }

  @Test
  void theVersionIsOneLine() {
    assertThat(printed(0, "--version")).startsWith("tokawatch ").hasLineCount(1);
  }

  @Test
  void completionKnowsTheOptionsAndModelsOfOtherCommands() {
    assertThat(printed(0, "completion")).contains("--false-alarms", "\"tiered-svm\"");
  }

  @Test
  void everyCommandOfTheCacheRunSucceeds(@TempDir Path folder) {
    StringWriter errors = new StringWriter();
    assertThat(CacheRun.run(folder, new PrintWriter(errors))).as(errors::toString).isEmpty();
  }
}
