package org.tokawatch.cli;

import org.tokawatch.work.Workers;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
    name = "completion",
    header = "Print a script that completes commands and options in bash and zsh.",
    description = "Put the example in ~/.bashrc or ~/.zshrc.",
    footer = "  source <(tokawatch completion)")
final class Completion extends Task {
  private record Printed(String script) {}

  @Override
  void run(Console console, Workers workers) {
    String script = AutoComplete.bash(spec.root().name(), Commands.all());
    console.result(new Printed(script), script.lines().toList());
  }
}
