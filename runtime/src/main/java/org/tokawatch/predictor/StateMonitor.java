package org.tokawatch.predictor;

import org.tokawatch.feature.FeatureStream;
import org.tokawatch.kernel.Floats;
import org.tokawatch.model.Model;
import org.tokawatch.state.StateFilter;

/** Follows the state of one shot at a time. It is for one thread, and a step allocates nothing. */
public final class StateMonitor implements Watcher {

  private final Classifier classifier;
  private final Model.Runner model;
  private final StateFilter filter;
  private final Listener listener;
  private final FeatureStream stream;
  private final float[] probabilities;
  private Status status = Status.UNARMED;
  private boolean faultInStep;

  StateMonitor(Classifier classifier, Listener listener) {
    this.classifier = classifier;
    this.listener = listener;
    // First, as it refuses an offline classifier, whose model may have no runner.
    stream = new FeatureStream(classifier.plan(), this::tick);
    model = classifier.model().runner();
    filter = new StateFilter(classifier.rule());
    probabilities = classifier.rule().priors().clone();
  }

  /**
   * Takes the next sample, as {@link Monitor#step} does, and returns the index of the likeliest
   * class.
   */
  public int step(double time, float[] sample) {
    take(time, sample);
    return Floats.indexOfLargest(probabilities);
  }

  /**
   * The same, but it returns the status: a fault if time jumped or went backwards, or every signal
   * is lost.
   */
  @Override
  public Status take(double time, float[] sample) {
    faultInStep = false;
    return !stream.push(time, sample) || faultInStep ? Status.FAULT : status;
  }

  /** Of each class at the latest tick, in an array that the next overwrites. */
  @Override
  public float[] scores() {
    return probabilities;
  }

  /** Forgets the shot, ready for the next one. */
  @Override
  public void reset() {
    stream.reset();
    status = Status.UNARMED;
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
    status =
        switch (readiness) {
          case ARMED -> Status.QUIET;
          case UNARMED -> Status.UNARMED;
          case FAULT -> Status.FAULT;
        };
    faultInStep |= status == Status.FAULT;
    listener.tick(time, probabilities, status);
  }
}
