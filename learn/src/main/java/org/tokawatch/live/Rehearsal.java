package org.tokawatch.live;

import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.tokawatch.base.Quantiles;
import org.tokawatch.base.Seeds;
import org.tokawatch.feature.Sampling;
import org.tokawatch.predictor.Stored;
import org.tokawatch.shot.Shot;

/**
 * Made-up shots on the scale of a predictor's training data, to warm it up or check an export with.
 * They include what goes wrong: lost signals, absurd values, and time that jumps or goes back.
 */
public final class Rehearsal {
  private static final int ROWS = 500;

  private Rehearsal() {}

  public static List<Shot.Rows> of(Stored stored, int shots) {
    return IntStream.range(0, shots)
        .mapToObj(shot -> shot(stored, shot, Seeds.random(8, shot)))
        .toList();
  }

  private static Shot.Rows shot(Stored stored, int number, RandomGenerator random) {
    Sampling sampling = stored.plan().sampling();
    double[] times =
        IntStream.range(0, ROWS)
            .mapToDouble(
                row ->
                    sampling.step()
                        * switch (number % 4) {
                          case 1 -> 0.7 * row;
                          case 2 ->
                              row == 200 ? 150 : row + (row > 400 ? sampling.longestGap() + 9 : 0);
                          default -> row - 3.0;
                        })
            .toArray();
    float[][] columns = new float[sampling.inputs().size()][ROWS];
    for (int column = 0; column < columns.length; column++) {
      int input = column;
      Quantiles levels = Quantiles.of(stored.data().shots(), print -> print.median(input));
      double level = levels.count() == 0 ? 1 : levels.at(random.nextDouble());
      double spread =
          levels.count() == 0
              ? 1
              : Math.max(0.03 * Math.abs(level), (levels.at(0.9) - levels.at(0.1)) / 4);
      boolean arms =
          sampling
              .arming()
              .filter(arming -> arming.signal().equals(sampling.names().get(input)))
              .isPresent();
      int lostAt = number % 4 == 3 ? random.nextInt(ROWS / 2, 2 * ROWS) : ROWS;
      double wander = 0;
      for (int row = 0; row < ROWS; row++) {
        wander = 0.98 * wander + 0.2 * random.nextGaussian();
        double ramp = arms ? Math.min(1, Math.min(row, ROWS - 1 - row) / 20.0) : 1;
        columns[column][row] =
            row >= lostAt || random.nextInt(100) == 0
                ? Float.NaN
                : random.nextInt(2000) == 0 ? 3e37f : (float) (ramp * (level + spread * wander));
      }
    }
    return new Shot.Rows(times, columns);
  }
}
