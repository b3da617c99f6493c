package org.tokawatch.evaluation;

import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import org.tokawatch.feature.FeaturePlan;
import org.tokawatch.feature.FeatureStream;
import org.tokawatch.feature.Sampling;
import org.tokawatch.feature.Scaling;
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
    visit(plan, shot.rows(plan.sampling().names()), visitor);
  }

  /** The rows have the plan's inputs. */
  public static void visit(FeaturePlan plan, Shot.Rows rows, Visitor visitor) {
    if (plan.offline()) {
      visitMirrored(plan.live(), rows, visitor);
    } else {
      rows.play(new ArmedTicks(plan, visitor).stream::push);
    }
  }

  /** Only the times, which is quicker. */
  public static void times(Sampling sampling, Shot shot, DoubleConsumer visitor) {
    visit(
        new FeaturePlan(sampling, List.of(), List.of(), Scaling.none(0)),
        shot,
        (time, _) -> visitor.accept(time));
  }

  /**
   * Each tick's features are followed by those of the nearest tick of the shot played backwards.
   */
  private static void visitMirrored(FeaturePlan live, Shot.Rows rows, Visitor visitor) {
    NavigableMap<Double, float[]> later = new TreeMap<>();
    rows.reversed()
        .play(
            new ArmedTicks(live, (time, features) -> later.put(-time, features.get().clone()))
                    .stream
                ::push);
    float[] both = new float[2 * live.width()];
    rows.play(
        new ArmedTicks(
                    live,
                    (time, features) ->
                        visitor.tick(
                            time,
                            () -> {
                              System.arraycopy(features.get(), 0, both, 0, live.width());
                              System.arraycopy(
                                  Objects.requireNonNullElse(
                                          later.ceilingEntry(time - live.sampling().step() / 2),
                                          later.lastEntry())
                                      .getValue(),
                                  0,
                                  both,
                                  live.width(),
                                  live.width());
                              return both;
                            }))
                .stream
            ::push);
  }

  private void tick(double time, FeatureStream.Readiness readiness) {
    if (readiness == FeatureStream.Readiness.ARMED) {
      visitor.tick(time, features);
    }
  }
}
