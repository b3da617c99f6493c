package org.tokawatch.format;

import dev.hardwood.InputFile;
import dev.hardwood.internal.thrift.PageHeaderReader;
import dev.hardwood.internal.thrift.ThriftCompactReader;
import dev.hardwood.metadata.ColumnChunk;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.tokawatch.arrays.Mapping;

/** The bytes of a Parquet file of any size, of which few are resident at a time. */
final class ParquetBytes implements InputFile {
  private final String name;
  private final MemorySegment bytes;
  private final Mapping mapping;

  ParquetBytes(Path file) throws IOException {
    name = file.toString();
    try (FileChannel channel = FileChannel.open(file)) {
      bytes = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), Arena.ofAuto());
    }
    mapping = new Mapping(bytes);
  }

  /** The library never returns from a page that runs past the end of its column chunk. */
  void requireWholePages(ColumnChunk chunk) throws IOException {
    long end = chunk.chunkStartOffset() + chunk.metaData().totalCompressedSize();
    for (long at = chunk.chunkStartOffset(); at < end && chunk.metaData().numValues() > 0; ) {
      ThriftCompactReader header =
          new ThriftCompactReader(readRange(at, (int) Math.min(end - at, Integer.MAX_VALUE)));
      long page = Integer.toUnsignedLong(PageHeaderReader.read(header).compressedPageSize());
      at += page + header.getBytesRead();
      if (at > end) {
        throw new IOException("a page runs past its column chunk");
      }
      mapping.used(page);
    }
  }

  /** Notes that this share of the file has been decoded. */
  void decoded(double share) {
    mapping.used((long) (share * length()));
  }

  @Override
  public ByteBuffer readRange(long offset, int length) {
    return bytes.asSlice(offset, length).asByteBuffer();
  }

  @Override
  public long length() {
    return bytes.byteSize();
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public void open() {}

  @Override
  public void close() {}
}
