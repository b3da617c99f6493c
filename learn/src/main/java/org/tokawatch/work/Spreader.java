package org.tokawatch.work;

import java.util.Iterator;
import java.util.List;
import java.util.ServiceLoader;
import org.tokawatch.base.BadInputException;

/** Somewhere to run a {@link Job}: this process's threads, or a cluster. */
public interface Spreader extends AutoCloseable {
  /** Opens a cluster. The optional Spark module provides one, through {@link ServiceLoader}. */
  interface Connector {
    Spreader connect(String master);
  }

  /**
   * The result for each item, in order. Large results are made only a little ahead of their use,
   * and those that are never asked for may never be made. The first item that fails throws from
   * {@code next}, no later than in its turn.
   *
   * @param done is run, on any thread, as each item ends
   */
  <T, R> Iterator<R> spread(Job<T, R> job, List<T> items, Runnable done);

  @Override
  default void close() {}

  /** The Spark cluster with this master. */
  static Spreader onSpark(String master) {
    return ServiceLoader.load(Connector.class, Connector.class.getClassLoader())
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    "--spark needs the module tokawatch-spark. The archive leaves it out. Run ./tokawatch in a checkout of the sources, which fetches it, or use spark-submit. See docs/spark.md."))
        .connect(master);
  }
}
