package org.tokawatch.arrays;

import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.tokawatch.base.Decimals;

/** The numbers or the texts of an array, in the order in which they are stored. */
@FunctionalInterface
public interface Elements {
  /** NaN for one that is missing, or is text. */
  double at(int index);

  /** Null unless they are texts. */
  default @Nullable String text(int index) {
    return null;
  }

  default void copy(int from, int count, float[] into, int to) {
    for (int i = 0; i < count; i++) {
      into[to + i] = (float) at(from + i);
    }
  }

  /** Whether they are read from the file on demand, and take no memory. */
  default boolean mapped() {
    return false;
  }

  /** Of an array of primitives or strings. */
  static Elements of(Object array) {
    return switch (array) {
      case float[] values -> of(FloatBuffer.wrap(values));
      case double[] values -> index -> values[index];
      case long[] values -> index -> (double) values[index];
      case int[] values -> index -> values[index];
      case short[] values -> index -> values[index];
      case byte[] values -> index -> values[index];
      case boolean[] values -> index -> values[index] ? 1 : 0;
      case Number[] values -> index -> values[index].doubleValue();
      // HDF5 keeps a boolean as one of these two names.
      case String[] values when Arrays.stream(values).allMatch(Set.of("TRUE", "FALSE")::contains) ->
          index -> values[index].equals("TRUE") ? 1 : 0;
      case String[] values -> texts(index -> values[index]);
      default ->
          throw new UnsupportedOperationException(
              "an array of " + array.getClass().getSimpleName());
    };
  }

  static Elements of(FloatBuffer values) {
    return of(values, _ -> {});
  }

  /** It tells how many bytes each copy has read. */
  static Elements of(FloatBuffer values, LongConsumer copied) {
    return new Elements() {
      @Override
      public double at(int index) {
        return Decimals.widened(values.get(index));
      }

      @Override
      public void copy(int from, int count, float[] into, int to) {
        values.get(from, into, to, count);
        copied.accept((long) Float.BYTES * count);
      }

      @Override
      public boolean mapped() {
        return values.isDirect();
      }
    };
  }

  static Elements texts(IntFunction<String> texts) {
    return new Elements() {
      @Override
      public double at(int index) {
        return Double.NaN;
      }

      @Override
      public String text(int index) {
        return texts.apply(index).strip();
      }
    };
  }

  /** The same, in another order. */
  default Elements picked(IntUnaryOperator source) {
    return text(0) == null
        ? index -> at(source.applyAsInt(index))
        : texts(index -> Objects.requireNonNull(text(source.applyAsInt(index))));
  }
}
