package org.tokawatch.simulation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;
import org.tokawatch.shot.Signal;
import org.tokawatch.shot.States;

/**
 * A simulated H-mode under resonant magnetic perturbations. The controls set the edge density and
 * the current profile, with delays. Those set a drive for ELMs, from which the state follows with
 * hysteresis. As in the Columbia four-state work, ELMs go with a high edge density and a broad
 * profile.
 */
final class RmpShot {
  static final List<String> SIGNALS =
      List.of(
          "h_alpha",
          "n_e_ped",
          "li",
          "i_coil_upper",
          "i_coil_lower",
          "p_nbi",
          "p_ech",
          "tritop",
          "gas");
  private static final double STEP = 0.001;

  /** In order of rising drive. */
  private enum State {
    SUPPRESSED("suppressed", 0, 0, 0),
    DITHERING("dithering", 0.05, 0.2, 1.6),
    MITIGATED("mitigated", 0.02, 0.05, 0.9),
    ELMING("ELMing", 0.008, 0.025, 3);

    private final String label;
    private final double shortestWait;
    private final double longestWait;
    private final double burst;

    State(String label, double shortestWait, double longestWait, double burst) {
      this.label = label;
      this.shortestWait = shortestWait;
      this.longestWait = longestWait;
      this.burst = burst;
    }
  }

  private static final List<State> STATES = List.of(State.values());
  private static final double[] BOUNDS = {-0.45, 0, 0.45};
  private static final double HYSTERESIS = 0.08;

  private final RandomGenerator random;
  private final double[] asked =
      new double[5]; // coils, beams, ECH, shape and gas, each from 0 to 1
  private final double[] controls = new double[5];
  private final double wall;
  private final double gain;
  private final double burstiness;
  private double density = 4.4;
  private double li = 0.85;
  private double weather;
  private double glow;
  private double nextBurst;
  private int level = STATES.size() - 1;

  /**
   * The wall's condition, which no signal shows, and the detector's gain differ from shot to shot.
   */
  private RmpShot(RandomGenerator random) {
    this.random = random;
    wall = random.nextGaussian(0, 0.12);
    gain = StrictMath.exp(random.nextGaussian(0, 0.8));
    burstiness = random.nextDouble(0.55, 1.45);
    Arrays.setAll(asked, _ -> random.nextDouble());
    System.arraycopy(asked, 0, controls, 0, asked.length);
  }

  static Shot make(ShotId id, RandomGenerator random) {
    RmpShot plasma = new RmpShot(random);
    double[] times =
        IntStream.range(1000, random.nextInt(2800, 3800)).mapToDouble(i -> i / 1000.0).toArray();
    float[][] values = new float[SIGNALS.size()][times.length];
    List<String> states = new ArrayList<>();
    for (int row = 0; row < times.length; row++) {
      plasma.advance(times[row]);
      double[] measured = plasma.measure();
      for (int signal = 0; signal < measured.length; signal++) {
        values[signal][row] = (float) measured[signal];
      }
      states.add(STATES.get(plasma.level).label);
    }
    Map<String, Signal> signals = new LinkedHashMap<>();
    IntStream.range(0, values.length)
        .forEach(signal -> signals.put(SIGNALS.get(signal), new Signal(times, values[signal])));
    return new Shot(id, Label.NONE, signals, new States(times, states));
  }

  private void advance(double time) {
    for (int i = 0; i < asked.length; i++) {
      asked[i] = random.nextDouble() < STEP / (i == 0 ? 0.5 : 1.5) ? random.nextDouble() : asked[i];
      controls[i] += (asked[i] - controls[i]) * STEP / 0.02;
    }
    weather += -weather * STEP / 0.15 + Math.sqrt(2 * STEP / 0.15) * random.nextGaussian();
    double pumped =
        4.3
            - 1.2 * controls[0]
            - 0.25 * controls[2]
            + 0.2 * controls[1]
            + 0.35 * controls[3]
            + 0.5 * controls[4];
    density += (pumped + wall + 0.08 * weather - density) * STEP / 0.09;
    li +=
        (0.9
                + 0.16 * controls[0]
                - 0.12 * controls[1]
                + 0.06 * controls[2]
                - 0.05 * controls[3]
                - li)
            * STEP
            / 0.2;
    double drive = 1.3 * (density - 4.1) - 2.5 * (li - 0.925) + 0.8 * wall + 0.12 * weather;
    int before = level;
    level +=
        level < BOUNDS.length && drive > BOUNDS[level] + HYSTERESIS
            ? 1
            : level > 0 && drive < BOUNDS[level - 1] - HYSTERESIS ? -1 : 0;

    State state = STATES.get(level);
    glow *= 0.6;
    if (state != State.SUPPRESSED && (level > before || time >= nextBurst)) {
      glow += state.burst * burstiness * random.nextDouble(0.6, 1.4);
      nextBurst = time + random.nextDouble(state.shortestWait, state.longestWait);
    }
  }

  private double[] measure() {
    double light =
        gain
            * ((0.6 + 0.1 * density + 0.2 * controls[4])
                * (1 + glow)
                * (1 + 0.05 * random.nextGaussian()));
    return new double[] {
      light,
      1e19 * (density - 0.04 * glow + random.nextGaussian(0, 0.08)),
      li + random.nextGaussian(0, 0.01),
      4000 * controls[0] + random.nextGaussian(0, 15),
      3800 * controls[0] + random.nextGaussian(0, 15),
      3e6 + 5e6 * controls[1],
      2.5e6 * controls[2],
      0.2 + 0.3 * controls[3] + random.nextGaussian(0, 0.003),
      5e21 * controls[4]
    };
  }
}
