package org.tokawatch.arrays;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tokawatch.base.Folders;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The groups and arrays of a Zarr store, in versions 2 and 3. */
final class ZarrArrays {
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(tools.jackson.core.json.JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .build();
  private static final Pattern NUMERIC = Pattern.compile("[<>|][fiub]\\d|(float|u?int)\\d+|bool");

  private ZarrArrays() {}

  static boolean isGroup(Path folder) {
    return Files.exists(folder.resolve("zarr.json")) || Files.exists(folder.resolve(".zgroup"));
  }

  static void visit(Path store, ArrayFiles.Visitor visitor) throws IOException {
    long packed = 0;
    try (Stream<Path> files = Files.walk(store, 32)) {
      for (Path file : files.toList()) {
        Folders.requireInside(file, store);
        packed += Files.size(file);
      }
    }
    ReadLimits limits = new ReadLimits(packed);
    visitor.visit(group(store, "", 0, limits), limits);
  }

  private static ArrayGroup group(Path folder, String name, int depth, ReadLimits limits)
      throws IOException {
    ArrayGroup group = ArrayGroup.named(name);
    group.addAttributes(attributes(folder, metadata(folder)));
    for (Path member : Folders.entries(folder)) {
      limits.enter(depth);
      String own = String.valueOf(member.getFileName());
      JsonNode metadata =
          Files.isDirectory(member, LinkOption.NOFOLLOW_LINKS)
              ? metadata(member)
              : JSON.missingNode();
      if (!metadata.has("shape")) {
        if (!metadata.isMissingNode()) {
          group.groups().add(group(member, own, depth + 1, limits));
        }
      } else if (!ZarrChunks.canRead(metadata)) {
        group.unread().add(own + " (its encoding is not supported)");
      } else if (NUMERIC
          .matcher(metadata.path(metadata.has("dtype") ? "dtype" : "data_type").asString(""))
          .matches()) {
        double chunk =
            metadata
                .findPath(metadata.has("chunks") ? "chunks" : "chunk_shape")
                .valueStream()
                .mapToDouble(JsonNode::asDouble)
                .reduce(1, (a, b) -> a * b);
        group
            .arrays()
            .add(
                new NamedArray(
                    own,
                    metadata.get("shape").valueStream().map(JsonNode::asLong).toList(),
                    attributes(member, metadata),
                    () -> {
                      limits.unpack(own, chunk);
                      return ZarrChunks.read(member);
                    }));
      } else {
        group.unread().add(own);
      }
    }
    return group;
  }

  static JsonNode metadata(Path folder) {
    return Stream.of("zarr.json", ".zarray", ".zgroup")
        .map(folder::resolve)
        .filter(Files::exists)
        .findFirst()
        .map(JSON::readTree)
        .orElse(JSON.missingNode());
  }

  private static Map<String, String> attributes(Path folder, JsonNode metadata) {
    Path older = folder.resolve(".zattrs");
    JsonNode given = Files.exists(older) ? JSON.readTree(older) : metadata.path("attributes");
    Map<String, String> attributes = new TreeMap<>();
    given.forEachEntry(
        (key, value) -> {
          if (value.isValueNode() && !value.isNull()) {
            attributes.put(key, value.asString());
          }
        });
    JsonNode axes =
        given.has(NamedArray.DIMENSIONS)
            ? given.get(NamedArray.DIMENSIONS)
            : metadata.path("dimension_names");
    if (axes.isArray()) {
      attributes.put(
          NamedArray.DIMENSIONS,
          axes.valueStream().map(axis -> axis.asString("")).collect(Collectors.joining(",")));
      // Xarray marks missing values with the fill value in version 2, and with an attribute in base
      // 64 in version 3.
      String fill =
          Files.exists(older)
              ? metadata.path("fill_value").asString("NaN")
              : attributes.getOrDefault("_FillValue", "NaN");
      attributes.put(
          "_FillValue",
          fill.endsWith("=")
              ? Double.toString(
                  ByteBuffer.wrap(Base64.getDecoder().decode(fill))
                      .order(ByteOrder.LITTLE_ENDIAN)
                      .getDouble())
              : fill.matches("0(\\.0)?") ? "NaN" : fill);
    }
    return attributes;
  }
}
