import java.lang.reflect.Method;
import picocli.CommandLine;

/**
 * Parses command lines and runs none. A line of input has, between tabs: its place, "whole" or
 * "part", and the arguments. A part may lack what the command requires.
 */
void main() throws ReflectiveOperationException {
  Method all = Class.forName("org.tokawatch.cli.Commands").getDeclaredMethod("all");
  all.setAccessible(true);
  for (String line; (line = IO.readln()) != null; ) {
    String[] fields = line.split("\t");
    CommandLine commands = (CommandLine) all.invoke(null);
    commands.getCommandSpec().parser().collectErrors(true);
    for (CommandLine command : commands.getSubcommands().values()) {
      command.getCommandSpec().parser().collectErrors(true);
    }
    var parsed = commands.parseArgs(Arrays.copyOfRange(fields, 2, fields.length));
    Stream.iterate(parsed, Objects::nonNull, CommandLine.ParseResult::subcommand)
        .flatMap(result -> result.errors().stream())
        .filter(
            error ->
                fields[1].equals("whole")
                    || !(error instanceof CommandLine.MissingParameterException))
        .map(error -> fields[0] + ": " + error.getMessage())
        .distinct()
        .forEach(IO::println);
  }
}
