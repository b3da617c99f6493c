package org.tokawatch.arrays;

import org.tokawatch.base.BadInputException;

/** What one file may ask of the reader. Each limit is well above real use. */
public final class ReadLimits {
  private static final int DEEPEST = 16;
  private static final int MOST_MEMBERS = 2_000_000;
  private static final long LONGEST_ARRAY = 500_000_000;
  private static final long ALWAYS_ALLOWED = 256L << 20;
  private static final int PACKING = 500;

  private double room;
  private int members;

  /** For a file, or a folder, of so many bytes. */
  public ReadLimits(long packed) {
    room = ALWAYS_ALLOWED + (double) PACKING * packed;
  }

  /** Counts a group or an array at this depth. */
  public void enter(int depth) {
    if (depth > DEEPEST || ++members > MOST_MEMBERS) {
      throw new BadInputException(
          "It is nested more than %d deep or has more than %,d members, the limits. Save the shots in a flatter form."
              .formatted(DEEPEST, MOST_MEMBERS));
    }
  }

  /** Counts an array that is about to be read, at four bytes a value. */
  public void unpack(String name, double values) {
    if (!(values >= 0 && values <= LONGEST_ARRAY)) {
      throw new BadInputException(
          "'%s' has more than %,d values, the limit. Split the file."
              .formatted(name, LONGEST_ARRAY));
    }
    unpack(4 * values);
  }

  public void unpack(double bytes) {
    room -= bytes;
    if (room < 0 || bytes < 0) {
      throw new BadInputException(
          "It unpacks to over 256 MiB and %d times its own size, the limit. If it is sound, save it without compression."
              .formatted(PACKING));
    }
  }
}
