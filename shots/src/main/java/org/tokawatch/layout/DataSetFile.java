package org.tokawatch.layout;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;
import org.tokawatch.format.ReadingRules;
import org.tokawatch.shot.Catalogue;
import org.tokawatch.shot.Unit;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.dataformat.toml.TomlMapper;

/**
 * A TOML file that says where some shots are, and what their files leave unsaid. Its paths start
 * from its own folder.
 *
 * @param labels a label file, or the word for the quench detector
 * @param shots numbers, ranges such as 100..200, and files that list them
 * @param geometry signals that never change, in SI units
 * @param derived formulas, in order
 */
public record DataSetFile(
    List<String> paths,
    String machine,
    String labels,
    List<String> shots,
    Map<String, Double> geometry,
    Map<String, String> rename,
    Map<String, String> units,
    Map<String, String> derived,
    Map<String, String> delays,
    Map<String, Boolean> realTime) {
  private static final long LARGEST = 1 << 20;

  public static boolean isOne(Path path) {
    return Text.extension(path).equals("toml");
  }

  public static DataSetFile read(Path file) {
    try {
      if (Files.size(file) > LARGEST) {
        throw new BadInputException(
            file
                + " is over 1 MiB, the limit for a data set file. Put long lists of shots in a file of their own.");
      }
      DataSetFile read =
          TomlMapper.builder()
              .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
              .enable(
                  DeserializationFeature.ACCEPT_SINGLE_VALUE_AS_ARRAY,
                  DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
              .changeDefaultNullHandling(_ -> JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY))
              .build()
              .readValue(Files.readString(file).replace("\ufeff", ""), DataSetFile.class);
      if (read.paths.isEmpty()) {
        throw new BadInputException(
            file + " names no data. Add a line such as: paths = [\"shots.parquet\"]");
      }
      return read;
    } catch (IOException e) {
      throw BadInputException.cannot("read", file, e);
    } catch (tools.jackson.databind.DatabindException e) {
      throw new BadInputException(
          "%s: '%s' is not a key of a data set file, or has the wrong kind of value. See docs/formats.md."
              .formatted(
                  file,
                  e.getPath().stream()
                      .map(JacksonException.Reference::getPropertyName)
                      .filter(Objects::nonNull)
                      .collect(Collectors.joining("."))),
          e);
    } catch (JacksonException e) {
      throw new BadInputException(
          "%s, line %d: %s. Put text in quotes, as in: time = \"ms\""
              .formatted(
                  file,
                  e.getLocation() == null ? 1 : e.getLocation().getLineNr(),
                  e.getOriginalMessage()),
          e);
    }
  }

  public ReadingRules rules() {
    Map<String, String> renames = new HashMap<>();
    rename.forEach((from, to) -> renames.put(Catalogue.plain(from), to));
    Map<String, Unit> stated = new HashMap<>();
    units.forEach(
        (name, unit) -> {
          Unit parsed =
              Unit.parse(unit)
                  .orElseThrow(
                      () ->
                          new BadInputException(
                              "Under [units], '%s' is not understood for %s. Write it as in ms, kA, MW, a.u. or 1e19 m^-3."
                                  .formatted(unit, name)));
          stated.put(Catalogue.plain(name), parsed);
          stated.putIfAbsent(new ReadingRules("", renames, Map.of()).heading(name).name(), parsed);
        });
    return new ReadingRules(machine, renames, stated);
  }
}
