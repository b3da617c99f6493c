package org.tokawatch.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One run of the command line, in this process. */
record Run(int code, String out, String err) {
  /** The words of the line are the arguments, with {@code @} standing for the folder. */
  static Run of(Path folder, String line) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] arguments = arguments(folder, line).toArray(String[]::new);
    return new Run(
        Main.run(new PrintWriter(out), new PrintWriter(err), arguments),
        out.toString(),
        err.toString());
  }

  static List<String> arguments(Path folder, String line) {
    return Arrays.stream(line.split(" +", -1))
        .map(word -> word.replace("@", folder + "/"))
        .toList();
  }

  Run succeeded() {
    assertThat(code).as(err).isZero();
    return this;
  }

  JsonNode json() {
    return new JsonMapper().readTree(succeeded().out);
  }
}
