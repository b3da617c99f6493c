package org.tokawatch.evaluation;

import java.util.function.Supplier;
import org.tokawatch.feature.FeaturePlan;
import org.tokawatch.feature.FeatureStream;
import org.tokawatch.shot.Shot;

/** Plays a shot through the control loop's own feature code, and stops at each armed tick. */
public final class ArmedTicks {

  /** Sees the ticks in order. */
  @FunctionalInterface
  public interface Visitor {
    /** The features are computed on request, into an array that the next tick overwrites. */
    void tick(double time, Supplier<float[]> features);
  }

  private final FeatureStream stream;
  private final Supplier<float[]> features;
  private final Visitor visitor;

  private ArmedTicks(FeaturePlan plan, Visitor visitor) {
    this.visitor = visitor;
    stream = new FeatureStream(plan, this::tick);
    features = stream::features;
  }

  public static void visit(FeaturePlan plan, Shot shot, Visitor visitor) {
    shot.rows(plan.sampling().names()).play(new ArmedTicks(plan, visitor).stream::push);
  }

  private void tick(double time, FeatureStream.Readiness readiness) {
    if (readiness == FeatureStream.Readiness.ARMED) {
      visitor.tick(time, features);
    }
  }
}
