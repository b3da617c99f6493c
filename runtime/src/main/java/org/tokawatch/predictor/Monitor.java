package org.tokawatch.predictor;

import org.tokawatch.alarm.ScoreFilter;
import org.tokawatch.feature.FeatureStream;
import org.tokawatch.model.Model;

/** Watches one shot at a time. It is for one thread, and a step allocates nothing. */
public final class Monitor {

  /** Hears of every tick, also when one sample catches up several. */
  @FunctionalInterface
  public interface Listener {
    /** The score is NaN unless the tick was armed. */
    void tick(double time, float score, Status status);
  }

  private static final float[] UNREAD = {};

  private final Model.Runner model;
  private final ScoreFilter filter;
  private final float threshold;
  private final Listener listener;
  private final FeatureStream stream;

  private Status status = Status.UNARMED;
  private float score = Float.NaN;
  private boolean faultInStep;

  Monitor(Predictor predictor, Listener listener) {
    this.listener = listener;
    model = predictor.model().runner();
    filter = new ScoreFilter(predictor.alarm());
    threshold = predictor.alarm().threshold();
    stream = new FeatureStream(predictor.plan(), this::tick);
  }

  /**
   * Takes the next sample.
   *
   * @param time seconds, never less than in the call before
   * @param sample the values of {@link Predictor#inputs}, in order; NaN means no new value
   */
  public Status step(double time, float[] sample) {
    faultInStep = false;
    boolean accepted = stream.push(time, sample);
    return status != Status.ALARM && (faultInStep || !accepted) ? Status.FAULT : status;
  }

  /** The score at the latest tick, or NaN if that was not armed. */
  public float score() {
    return score;
  }

  /** Forgets the shot and its alarm, ready for the next one. */
  public void reset() {
    stream.reset();
    model.reset();
    filter.reset();
    status = Status.UNARMED;
    score = Float.NaN;
  }

  private void tick(double time, FeatureStream.Readiness readiness) {
    boolean armed = readiness == FeatureStream.Readiness.ARMED;
    score =
        armed ? filter.next(model.risk(model.readsNext() ? stream.features() : UNREAD)) : Float.NaN;
    boolean fault = readiness == FeatureStream.Readiness.FAULT || (armed && Float.isNaN(score));
    faultInStep |= fault;
    if (status == Status.ALARM || score >= threshold) {
      status = Status.ALARM;
    } else {
      status = fault ? Status.FAULT : armed ? Status.QUIET : Status.UNARMED;
    }
    listener.tick(time, score, status);
  }
}
