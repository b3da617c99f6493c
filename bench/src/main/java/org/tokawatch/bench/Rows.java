package org.tokawatch.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Quantiles;
import org.tokawatch.dataset.Shots;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;
import org.tokawatch.train.Examples;

/** The rows that the peers are timed on, prepared as {@code peers.py} prepares them. */
final class Rows {
  private Rows() {}

  /** Samples with a plasma in them, clipped and standardised; positive in the last 50 ms. */
  static Examples of(Shots shots) {
    List<String> names = List.copyOf(shots.units().keySet());
    int current = names.indexOf(Shot.CURRENT);
    if (current < 0) {
      throw new BadInputException(shots.name() + " has no 'ip' column, by which rows are chosen.");
    }
    List<float[]> rows = new ArrayList<>();
    List<Boolean> near = new ArrayList<>();
    for (ShotId id : shots.ids()) {
      Shot shot = shots.load(id);
      shot.rows(names)
          .play(
              (time, sample) -> {
                double warning = shot.label().end() - time;
                if (Math.abs(sample[current]) > 1e5 && warning > -1e-9) {
                  rows.add(sample.clone());
                  rows.getLast()[current] = Math.abs(sample[current]);
                  near.add(warning <= 0.05 + 1e-9);
                }
              });
    }
    float[] features = new float[rows.size() * names.size()];
    for (int column = 0; column < names.size(); column++) {
      standardise(rows, column, features);
    }
    boolean[] positive = new boolean[rows.size()];
    IntStream.range(0, positive.length).forEach(row -> positive[row] = near.get(row));
    return Examples.of(names.size(), features, positive);
  }

  private static void standardise(List<float[]> rows, int column, float[] features) {
    Quantiles raw = Quantiles.of(rows, row -> row[column]);
    double[] clipped =
        rows.stream()
            .mapToDouble(row -> Math.min(Math.max(row[column], raw.at(0.005)), raw.at(0.995)))
            .toArray();
    Quantiles kept = Quantiles.of(clipped);
    double mean = kept.mean();
    double spread = kept.deviation();
    for (int row = 0; row < clipped.length; row++) {
      double scaled = (clipped[row] - mean) / spread;
      features[row * rows.get(row).length + column] = Double.isFinite(scaled) ? (float) scaled : 0;
    }
  }
}
