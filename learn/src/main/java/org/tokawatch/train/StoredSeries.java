package org.tokawatch.train;

import java.util.stream.IntStream;

/** The armed ticks of one shot, whose features stay in a {@link SeriesStore} until asked for. */
public final class StoredSeries {
  /** Copies the features of the ticks from one up to another. */
  interface Features {
    float[] of(int from, int to);
  }

  private final Syllabus syllabus;
  private final float[] weights; // of one tick, by class
  private final Features features;

  StoredSeries(Syllabus syllabus, float[] weights, Features features) {
    this.syllabus = syllabus;
    this.weights = weights;
    this.features = features;
  }

  public int ticks() {
    return syllabus.ticks();
  }

  /** The weight of all the ticks of one class. */
  public double weightOf(int label) {
    return (double) weights[label] * syllabus.ticksOf(label);
  }

  /** The weight of all the ticks. */
  public double weight() {
    return IntStream.range(0, weights.length).mapToDouble(this::weightOf).sum();
  }

  /** The taught tick that lies so far through the {@link #weight}. */
  public int tickAt(double weight) {
    return syllabus.tickAt(weight, weights);
  }

  /** With the weight of each class multiplied by its factor. */
  public StoredSeries weighted(double[] factors) {
    float[] scaled = weights.clone();
    for (int label = 0; label < scaled.length; label++) {
      scaled[label] *= (float) factors[label];
    }
    return new StoredSeries(syllabus, scaled, features);
  }

  /** Reads the ticks from one up to another. */
  public Series part(int from, int to) {
    byte[] labels = syllabus.classes(from, to);
    float[] tickWeights = new float[labels.length];
    for (int tick = 0; tick < labels.length; tick++) {
      tickWeights[tick] = labels[tick] == Lesson.SKIPPED ? 0 : weights[labels[tick]];
      labels[tick] = (byte) Math.max(0, labels[tick]);
    }
    return new Series(features.of(from, to), labels, tickWeights);
  }
}
