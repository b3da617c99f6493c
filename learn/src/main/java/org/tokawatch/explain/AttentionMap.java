package org.tokawatch.explain;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.model.Ensemble;
import org.tokawatch.model.Model;
import org.tokawatch.model.Network;
import org.tokawatch.model.OneVersusRest;
import org.tokawatch.net.Attend;
import org.tokawatch.net.Graph;
import org.tokawatch.net.Pool;
import org.tokawatch.predictor.Stored;

/**
 * Which earlier ticks a network attended to, as the mean over its heads, layers and members.
 *
 * @param step seconds between ticks
 * @param weights [tick][ticks back]; each row sums to 1
 */
public record AttentionMap(double[] times, double step, double[][] weights) {
  /** Empty for a model without attention. */
  static Optional<AttentionMap> of(Stored stored, Moments moments) {
    List<Probe> probes = networks(stored.model()).map(Probe::new).filter(Probe::attends).toList();
    if (probes.isEmpty() || moments.times().length == 0) {
      return Optional.empty();
    }
    double[][] weights = new double[moments.times().length][];
    moments.play(
        stored.plan(),
        (time, features) -> {
          probes.forEach(probe -> probe.run(features.get()));
          if (moments.indexOf(time) >= 0) {
            weights[moments.indexOf(time)] = mean(probes.stream().flatMap(Probe::weights).toList());
          }
        });
    return Optional.of(new AttentionMap(moments.times(), stored.plan().sampling().step(), weights));
  }

  /** How many ticks it can look back over, the present one included. */
  public int reach() {
    return weights[0].length;
  }

  private static Stream<Network> networks(Model model) {
    return switch (model) {
      case Network network when !network.looksAhead() -> Stream.of(network);
      case Ensemble ensemble -> ensemble.members().stream().flatMap(AttentionMap::networks);
      case OneVersusRest classes -> classes.members().stream().flatMap(AttentionMap::networks);
      default -> Stream.empty();
    };
  }

  private static double[] mean(List<double[]> rows) {
    double[] mean = new double[rows.stream().mapToInt(row -> row.length).max().orElseThrow()];
    for (double[] row : rows) {
      for (int back = 0; back < row.length; back++) {
        mean[back] += row[back] / rows.size();
      }
    }
    return mean;
  }

  /** A running network whose buffers can be read. */
  private static final class Probe {
    private final int window;
    private final Graph graph;
    private final Model.Runner runner;
    private final float[] probabilities;
    private long ticks;

    Probe(Network network) {
      window = network.window();
      graph = network.graph();
      runner = network.runner(graph);
      probabilities = new float[network.outputs()];
    }

    boolean attends() {
      return Arrays.stream(graph.operations())
          .anyMatch(operation -> operation instanceof Attend || operation instanceof Pool);
    }

    void run(float[] features) {
      runner.probabilities(features, probabilities);
      ticks++;
    }

    /** For each layer with attention, the weights from the latest tick backwards. */
    Stream<double[]> weights() {
      int steps = Math.max(1, window);
      return Arrays.stream(graph.operations())
          .flatMap(
              operation ->
                  switch (operation) {
                    case Attend attend ->
                        Stream.of(attend.latestWeights(window == 0 ? ticks - 1 : 0, steps));
                    case Pool pool ->
                        Stream.of(
                            IntStream.range(0, steps)
                                .mapToDouble(back -> pool.shares()[0][steps - 1 - back])
                                .toArray());
                    default -> Stream.<double[]>empty();
                  });
    }
  }
}
