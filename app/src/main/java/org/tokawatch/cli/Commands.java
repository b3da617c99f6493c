package org.tokawatch.cli;

import java.util.List;
import java.util.Objects;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.evaluation.Points;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** The commands. Reading the options of all of them is slow, so a run reads only its own. */
@Command(
    name = "tokawatch",
    description = "Predicts tokamak disruptions, from shot files to an alarm in a control loop.",
    synopsisSubcommandLabel = "COMMAND",
    footer = {"", "Start with 'tokawatch demo'. 'tokawatch COMMAND --help' shows an example."})
final class Commands {
  private static final List<Class<? extends Task>> ALL =
      List.of(
          Demo.class,
          Simulate.class,
          Fetch.class,
          Inspect.class,
          Convert.class,
          Train.class,
          Predict.class,
          Evaluate.class,
          Score.class,
          Compare.class,
          Tune.class,
          Evolve.class,
          Boundary.class,
          Autolabel.class,
          Workbench.class,
          Study.class,
          Export.class,
          Listen.class,
          Replay.class,
          Calibrate.class,
          Explain.class,
          Completion.class);

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = CommandLine.ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(names = "--version", versionHelp = true, description = "Show the version.")
  boolean version;

  private Commands() {}

  /** Enough of the command line to parse these arguments, or to say what is wrong with them. */
  static CommandLine forArguments(String... arguments) {
    if (List.of("-h", "--help", "--version").containsAll(List.of(arguments))) {
      return with(ALL.stream().map(Commands::headerOf).toList());
    }
    for (Class<? extends Task> command : ALL) {
      if (command.getAnnotation(Command.class).name().equals(arguments[0])) {
        return with(List.of(command));
      }
    }
    return all();
  }

  static CommandLine all() {
    return with(ALL);
  }

  private static CommandSpec headerOf(Class<? extends Task> command) {
    Command described = command.getAnnotation(Command.class);
    CommandSpec spec = CommandSpec.create().name(described.name());
    spec.usageMessage().header(described.header());
    return spec;
  }

  private static CommandLine with(List<?> commands) {
    CommandLine line = new CommandLine(new Commands());
    commands.forEach(line::addSubcommand);
    // The version is in the jar's manifest.
    String version = Commands.class.getPackage().getImplementationVersion();
    line.getCommandSpec().version("tokawatch " + Objects.requireNonNullElse(version, "unpackaged"));
    return line.registerConverter(WarningWindow.class, WarningWindow::parse)
        .registerConverter(Points.class, Points::parse)
        .setExpandAtFiles(false)
        .setOverwrittenOptionsAllowed(true)
        .setUsageHelpWidth(100)
        .setUsageHelpLongOptionsMaxWidth(28)
        .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF));
  }
}
