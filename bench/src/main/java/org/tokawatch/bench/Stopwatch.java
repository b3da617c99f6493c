package org.tokawatch.bench;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import org.tokawatch.base.Quantiles;
import org.tokawatch.base.Text;

/** Times work as the peers' script does: the median of single runs, after some to warm up. */
final class Stopwatch {
  /** Results go here, so that the compiler cannot drop the work. */
  static volatile double sink;

  private Stopwatch() {}

  /** Prints the workload, who ran it and the median in milliseconds, separated by tabs. */
  static void report(String workload, int warmUp, int runs, IntToDoubleFunction work) {
    report(workload, "tokawatch", warmUp, runs, work);
  }

  static void report(String workload, String who, int warmUp, int runs, IntToDoubleFunction work) {
    double[] milliseconds = new double[warmUp + runs];
    for (int run = 0; run < milliseconds.length; run++) {
      long start = System.nanoTime();
      double result = work.applyAsDouble(run);
      milliseconds[run] = (System.nanoTime() - start) / 1e6;
      sink = result;
    }
    double median =
        Quantiles.of(Arrays.copyOfRange(milliseconds, warmUp, milliseconds.length)).median();
    System.out.println(workload + "\t" + who + "\t" + Text.fixed(median, 5));
  }
}
