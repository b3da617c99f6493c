package org.tokawatch.arrays;

import com.github.luben.zstd.ZstdInputStream;
import dev.zarr.zarrjava.ZarrException;
import dev.zarr.zarrjava.core.Array;
import dev.zarr.zarrjava.store.FilesystemStore;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One Zarr array, as zarr-java can read it. That wants strict JSON, a fill value and signed
 * numbers, and in version 2 it knows neither zstd nor gzip.
 */
public final class ZarrChunks extends FilesystemStore {
  private static final int LARGEST_CHUNK = 1 << 30;
  private static final Set<String> CODECS =
      Set.of("bytes", "transpose", "crc32c", "blosc", "zstd", "zlib", "gzip");

  private final ObjectNode metadata;
  private final String compressor;
  private final double wrap; // what a negative number is short of the unsigned one

  private ZarrChunks(Path folder) {
    super(folder);
    metadata = ZarrArrays.metadata(folder).asObject();
    metadata.remove("attributes");
    String key = metadata.has("dtype") ? "dtype" : "data_type";
    String type = metadata.path(key).asString("");
    wrap =
        type.contains("u")
            ? Math.pow(
                2, Integer.parseInt(type.replaceAll("\\D", "")) * (key.equals("dtype") ? 8 : 1))
            : 0;
    metadata.put(key, type.replace("uint", "int").replace('u', 'i'));
    JsonNode fill = metadata.path("fill_value");
    if (fill.isNull()) {
      metadata.put("fill_value", 0); // Zarr's own library then leaves out chunks of zeros
    } else if (wrap > 0) {
      int spare = Long.SIZE - Math.getExponent(wrap);
      metadata.put("fill_value", (fill.asBigInteger().longValue() << spare) >> spare);
    }
    compressor = metadata.at("/compressor/id").asString("");
    if (unpacks()) {
      metadata.putNull("compressor");
    }
  }

  /** Whether an array is encoded in a way that is known. */
  static boolean canRead(JsonNode metadata) {
    return !metadata.path("dtype").asString("").startsWith(">")
        && metadata.path("filters").isEmpty()
        && Stream.concat(
                Stream.of(metadata.at("/compressor/id").asString("bytes")),
                metadata.path("codecs").valueStream().map(codec -> codec.path("name").asString("")))
            .allMatch(CODECS::contains);
  }

  /** The whole array in a folder. */
  public static Elements read(Path folder) {
    try {
      ZarrChunks chunks = new ZarrChunks(folder);
      if (!canRead(ZarrArrays.metadata(folder))) {
        throw new IOException("its encoding is not supported");
      }
      Elements stored = Elements.of(Array.open(chunks.resolve()).read().copyTo1DJavaArray());
      double wrap = chunks.wrap;
      return wrap == 0 ? stored : index -> stored.at(index) + (stored.at(index) < 0 ? wrap : 0);
    } catch (IOException | ZarrException e) {
      throw new IllegalArgumentException(
          folder.getFileName()
              + ": "
              + String.valueOf(e.getMessage())
                  .replaceFirst(
                      "(?s).*?(?:type id |String )(['\"].*?['\"]).*", "$1 is not supported"),
          e);
    }
  }

  private boolean unpacks() {
    return compressor.equals("zstd") || compressor.equals("gzip");
  }

  @Override
  public @Nullable ByteBuffer get(String[] keys) {
    ByteBuffer stored = super.get(keys);
    String name = keys[keys.length - 1];
    if (stored != null && name.matches("zarr\\.json|\\.z.*")) {
      return ByteBuffer.wrap(
          (name.equals(".zattrs") ? "{}" : metadata.toString()).getBytes(StandardCharsets.UTF_8));
    }
    if (stored == null || !unpacks()) {
      return stored;
    }
    byte[] packed = new byte[stored.remaining()];
    stored.get(packed);
    try (InputStream bytes =
        compressor.equals("zstd")
            ? new ZstdInputStream(new ByteArrayInputStream(packed))
            : new GZIPInputStream(new ByteArrayInputStream(packed))) {
      return ByteBuffer.wrap(bytes.readNBytes(LARGEST_CHUNK));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
