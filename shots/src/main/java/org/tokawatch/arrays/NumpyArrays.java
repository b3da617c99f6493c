package org.tokawatch.arrays;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/**
 * NumPy's {@code .npz}: a zip of {@code .npy} files. Arrays of objects are pickles, and are never
 * opened.
 */
final class NumpyArrays {
  private static final Pattern HEADER =
      Pattern.compile(
          "'descr': *'([<>|=])([fiubUS])(\\d{1,4})', *'fortran_order': *(True|False), *'shape': *\\(([\\d, ]*)\\)");
  private static final int LONGEST_HEADER = 1 << 16;

  private NumpyArrays() {}

  static void visit(Path path, ReadLimits limits, Consumer<ArrayGroup> use) throws IOException {
    try (ZipFile zip = new ZipFile(path.toFile())) {
      ArrayGroup root = ArrayGroup.named("");
      for (ZipEntry entry : Collections.list(zip.entries())) {
        limits.enter(0);
        String name = entry.getName().replaceFirst("\\.npy$", "");
        try (InputStream bytes = zip.getInputStream(entry)) {
          Matcher header = HEADER.matcher(header(bytes));
          if (header.find()) {
            List<Long> shape =
                Pattern.compile("\\d+")
                    .matcher(header.group(5))
                    .results()
                    .map(length -> Long.valueOf(length.group()))
                    .toList();
            root.arrays()
                .add(
                    new NamedArray(
                        name,
                        header.group(4).equals("True") ? shape.reversed() : shape,
                        Map.of(),
                        () -> elements(zip, entry, header, limits)));
          } else {
            root.unread().add(name);
          }
        }
      }
      use.accept(root);
    }
  }

  private static String header(InputStream bytes) throws IOException {
    byte[] magic = bytes.readNBytes(8);
    if (!new String(magic, StandardCharsets.ISO_8859_1).startsWith("\u0093NUMPY")) {
      return "";
    }
    int length =
        ByteBuffer.wrap(Arrays.copyOf(bytes.readNBytes(magic[6] == 1 ? 2 : 4), 4))
            .order(ByteOrder.LITTLE_ENDIAN)
            .getInt();
    return new String(bytes.readNBytes(Math.min(length, LONGEST_HEADER)), StandardCharsets.UTF_8);
  }

  private static Elements elements(
      ZipFile zip, ZipEntry entry, MatchResult header, ReadLimits limits) {
    limits.unpack((double) entry.getSize());
    try (CheckedInputStream bytes =
        new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
      header(bytes);
      ByteBuffer data =
          ByteBuffer.wrap(bytes.readNBytes(Math.toIntExact(entry.getSize())))
              .order(header.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
      if (bytes.getChecksum().getValue() != entry.getCrc()) {
        throw new ZipException("wrong checksum");
      }
      return elements(data, header.group(2), Integer.parseInt(header.group(3)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Elements elements(ByteBuffer data, String kind, int size) {
    if (kind.equals("U") || kind.equals("S")) {
      Charset charset =
          kind.equals("S")
              ? StandardCharsets.UTF_8
              : data.order().equals(ByteOrder.BIG_ENDIAN)
                  ? StandardCharsets.UTF_32BE
                  : StandardCharsets.UTF_32LE;
      int width = kind.equals("S") ? size : 4 * size;
      return Elements.texts(
          index -> charset.decode(data.slice(index * width, width)).toString().replace("\0", ""));
    }
    return switch (kind + size) {
      case "f2" -> index -> Float.float16ToFloat(data.getShort(2 * index));
      case "f4" -> Elements.of(data.asFloatBuffer());
      case "f8" -> index -> data.getDouble(8 * index);
      case "i1", "b1" -> data::get;
      case "u1" -> index -> Byte.toUnsignedInt(data.get(index));
      case "i2" -> index -> data.getShort(2 * index);
      case "u2" -> index -> data.getChar(2 * index);
      case "i4" -> index -> data.getInt(4 * index);
      case "u4" -> index -> (double) Integer.toUnsignedLong(data.getInt(4 * index));
      case "i8", "u8" -> index -> (double) data.getLong(8 * index);
      default -> throw new UnsupportedOperationException("NumPy's type " + kind + size);
    };
  }
}
