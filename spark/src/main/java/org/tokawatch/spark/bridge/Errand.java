package org.tokawatch.spark.bridge;

import java.io.Serializable;
import org.apache.spark.broadcast.Broadcast;
import scala.Function1;
import scala.collection.Iterator;

/** The one function that Spark runs. A partition is one block of bytes, and so is its result. */
public record Errand(Broadcast<Parcel> job)
    implements Function1<Iterator<byte[]>, byte[]>, Serializable {
  @Override
  public byte[] apply(Iterator<byte[]> partition) {
    return job.value().open().apply(partition.next());
  }
}
