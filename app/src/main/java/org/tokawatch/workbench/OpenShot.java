package org.tokawatch.workbench;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.tokawatch.label.QuenchDetector;
import org.tokawatch.predictor.Stored;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.Signal;

/** A shot in memory, with all that has been worked out for it so far. */
final class OpenShot {
  private final Shot shot;
  private final Timeline timeline;
  private final Map<String, Curve> curves = new ConcurrentHashMap<>();
  private final Optional<Stored> predictor;
  private final UnaryOperator<Shot> asPlayed;
  private final Supplier<Optional<QuenchDetector>> detector;
  private volatile Suggestion.@Nullable Scored scored;
  private @Nullable Map<String, Curve> scores;

  /** The detector is absent where the data has no current. */
  OpenShot(
      Shot shot,
      Supplier<Optional<QuenchDetector>> detector,
      Optional<Stored> predictor,
      UnaryOperator<Shot> asPlayed) {
    this.shot = shot;
    this.predictor = predictor;
    this.asPlayed = asPlayed;
    timeline = new Timeline(shot);
    this.detector = detector;
  }

  Timeline timeline() {
    return timeline;
  }

  /** The disruption that the quench detector finds. */
  Optional<Label> quench() {
    return detector.get().map(each -> each.label(shot)).filter(Label::isDisruptive);
  }

  long samples() {
    return shot.signals().values().stream().mapToLong(Signal::size).sum();
  }

  Optional<Curve> curve(String name) {
    return shot.signal(name).map(signal -> curves.computeIfAbsent(name, _ -> new Curve(signal)));
  }

  /** Whether {@link #suggestion} will answer at once. */
  boolean isScored() {
    return predictor.isEmpty() || scored != null;
  }

  Optional<Suggestion> suggestion() {
    return scored().map(Suggestion.Scored::suggestion);
  }

  /** The predictor's scores by name; none without a predictor. */
  synchronized Map<String, Curve> scores() {
    if (scores == null) {
      Map<String, Curve> made = new LinkedHashMap<>();
      scored()
          .ifPresent(
              all ->
                  all.scores().get().forEach((name, signal) -> made.put(name, new Curve(signal))));
      scores = made;
    }
    return scores;
  }

  private synchronized Optional<Suggestion.Scored> scored() {
    if (scored == null && predictor.isPresent()) {
      scored =
          Suggestion.of(
              predictor.get(),
              asPlayed.apply(shot),
              timeline,
              () -> quench().map(Label::time).orElse(Double.NaN));
    }
    return Optional.ofNullable(scored);
  }
}
