package org.tokawatch.work;

/**
 * Work on one item after another, which a {@link Spreader} may send to other machines. So a job,
 * its items and its results are plain records and never lambdas, the shots in them have an {@link
 * org.tokawatch.dataset.Shots#origin}, and an item always gives the same result.
 */
public interface Job<T, R> {
  /** What an item takes, which decides how many are under way at once. */
  enum Load {
    /** One thread, and little room for the result. */
    LIGHT,
    /** One thread, and room for a few numbers at each of a shot's ticks. */
    TRACE,
    /** One thread, and room for a whole shot. */
    SHOT,
    /** Every thread of the {@link Workers} in it, and room for a training set. */
    FIT
  }

  R run(T item);

  default Load load() {
    return Load.LIGHT;
  }
}
