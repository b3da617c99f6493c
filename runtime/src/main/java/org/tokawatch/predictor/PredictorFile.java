package org.tokawatch.predictor;

import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.tokawatch.base.AtomicFile;
import org.tokawatch.base.BadInputException;
import org.tokawatch.feature.FeatureStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * The {@code .tkw} format: a zip of {@code predictor.json} and the arrays that it names, as raw
 * little-endian numbers. The same predictor always gives the same bytes.
 */
final class PredictorFile {
  private static final int VERSION = 1;
  private static final String MANIFEST = "predictor.json";
  private static final long LARGEST_UNPACKED = 1L << 30;

  private record Manifest(int formatVersion, Stored predictor) {}

  private PredictorFile() {}

  static void write(Stored predictor, Path file) {
    Map<String, byte[]> arrays = new LinkedHashMap<>();
    byte[] manifest =
        PredictorJson.mapper(arrays).writeValueAsBytes(new Manifest(VERSION, predictor));
    AtomicFile.write(
        file,
        draft -> {
          try (var zip =
              new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(draft)))) {
            zip.setLevel(1);
            put(zip, MANIFEST, manifest);
            for (Map.Entry<String, byte[]> array : arrays.entrySet()) {
              put(zip, array.getKey(), array.getValue());
            }
          }
        });
  }

  private static void put(ZipOutputStream zip, String name, byte[] bytes) throws IOException {
    ZipEntry entry = new ZipEntry(name);
    entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
    zip.putNextEntry(entry);
    zip.write(bytes);
  }

  static Stored read(Path file) {
    Map<String, byte[]> entries = unpack(file);
    try {
      JsonMapper json = PredictorJson.mapper(entries);
      JsonNode manifest =
          json.readTree(Objects.requireNonNull(entries.get(MANIFEST), "it has no " + MANIFEST));
      int version = manifest.required("format_version").asInt();
      if (version <= VERSION) {
        completeFingerprints(manifest);
        Stored predictor = json.treeToValue(manifest, Manifest.class).predictor();
        new FeatureStream(predictor.plan().live(), (_, _) -> {})
            .reset(); // resolves every name, so that nothing fails later
        return predictor;
      }
    } catch (RuntimeException e) {
      throw damaged(file, e);
    }
    throw new BadInputException(file + " was written by a newer Tokawatch. Upgrade to open it.");
  }

  /** A fingerprint need not have medians, nor say that it is of a training shot. */
  private static void completeFingerprints(JsonNode manifest) {
    for (JsonNode parent : manifest.findParents("opening")) {
      if (parent instanceof ObjectNode print && print.has("content")) {
        print.putIfAbsent("medians", print.arrayNode());
        print.putIfAbsent("calibration", print.booleanNode(false));
      }
    }
  }

  private static Map<String, byte[]> unpack(Path file) {
    if (Files.isDirectory(file)) {
      throw new BadInputException(file + " is a folder. Give the .tkw file that train wrote.");
    }
    Map<String, byte[]> entries = new HashMap<>();
    long unpacked = 0;
    try (ZipFile zip = new ZipFile(file.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        unpacked += entry.getSize();
        if (entry.getSize() < 0 || unpacked < 0 || unpacked > LARGEST_UNPACKED) {
          throw new BadInputException(
              file + " unpacks to more than 1 GiB, the limit for a predictor.");
        }
        byte[] bytes = zip.getInputStream(entry).readNBytes((int) entry.getSize());
        CRC32 checksum = new CRC32();
        checksum.update(bytes);
        if (checksum.getValue() != entry.getCrc()) {
          throw new ZipException("wrong checksum");
        }
        entries.put(entry.getName(), bytes);
      }
    } catch (ZipException | EOFException | IllegalArgumentException e) {
      throw damaged(file, e);
    } catch (IOException e) {
      throw BadInputException.cannot("read", file, e);
    }
    return entries;
  }

  private static BadInputException damaged(Path file, Exception cause) {
    return new BadInputException(
        file
            + " is cut off, damaged or not a predictor. Copy the .tkw file again, or make one with train.",
        cause);
  }
}
