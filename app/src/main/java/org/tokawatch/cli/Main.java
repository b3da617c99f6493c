package org.tokawatch.cli;

import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.tokawatch.base.BadInputException;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/** The command line. Exit codes: 0 done, 2 bad input or usage, 1 a fault of ours. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    // A full collection would hold up a live feed.
    if (arguments.length == 0 || !List.of("stream", "replay").contains(arguments[0])) {
      HeapKeeper.start();
    }
    PrintWriter err = new PrintWriter(System.err, true, StandardCharsets.UTF_8);
    Shortage.watchOtherThreads(err);
    System.exit(run(new PrintWriter(System.out, true, StandardCharsets.UTF_8), err, arguments));
  }

  /** Runs one command, and returns its exit code. */
  public static int run(PrintWriter out, PrintWriter err, String... arguments) {
    try {
      CommandLine line = Commands.forArguments(arguments).setOut(out).setErr(err);
      CommandLine.ParseResult parsed = line.parseArgs(ConfigFile.expand(arguments, Commands::all));
      if (parsed.isVersionHelpRequested()) {
        line.printVersionHelp(out);
      } else if (!parsed.hasSubcommand()) {
        line.usage(out);
      } else if (!CommandLine.printHelpIfRequested(parsed)) {
        ((Task) parsed.subcommand().commandSpec().userObject()).execute(out, err);
      }
      return 0;
    } catch (ParameterException e) {
      err.println("Error: " + Console.printable(usageProblem(e)));
      return 2;
    } catch (BadInputException e) {
      err.println("Error: " + Console.printable(String.valueOf(e.getMessage())));
      return 2;
    } catch (RuntimeException | Error e) {
      String shortage = Shortage.behind(e);
      if (shortage != null) {
        Shortage.tell(err, shortage);
        return 2;
      }
      err.println(
          "This is a fault in Tokawatch, not in your input. Please report it with these lines.");
      e.printStackTrace(err);
      return 1;
    } finally {
      out.flush();
      err.flush();
    }
  }

  private static String usageProblem(ParameterException problem) {
    if (problem.getCause() instanceof BadInputException refusal
        && problem.getArgSpec() instanceof OptionSpec option) {
      return option.longestName() + ": " + refusal.getMessage();
    }
    List<String> near =
        problem instanceof CommandLine.UnmatchedArgumentException unmatched
            ? unmatched.getSuggestions()
            : List.of();
    return "%s.%s See '%s --help'."
        .formatted(
            problem.getMessage(),
            near.isEmpty() ? "" : " Did you mean " + near.getFirst() + "?",
            problem.getCommandLine().getCommandSpec().qualifiedName());
  }
}
