package org.tokawatch.cli;

import java.util.List;
import picocli.CommandLine.Option;

/** The states whose loss a forecast is to warn of. */
final class LostOption {
  @Option(
      names = "--lost",
      paramLabel = "STATE",
      split = ",",
      order = 7,
      description =
          "For a forecast of states, score warnings that this one is about to be lost. Default: each.")
  List<String> states = List.of();
}
