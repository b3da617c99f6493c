package org.tokawatch.cli;

import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/**
 * Runs the usual commands on a few simulated shots, in the folder that it is given. The build has
 * Java record this, and save what it loaded as a cache from which every command starts sooner.
 */
final class CacheRun {
  private static final String QUICKLY = " --step 5ms --warning 10ms..100ms --set threshold=0.5";

  /** A word that starts with a slash is a file in the folder. */
  private static final List<String> COMMANDS =
      List.of(
          "--help",
          "train --help",
          "simulate --machine short-pulse --shots 30 --out /shots.parquet",
          "convert /shots.parquet --out /shots.csv",
          "train /shots.parquet --model boosting --set trees=2 --out /trees.tkw" + QUICKLY,
          "train /shots.parquet --model svm --set max_rows=200 --out /svm.tkw" + QUICKLY,
          "train /shots.parquet --model tcn --set members=2 --set updates=1 --out /net.tkw"
              + QUICKLY,
          "predict /trees.tkw /shots.parquet --out /scores.csv",
          "predict /svm.tkw /shots.csv --out /scores.csv",
          "predict /net.tkw /shots.csv --out /scores.parquet --json",
          "inspect /shots.csv --json");

  private CacheRun() {}

  /** A command that fails, as boosting does without OpenMP, only leaves less in the cache. */
  static void main(String[] arguments) {
    HeapKeeper.start();
    run(Path.of(arguments[0]), new PrintWriter(System.err, true, StandardCharsets.UTF_8));
  }

  /** Returns the commands that failed. */
  static List<String> run(Path folder, PrintWriter err) {
    PrintWriter out = new PrintWriter(Writer.nullWriter());
    return COMMANDS.stream()
        .filter(command -> Main.run(out, err, words(command, folder)) != 0)
        .toList();
  }

  private static String[] words(String command, Path folder) {
    return Arrays.stream(command.split(" "))
        .map(word -> word.startsWith("/") ? folder + word : word)
        .toArray(String[]::new);
  }
}
