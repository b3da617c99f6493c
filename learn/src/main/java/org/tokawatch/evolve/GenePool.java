package org.tokawatch.evolve;

import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.train.svm.Apodis;
import org.tokawatch.train.svm.WindowInput;

/**
 * The values that each gene can take, and their coding as bits: two for the models, two for the
 * window, three each for gamma and C, and one for each input.
 *
 * @param windows four lengths, in ticks
 */
public record GenePool(List<Integer> windows, List<WindowInput> inputs) {
  private static final List<Double> GAMMAS = List.of(0.001, 0.005, 0.01, 0.05, 0.1, 0.5, 1.0, 10.0);
  private static final List<Double> COSTS = List.of(0.01, 0.1, 1.0, 5.0, 10.0, 50.0, 100.0, 1000.0);
  private static final List<String> WITH_SLOPES = List.of("beta_p", "q95", "li", "wmhd");
  private static final int SETTING_BITS = 10;

  /**
   * The paper's windows are a quarter to twice the classic one. A spectrum takes four ticks, so
   * short ones move up.
   */
  static GenePool of(int classic, List<String> signals) {
    List<Integer> windows =
        classic >= 16
            ? List.of(classic / 4, classic / 2, classic, 2 * classic)
            : classic >= 8
                ? List.of(classic / 2, classic, 3 * classic / 2, 2 * classic)
                : List.of(classic, 3 * classic / 2, 2 * classic, 3 * classic);
    return new GenePool(
        windows,
        Stream.concat(
                WindowInput.classic(signals).stream(),
                WITH_SLOPES.stream()
                    .filter(signals::contains)
                    .map(signal -> new WindowInput(WindowInput.Kind.SLOPE, signal)))
            .toList());
  }

  int bits() {
    return SETTING_BITS + inputs.size();
  }

  /** Bits that choose no input choose the first. */
  Genome decode(IntPredicate bit) {
    List<WindowInput> chosen =
        IntStream.range(0, inputs.size())
            .filter(i -> bit.test(SETTING_BITS + i))
            .mapToObj(inputs::get)
            .toList();
    return new Genome(
        1 + number(bit, 0, 2),
        windows.get(number(bit, 2, 2)),
        GAMMAS.get(number(bit, 4, 3)),
        COSTS.get(number(bit, 7, 3)),
        chosen.isEmpty() ? inputs.subList(0, 1) : chosen);
  }

  /** In Gray's code, so that neighbouring values are one mutation apart. */
  private static int number(IntPredicate bit, int first, int count) {
    int value = 0;
    for (int i = first; i < first + count; i++) {
      value = 2 * value + ((value & 1) ^ (bit.test(i) ? 1 : 0));
    }
    return value;
  }

  /** The bits of the genome nearest to the classic architecture. */
  IntPredicate classic(Apodis fixed) {
    double gamma =
        GAMMAS.stream()
            .min(Comparator.comparingDouble(value -> Math.abs(Math.log(value * inputs.size()))))
            .orElseThrow();
    int settings =
        IntStream.range(0, 1 << SETTING_BITS)
            .filter(
                bits -> {
                  Genome genome = decode(i -> i < SETTING_BITS && (bits >> i & 1) == 1);
                  return genome.models() == fixed.models()
                      && genome.window() == fixed.window()
                      && genome.gamma() == gamma
                      && genome.c() == fixed.first().c();
                })
            .findFirst()
            .orElse(0);
    return i ->
        i < SETTING_BITS
            ? (settings >> i & 1) == 1
            : inputs.get(i - SETTING_BITS).kind() != WindowInput.Kind.SLOPE;
  }

  /** One drawn at random. */
  public Genome draw(RandomGenerator random) {
    int[] bits = random.ints(bits(), 0, 2).toArray();
    return decode(i -> bits[i] == 1);
  }

  /** Where a genome's inputs are among all of them. */
  public int[] columns(Genome genome) {
    return genome.inputs().stream().mapToInt(inputs::indexOf).toArray();
  }
}
