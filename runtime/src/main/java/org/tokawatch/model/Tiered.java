package org.tokawatch.model;

import java.util.List;
import org.tokawatch.kernel.Lanes;

/**
 * A linear second tier over the risks of a first tier at some past ticks. Until the shot is long
 * enough, the earliest risk stands in.
 *
 * @param firsts a model for each weight, or one for all of them
 * @param every it runs on one tick in so many, and its risk holds in between
 * @param spacing the runs from one weighed risk to the next
 * @param weights of the risks, the latest first; with the bias they give the log-odds
 */
public record Tiered(List<Model> firsts, int every, int spacing, float[] weights, double bias)
    implements Model {
  public Tiered {
    if (firsts.stream().map(Model::width).distinct().count() != 1
        || (firsts.size() != 1 && firsts.size() != weights.length)
        || Math.min(every, Math.min(spacing, weights.length)) < 1
        || (long) spacing * weights.length > 100_000) {
      throw new IllegalArgumentException("the tiers do not match");
    }
    firsts = List.copyOf(firsts);
  }

  @Override
  public int width() {
    return firsts.getFirst().width();
  }

  @Override
  public List<Model> members() {
    return firsts;
  }

  /** How many of its last risks each first model has to keep. */
  public int memory() {
    return (weights.length - 1) * spacing + 1;
  }

  @Override
  public Runner runner() {
    Runner[] inner = firsts.stream().map(Model::runner).toArray(Runner[]::new);
    int memory = memory();
    float[][] risks = new float[inner.length][memory];
    return new Runner() {
      private long ticks;
      private float risk;

      @Override
      public float risk(float[] features) {
        long run = ticks / every;
        if (ticks++ % every == 0) {
          for (int model = 0; model < inner.length; model++) {
            risks[model][(int) (run % memory)] = inner[model].risk(features);
          }
          double logOdds = bias;
          for (int lag = 0; lag < weights.length; lag++) {
            long then = Math.max(0, run - (long) lag * spacing);
            logOdds += weights[lag] * risks[lag % inner.length][(int) (then % memory)];
          }
          risk = Lanes.logistic(logOdds);
        }
        return risk;
      }

      @Override
      public boolean readsNext() {
        return ticks % every == 0;
      }

      @Override
      public void reset() {
        for (Runner runner : inner) {
          runner.reset();
        }
        ticks = 0;
      }
    };
  }
}
