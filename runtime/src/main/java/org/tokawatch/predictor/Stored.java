package org.tokawatch.predictor;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.nio.file.Path;
import java.util.List;
import org.tokawatch.feature.FeaturePlan;
import org.tokawatch.feature.Input;
import org.tokawatch.model.Model;

/** What a {@code .tkw} file holds: a predictor of disruptions, or a classifier of states. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "target")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Predictor.class, name = "disruption"),
  @JsonSubTypes.Type(value = Classifier.class, name = "state")
})
public sealed interface Stored permits Predictor, Classifier {
  FeaturePlan plan();

  Model model();

  /** The shots that it was trained on. */
  Provenance.Data data();

  /** What it is, in a sentence. */
  String summary();

  /** What each of a {@link Watcher}'s scores is called. */
  List<String> scoreNames();

  Watcher watcher(Watcher.Listener listener);

  /** Itself, unless it needs the whole shot, and so is refused. */
  default Stored live() {
    watcher((_, _, _) -> {});
    return this;
  }

  /** Opens a {@code .tkw} file of either kind. */
  static Stored load(Path file) {
    return PredictorFile.read(file);
  }

  /** Writes a {@code .tkw} file, whole or not at all. */
  default void save(Path file) {
    PredictorFile.write(this, file);
  }

  /** The signals of a sample, in order, with their units. */
  default List<Input> inputs() {
    return plan().sampling().inputs();
  }
}
