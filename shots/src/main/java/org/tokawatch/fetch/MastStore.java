package org.tokawatch.fetch;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.arrays.ZarrChunks;
import org.tokawatch.base.AtomicFile;
import org.tokawatch.base.BadInputException;
import org.tokawatch.shot.Catalogue;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Copies shots from FAIR-MAST's level-2 store, which keeps each as a consolidated Zarr v3 group and
 * lists no folders. A shot is gathered under a hidden name, so it appears whole, and a later run
 * takes up what is there.
 *
 * @param base the address of the folder of shots
 * @param pause before the first retry; it doubles with each
 */
public record MastStore(URI base, Duration pause) {
  public static final String ADDRESS = "https://s3.echo.stfc.ac.uk/mast/level2/shots/";
  public static final String LICENCE =
      "These shots are from FAIR-MAST, by the UK Atomic Energy Authority, under CC BY-SA 4.0 (https://creativecommons.org/licenses/by-sa/4.0/). Cite Jackson et al., SoftwareX 27 (2024) 101869, and share what you derive under the same terms.";
  public static final List<String> USUAL_SIGNALS =
      List.of(
          "summary/ip",
          "summary/line_average_n_e",
          "summary/power_nbi",
          "summary/power_radiated",
          "summary/greenwald_density",
          "equilibrium/q95",
          "equilibrium/li",
          "equilibrium/minor_radius",
          "equilibrium/beta_normal",
          "equilibrium/beta_pol",
          "equilibrium/elongation",
          "equilibrium/wmhd");

  private static final String METADATA = "zarr.json";
  private static final Pattern ARRAY = Pattern.compile("\\w[\\w-]*/\\w[\\w-]*");
  private static final int MOST_CHUNKS = 10_000;
  private static final double MOST_VALUES = 1e8;
  private static final JsonMapper JSON = new JsonMapper();

  /** What became of one shot. */
  public enum Result {
    FETCHED,
    ALREADY_THERE,
    NOT_IN_THE_STORE
  }

  /** The result, with the signals that the shot does not have. */
  public record Fetched(long shot, Result result, List<String> lacking) {}

  /** A signal is an array's path, such as summary/ip, or its name, or the canonical name for it. */
  public Fetched fetch(long shot, List<String> signals, Path folder) {
    Path whole = folder.resolve(shot + ".zarr");
    Path target = Files.exists(whole) ? whole : folder.resolve("." + shot + ".zarr.part");
    try (Downloads downloads =
        new Downloads(
            URI.create(base.toString().replaceFirst("/*$", "/") + shot + ".zarr/"), pause)) {
      Optional<JsonNode> found =
          downloads.get(
              METADATA,
              bytes -> JSON.readTree(bytes).required("consolidated_metadata").required("metadata"));
      if (found.isEmpty()) {
        return new Fetched(shot, Result.NOT_IN_THE_STORE, List.of());
      }
      JsonNode members = found.get();
      List<String> paths =
          members.propertyNames().stream()
              .filter(ARRAY.asMatchPredicate())
              .sorted(Comparator.comparing(path -> !path.startsWith("summary/")))
              .toList();
      List<String> lacking = new ArrayList<>();
      boolean added = false;
      for (String signal : signals) {
        Optional<String> array = pathOf(signal, paths);
        List<String> wanted =
            array.stream()
                .flatMap(path -> Stream.concat(clocksOf(path, members), Stream.of(path)))
                .distinct()
                .filter(path -> !Files.exists(target.resolve(path).resolve(METADATA)))
                .toList();
        if (array.isEmpty()
            || !wanted.stream()
                .allMatch(path -> gather(path, members.required(path), target, downloads))) {
          lacking.add(signal);
          continue;
        }
        for (String path : wanted) {
          Path place = target.resolve(path);
          markAsGroup(Objects.requireNonNull(place.getParent()));
          Files.move(draftOf(place), place, StandardCopyOption.ATOMIC_MOVE);
          added = true;
        }
      }
      if (!target.equals(whole) && lacking.size() < signals.size()) {
        markAsGroup(target);
        Files.move(target, whole, StandardCopyOption.ATOMIC_MOVE);
      }
      return new Fetched(
          shot,
          !Files.exists(whole)
              ? Result.NOT_IN_THE_STORE
              : !added && target.equals(whole) ? Result.ALREADY_THERE : Result.FETCHED,
          List.copyOf(lacking));
    } catch (IOException e) {
      throw BadInputException.cannot("write", target, e);
    }
  }

  private static Optional<String> pathOf(String signal, List<String> paths) {
    return paths.stream()
        .filter(
            path ->
                signal.contains("/")
                    ? path.equals(signal)
                    : Catalogue.canonical(path.substring(path.indexOf('/') + 1))
                        .equals(Catalogue.canonical(signal)))
        .findFirst();
  }

  private static Stream<String> clocksOf(String path, JsonNode members) {
    return members
        .path(path)
        .path("dimension_names")
        .valueStream()
        .map(axis -> path.substring(0, path.indexOf('/') + 1) + axis.asString(""))
        .filter(ARRAY.asMatchPredicate())
        .filter(members::has);
  }

  private static void markAsGroup(Path folder) {
    write(
        folder.resolve(METADATA),
        JSON.writeValueAsBytes(new TreeMap<>(Map.of("zarr_format", 3, "node_type", "group"))));
  }

  private static void write(Path file, byte[] bytes) {
    AtomicFile.write(file, draft -> Files.write(draft, bytes));
  }

  private static Path draftOf(Path place) {
    return place.resolveSibling("." + place.getFileName());
  }

  /**
   * Gathers an array beside its place, and reads it back. False if the store has no chunk of it.
   */
  private static boolean gather(String path, JsonNode metadata, Path shot, Downloads downloads) {
    Path draft = draftOf(shot.resolve(path));
    List<String> chunks = chunksOf(path, metadata);
    write(draft.resolve(METADATA), JSON.writeValueAsBytes(metadata));
    downloads.retrying(
        path,
        () -> {
          // The store leaves out a chunk that holds only the fill value.
          chunks.stream()
              .filter(key -> !Files.exists(draft.resolve(key)))
              .forEach(
                  key ->
                      downloads
                          .get(path + "/" + key, bytes -> bytes)
                          .ifPresent(bytes -> write(draft.resolve(key), bytes)));
          try {
            return ZarrChunks.read(draft);
          } catch (RuntimeException e) {
            chunks.forEach(key -> AtomicFile.delete(draft.resolve(key)));
            throw new IOException("it does not decode", e);
          }
        });
    return chunks.stream().anyMatch(key -> Files.exists(draft.resolve(key)));
  }

  private static List<String> chunksOf(String path, JsonNode metadata) {
    String separator =
        metadata.at("/chunk_key_encoding/configuration/separator").asString("/").equals(".")
            ? "."
            : "/";
    List<String> keys = List.of("c");
    double values = 1;
    for (int axis = 0; axis < metadata.path("shape").size(); axis++) {
      double length = metadata.path("shape").path(axis).asDouble(0);
      double chunk =
          Math.max(1, metadata.at("/chunk_grid/configuration/chunk_shape").path(axis).asDouble(1));
      int count = (int) Math.ceil(length / chunk);
      values *= count * chunk;
      if ((long) keys.size() * count > MOST_CHUNKS || values > MOST_VALUES) {
        throw new BadInputException(
            "%s has over %,d chunks or %,.0f values, the limits. Leave it out of --signals."
                .formatted(path, MOST_CHUNKS, MOST_VALUES));
      }
      keys =
          keys.stream()
              .flatMap(key -> IntStream.range(0, count).mapToObj(index -> key + separator + index))
              .toList();
    }
    return keys;
  }
}
