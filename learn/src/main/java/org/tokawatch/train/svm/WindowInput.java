package org.tokawatch.train.svm;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;
import org.tokawatch.feature.Feature;
import org.tokawatch.feature.Statistic;
import org.tokawatch.shot.Catalogue;

/** What {@link Apodis} reads of a signal in a window, written as {@code mean(ip)}. */
public record WindowInput(Kind kind, String signal) {
  private static final Pattern WRITTEN = Pattern.compile("\\s*(\\w+)\\((.+?)\\)\\s*(?:,|$)");

  /** The summaries of a window. */
  public enum Kind {
    MEAN(Statistic.MEAN),
    /** The standard deviation of the spectrum, without the DC term. */
    SPECTRUM(Statistic.SPECTRAL_SPREAD),
    /** The mean time derivative, which is the change across the window. */
    SLOPE(Statistic.DIFFERENCE);

    private final Statistic statistic;

    Kind(Statistic statistic) {
      this.statistic = statistic;
    }
  }

  /** The mean and the spectrum of each signal. */
  public static List<WindowInput> classic(List<String> signals) {
    return signals.stream()
        .flatMap(
            signal ->
                Stream.of(
                    new WindowInput(Kind.MEAN, signal), new WindowInput(Kind.SPECTRUM, signal)))
        .toList();
  }

  /** Reads what {@link #join} writes. */
  public static List<WindowInput> parseAll(String text) {
    if (text.isBlank() || !WRITTEN.matcher(text).replaceAll("").isEmpty()) {
      throw new BadInputException(
          "The setting inputs cannot be '"
              + text
              + "'. It takes all, or a list such as mean(ip),spectrum(ip),slope(li).");
    }
    return WRITTEN
        .matcher(text)
        .results()
        .map(
            found ->
                new WindowInput(
                    Text.choice(found.group(1), Kind.values()),
                    Catalogue.canonical(found.group(2))))
        .distinct()
        .toList();
  }

  public static String join(List<WindowInput> inputs) {
    return inputs.stream().map(WindowInput::toString).collect(Collectors.joining(","));
  }

  Feature over(int ticks) {
    return new Feature(signal, kind.statistic, ticks);
  }

  @Override
  public String toString() {
    return Text.words(kind) + "(" + signal + ")";
  }
}
