package org.tokawatch.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.tokawatch.base.BadInputException;
import picocli.CommandLine;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.toml.TomlMapper;

/** Turns the keys of a TOML file into options, which go before those that were typed. */
final class ConfigFile {
  static final String OPTION = "--config";

  private ConfigFile() {}

  /** One file may serve several commands, so an option of another command is passed over. */
  static String[] expand(String[] arguments, Supplier<CommandLine> commands) {
    if (Arrays.stream(arguments).noneMatch(argument -> argument.startsWith(OPTION))) {
      return arguments;
    }
    CommandLine lenient = commands.get();
    lenient
        .getSubcommands()
        .values()
        .forEach(command -> command.getCommandSpec().parser().collectErrors(true));
    CommandLine.ParseResult typed = lenient.parseArgs(arguments).subcommand();
    Path file = typed == null ? null : typed.matchedOptionValue(OPTION, null);
    if (typed == null || file == null) {
      return arguments;
    }
    List<String> expanded = new ArrayList<>(List.of(arguments));
    for (Map.Entry<String, JsonNode> entry : read(file).properties()) {
      String option = "--" + entry.getKey().toLowerCase(Locale.ROOT).replace('_', '-');
      if (lenient.getSubcommands().values().stream()
          .noneMatch(command -> command.getCommandSpec().optionsMap().containsKey(option))) {
        throw new BadInputException(
            "%s: there is no option '%s'. Use the names that --help shows, without the dashes."
                .formatted(file, entry.getKey()));
      }
      if (typed.commandSpec().optionsMap().containsKey(option)
          && (entry.getValue().isObject() || !typed.hasMatchedOption(option))) {
        expanded.addAll(
            1, values("", entry.getValue()).map(value -> option + "=" + value).toList());
      }
    }
    return expanded.toArray(String[]::new);
  }

  /** An array gives each of its items, and a table gives {@code key=value} for each of its keys. */
  private static Stream<String> values(String key, JsonNode node) {
    if (node.isObject()) {
      return node.propertyStream()
          .flatMap(
              inner ->
                  values(
                      key.isEmpty() ? inner.getKey() : key + "." + inner.getKey(),
                      inner.getValue()));
    }
    return node.isArray()
        ? node.valueStream().flatMap(item -> values(key, item))
        : Stream.of((key.isEmpty() ? "" : key + "=") + node.asString());
  }

  private static JsonNode read(Path file) {
    try {
      return new TomlMapper().readTree(Files.readString(file));
    } catch (IOException e) {
      throw BadInputException.cannot("read", file, e);
    } catch (JacksonException e) {
      throw new BadInputException(
          "%s, line %d: %s. Write options as in: warning = \"10ms..100ms\""
              .formatted(
                  file,
                  e.getLocation() == null ? 1 : e.getLocation().getLineNr(),
                  e.getOriginalMessage()),
          e);
    }
  }
}
