package org.tokawatch.state;

import java.util.List;
import java.util.stream.IntStream;
import org.tokawatch.kernel.Floats;

/**
 * From a model's probabilities to states, by a hidden Markov model.
 *
 * @param priors each class's share of the training ticks
 * @param transitions [from][to]: the chance of each state at the next tick
 * @param classWeight a class counts for more by its rarity to this power
 */
public record StateRule(
    List<String> classes, float[] priors, float[] transitions, double classWeight) {
  public StateRule {
    if (priors.length != classes.size() || transitions.length != priors.length * priors.length) {
      throw new IllegalArgumentException("the priors and transitions do not match the classes");
    }
    classes = List.copyOf(classes);
  }

  /** What each class's probability is multiplied by to give the evidence for it. */
  public float[] evidenceFactors() {
    float[] factors = new float[priors.length];
    IntStream.range(0, factors.length)
        .forEach(i -> factors[i] = (float) StrictMath.pow(priors[i], -1 - classWeight));
    return factors;
  }

  /**
   * The likeliest sequence of states, given the model's probabilities at every tick (Viterbi,
   * 1967).
   */
  public int[] likeliestPath(float[][] probabilities) {
    int count = priors.length;
    float[] factors = evidenceFactors();
    int[][] cameFrom = new int[probabilities.length][count];
    float[] best = priors.clone();
    for (int tick = 0; tick < probabilities.length; tick++) {
      float[] next = new float[count];
      for (int to = 0; to < count; to++) {
        for (int from = 0; from < count; from++) {
          float chance = tick == 0 ? priors[to] : best[from] * transitions[from * count + to];
          cameFrom[tick][to] = chance > next[to] ? from : cameFrom[tick][to];
          next[to] = Math.max(next[to], chance);
        }
        next[to] *= probabilities[tick][to] * factors[to];
      }
      Floats.normalise(next);
      best = next;
    }
    int[] path = new int[probabilities.length];
    for (int tick = path.length - 1, state = Floats.indexOfLargest(best); tick >= 0; tick--) {
      path[tick] = state;
      state = cameFrom[tick][state];
    }
    return path;
  }
}
