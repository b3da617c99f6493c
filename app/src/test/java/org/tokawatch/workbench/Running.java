package org.tokawatch.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import org.tokawatch.cli.Main;
import tools.jackson.databind.JsonNode;

/** The workbench command, on a thread of this process. */
record Running(Thread thread, JsonNode ready) implements AutoCloseable {
  /** The words of the line are the arguments, with {@code @} standing for the folder. */
  private static String[] words(Path folder, String line) {
    return Arrays.stream(line.split(" ", -1))
        .map(word -> word.replace("@", folder + "/"))
        .toArray(String[]::new);
  }

  /** Runs any other command to its end, and returns all that it printed. */
  static String command(Path folder, String line, int code) {
    StringWriter said = new StringWriter();
    assertThat(Main.run(new PrintWriter(said), new PrintWriter(said), words(folder, line)))
        .as("%s", said)
        .isEqualTo(code);
    return said.toString();
  }

  static Running on(Path folder, String arguments) {
    CompletableFuture<String> printed = new CompletableFuture<>();
    StringWriter err = new StringWriter();
    PrintWriter out =
        new PrintWriter(Writer.nullWriter()) {
          @Override
          public void println(String json) {
            printed.complete(json);
          }
        };
    Thread thread =
        Thread.ofPlatform()
            .daemon()
            .start(
                () -> {
                  Main.run(
                      out, new PrintWriter(err), words(folder, "workbench --json " + arguments));
                  printed.completeExceptionally(new AssertionError(err));
                });
    return new Running(thread, Client.JSON.readTree(printed.join()));
  }

  String address() {
    return ready.get("address").asString();
  }

  Client client() {
    return new Client(URI.create(address()));
  }

  @Override
  public void close() {
    thread.interrupt();
    try {
      thread.join();
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
