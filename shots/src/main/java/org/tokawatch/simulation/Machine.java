package org.tokawatch.simulation;

import java.util.List;
import org.tokawatch.base.Text;

/** The sizes of simulated tokamak. */
@SuppressWarnings("ImmutableEnumChecker") // its records hold only numbers
public enum Machine {
  /** Like ADITYA: 120 ms at 5 kHz, ohmic, and watched mostly by its light. */
  SHORT_PULSE(
      new Size(0.75, 0.25, 1.0, 0.9, 0, 0.004, 4e-4),
      new Pace(0.12, 5000, 0.008, 0.0015),
      "ip v_loop p_rad h_alpha c_iii sxr hxr mirnov p_oh a_minor r_major"),
  /** Up to 3 s at 500 Hz, with about 1 MA. */
  MEDIUM(
      new Size(1.67, 0.6, 1.75, 1.9, 5e6, 0.1, 1e-3),
      new Pace(3, 500, 0.1, 0.006),
      "ip n_equal_1_mode li wmhd dwmhd_dt n_e p_rad p_in p_oh q95 bt beta_p z_cur v_loop a_minor r_major"),
  /** Like JET: up to 10 s at 1 kHz, with about 2.5 MA. */
  LARGE(
      new Size(2.96, 0.95, 1.7, 2.7, 16e6, 0.35, 1.5e-3),
      new Pace(10, 1000, 0.22, 0.02),
      "ip n_equal_1_mode li wmhd dwmhd_dt n_e p_rad p_in p_oh q95 bt beta_p z_cur a_minor r_major");

  /**
   * Radii in m, field in T, heating in W, energy confinement in s, and a large locked mode in T.
   */
  record Size(
      double major,
      double minor,
      double elongation,
      double field,
      double heating,
      double confinement,
      double mode) {}

  /** The longest record in s, samples a second, and the time scales of precursors and quenches. */
  record Pace(double record, int rate, double precursor, double quench) {}

  private final Size size;
  private final Pace pace;
  private final String signals;

  Machine(Size size, Pace pace, String signals) {
    this.size = size;
    this.pace = pace;
    this.signals = signals;
  }

  /** The amplitude in tesla at which a locked mode disrupts the plasma. It is not a power law. */
  public double lockedModeLimit(double li) {
    return size.mode * (0.35 + 1.3 * StrictMath.exp(-3 * (li - 0.7)));
  }

  Size size() {
    return size;
  }

  Pace pace() {
    return pace;
  }

  List<String> signals() {
    return List.of(signals.split(" ", -1));
  }

  /** The current in amperes that gives this edge safety factor in this field. */
  double current(double q95, double field) {
    return 5e6
        * size.minor
        * size.minor
        * field
        * (1 + size.elongation * size.elongation)
        / (2 * size.major * q95);
  }

  @Override
  public String toString() {
    return Text.typed(this);
  }
}
