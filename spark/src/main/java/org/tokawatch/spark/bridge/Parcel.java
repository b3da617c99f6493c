package org.tokawatch.spark.bridge;

import java.io.Serializable;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A job as it is broadcast. Each worker process opens it once, however many tasks it runs. */
public final class Parcel implements Serializable {
  private final byte[] job;
  private transient @Nullable UnaryOperator<byte[]> opened;

  public Parcel(byte[] job) {
    this.job = job;
  }

  /** What turns some items into their results. */
  @SuppressWarnings("unchecked")
  synchronized UnaryOperator<byte[]> open() {
    if (opened == null) {
      try {
        opened =
            (UnaryOperator<byte[]>)
                OwnClasses.named("org.tokawatch.spark.RemoteJob")
                    .getConstructor(byte[].class)
                    .newInstance((Object) job);
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("the jar is incomplete", e);
      }
    }
    return opened;
  }
}
