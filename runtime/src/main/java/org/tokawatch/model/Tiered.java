package org.tokawatch.model;

import org.tokawatch.kernel.Lanes;

/**
 * A linear second tier over a model's last few risks. Until there are that many, the first stands
 * in.
 *
 * @param weights of the risks, the latest first; with the bias they give the log-odds
 */
public record Tiered(Model first, float[] weights, double bias) implements Model {
  @Override
  public int width() {
    return first.width();
  }

  @Override
  public Runner runner() {
    Runner inner = first.runner();
    float[] risks = new float[weights.length];
    return new Runner() {
      private boolean started;

      @Override
      public float risk(float[] features) {
        float latest = inner.risk(features);
        double logOdds = bias;
        for (int lag = risks.length - 1; lag >= 0; lag--) {
          risks[lag] = started && lag > 0 ? risks[lag - 1] : latest;
          logOdds += weights[lag] * risks[lag];
        }
        started = true;
        return Lanes.logistic(logOdds);
      }

      @Override
      public void reset() {
        inner.reset();
        started = false;
      }
    };
  }
}
