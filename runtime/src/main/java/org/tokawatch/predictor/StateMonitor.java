package org.tokawatch.predictor;

import org.tokawatch.feature.FeatureStream;
import org.tokawatch.kernel.Floats;
import org.tokawatch.model.Model;
import org.tokawatch.state.StateFilter;

/** Follows the state of one shot at a time. It is for one thread, and a step allocates nothing. */
public final class StateMonitor {
  /** Hears of every tick, with probabilities in an array that the next tick overwrites. */
  @FunctionalInterface
  public interface Listener {
    void tick(double time, float[] probabilities);
  }

  private final Classifier classifier;
  private final Model.Runner model;
  private final StateFilter filter;
  private final Listener listener;
  private final FeatureStream stream;
  private final float[] probabilities;

  StateMonitor(Classifier classifier, Listener listener) {
    this.classifier = classifier;
    this.listener = listener;
    model = classifier.model().runner();
    filter = new StateFilter(classifier.rule());
    probabilities = classifier.rule().priors().clone();
    stream = new FeatureStream(classifier.plan(), this::tick);
  }

  /**
   * Takes the next sample, as {@link Monitor#step} does, and returns the index of the likeliest
   * class.
   */
  public int step(double time, float[] sample) {
    stream.push(time, sample);
    return Floats.indexOfLargest(probabilities);
  }

  /** Of each class at the latest tick, in an array that the next overwrites. */
  public float[] probabilities() {
    return probabilities;
  }

  /** Forgets the shot, ready for the next one. */
  public void reset() {
    stream.reset();
    forget();
  }

  private void forget() {
    model.reset();
    filter.reset();
    System.arraycopy(classifier.rule().priors(), 0, probabilities, 0, probabilities.length);
  }

  private void tick(double time, FeatureStream.Readiness readiness) {
    if (readiness == FeatureStream.Readiness.ARMED) {
      model.probabilities(stream.features(), probabilities);
      filter.next(probabilities);
    } else {
      forget(); // after a gap in time, nothing is known
    }
    listener.tick(time, probabilities);
  }
}
