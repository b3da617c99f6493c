package org.tokawatch.evolve;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.tokawatch.base.Text;
import org.tokawatch.train.svm.Apodis;
import org.tokawatch.train.svm.Svm;
import org.tokawatch.train.svm.WindowInput;

/**
 * One architecture of APODIS.
 *
 * @param window in ticks
 */
public record Genome(int models, int window, double gamma, double c, List<WindowInput> inputs) {
  /** The settings of {@link Apodis} that a genome decides. */
  public static final List<String> KEYS = List.of("models", "window", "gamma", "c", "inputs");

  /** As {@code --set} takes them. */
  public Map<String, String> settings() {
    return new TreeMap<>(
        Map.of(
            "models",
            Integer.toString(models),
            "window",
            Integer.toString(window),
            "gamma",
            Text.number(gamma),
            "c",
            Text.number(c),
            "inputs",
            WindowInput.join(inputs)));
  }

  public List<String> signals() {
    return inputs.stream().map(WindowInput::signal).distinct().toList();
  }

  /** The trainer, with the settings that are not genes taken from another. */
  Apodis applyTo(Apodis other) {
    return new Apodis(
        models,
        window,
        other.every(),
        WindowInput.join(inputs),
        new Svm(c, gamma, other.first().balance(), other.first().maxRows()),
        other.secondC());
  }
}
