package org.tokawatch.explain;

/** A way to attribute a model's output to the inputs. Threads may share it. */
interface Attributor {
  Attributions attribute(Moments moments);

  /** The output that the attributions are added to; NaN if they do not add up. */
  double baseline();
}
