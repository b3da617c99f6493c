package org.tokawatch.predictor;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.tokawatch.base.Durations;
import org.tokawatch.feature.FeaturePlan;
import org.tokawatch.model.Model;
import org.tokawatch.state.StateRule;

/**
 * Tells a plasma's state. It is immutable.
 *
 * @param horizon it tells the state this many seconds from now
 */
public record Classifier(
    FeaturePlan plan, Model model, StateRule rule, double horizon, Origin origin)
    implements Stored {
  /**
   * How it was made, and what it is scored beside.
   *
   * @param byPosition the commonest class in each stretch of rows from the start of a shot
   * @param stretch the rows in each of those
   * @param present for a forecaster, its twin that tells the present state
   */
  public record Origin(
      String family,
      Map<String, String> settings,
      long seed,
      Provenance.Data data,
      List<String> notes,
      int[] byPosition,
      int stretch,
      Optional<Classifier> present,
      Optional<StateTest> heldOut) {
    public Origin {
      settings = Collections.unmodifiableMap(new TreeMap<>(settings));
      notes = List.copyOf(notes);
    }
  }

  public Classifier {
    if (model.width() != plan.width() || model.outputs() != rule.classes().size()) {
      throw new IllegalArgumentException("the model does not match the features and the classes");
    }
    if (model.looksAhead() && !plan.offline()) {
      throw new IllegalArgumentException("a model that looks ahead is not declared offline");
    }
  }

  /** Refuses an offline classifier, which needs the whole shot. */
  public StateMonitor monitor() {
    return new StateMonitor(this, (_, _, _) -> {});
  }

  /** The same, with more to say of itself. */
  public Classifier with(List<String> notes, Optional<StateTest> heldOut) {
    return new Classifier(
        plan,
        model,
        rule,
        horizon,
        new Origin(
            origin.family,
            origin.settings,
            origin.seed,
            origin.data,
            Stream.concat(origin.notes.stream(), notes.stream()).toList(),
            origin.byPosition,
            origin.stretch,
            origin.present,
            heldOut));
  }

  @Override
  public Provenance.Data data() {
    return origin.data;
  }

  @Override
  public String summary() {
    return "a classifier of states (%s)%s, trained on %s."
        .formatted(
            origin.family,
            horizon > 0 ? " that looks " + Durations.format(horizon) + " ahead" : "",
            origin.data.counted());
  }

  @Override
  public List<String> scoreNames() {
    return rule.classes().stream().map(name -> "p_" + name).toList();
  }

  @Override
  public Watcher watcher(Watcher.Listener listener) {
    return new StateMonitor(this, listener);
  }
}
