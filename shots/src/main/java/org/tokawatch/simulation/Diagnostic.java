package org.tokawatch.simulation;

import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import org.tokawatch.shot.Shot;

/** Measures one signal through one shot, with its own gain, drift and noise. It may fail. */
final class Diagnostic {
  private final ToDoubleFunction<Plasma> truth;
  private final RandomGenerator random;
  private final double noise;
  private final double gain;
  private final double drift;
  private final double lostAt;
  private final boolean needsPlasma;

  /** A true value, its size in an ordinary shot, and the share of that which is noise. */
  private record Quantity(ToDoubleFunction<Plasma> truth, double usual, double noise) {}

  Diagnostic(String signal, Machine machine, RandomGenerator random) {
    Quantity quantity = quantity(signal, machine);
    boolean dependable = signal.equals(Shot.CURRENT) || quantity.noise == 0;
    double record = machine.pace().record();
    this.random = random;
    truth = quantity.truth;
    noise = quantity.usual * quantity.noise;
    gain = 1 + (dependable ? 0 : Math.min(0.12, 2 * quantity.noise)) * random.nextGaussian();
    drift = noise / record * random.nextGaussian() * 2;
    lostAt =
        dependable || random.nextDouble() > 0.04
            ? Double.POSITIVE_INFINITY
            : record * random.nextDouble(-1, 1);
    needsPlasma = Set.of("li", "q95", "beta_p", "z_cur").contains(signal);
  }

  float measure(Plasma plasma) {
    double error = noise == 0 ? 0 : noise * random.nextGaussian() + drift * plasma.time;
    boolean lost =
        plasma.time >= lostAt
            || (needsPlasma && (plasma.share() < 0.1 || plasma.time > plasma.label().time()));
    return lost ? Float.NaN : (float) (gain * truth.applyAsDouble(plasma) + error);
  }

  private static Quantity quantity(String signal, Machine machine) {
    Machine.Size size = machine.size();
    double current = machine.current(3.5, size.field());
    double power = size.heating() / 2 + (size.heating() == 0 ? 2.5 : 0.6) * current;
    double energy = power * size.confinement();
    return switch (signal) {
      case "ip" -> new Quantity(p -> p.current, current, 0.003);
      case "bt" -> new Quantity(Plasma::field, size.field(), 0.001);
      case "a_minor" -> new Quantity(_ -> size.minor(), 0, 0);
      case "r_major" -> new Quantity(_ -> size.major(), 0, 0);
      case "li" -> new Quantity(p -> p.li, 1, 0.006);
      case "q95" -> new Quantity(Plasma::q95, 3.5, 0.008);
      case "n_e" ->
          new Quantity(
              Plasma::density, 0.5e14 * current / (Math.PI * size.minor() * size.minor()), 0.02);
      case "n_equal_1_mode" ->
          new Quantity(p -> p.lockedMode() + 0.02 * size.mode() * p.share(), size.mode(), 0.01);
      case "wmhd" -> new Quantity(p -> p.energy, energy, 0.015);
      case "dwmhd_dt" -> new Quantity(p -> p.energyChange, power, 0.2);
      case "beta_p" ->
          new Quantity(
              p -> 8 * p.energy / (3 * 4e-7 * Math.PI * size.major() * p.current * p.current),
              0.5,
              0.02);
      case "z_cur" -> new Quantity(p -> p.height * size.minor(), size.minor(), 0.006);
      case "p_in" -> new Quantity(p -> p.heating, power, 0.005);
      case "p_oh" -> new Quantity(p -> p.loopVoltage * p.current, current, 0.04);
      case "p_rad" -> new Quantity(p -> p.radiation, power, 0.04);
      case "v_loop" -> new Quantity(p -> p.loopVoltage * Math.min(1, 10 * p.share()), 1, 0.15);
      case "h_alpha" ->
          new Quantity(
              p ->
                  p.share() * (2 * p.greenwaldFraction + 1.5 * p.cooling + 6 * p.height * p.height),
              1,
              0.05);
      case "c_iii" ->
          new Quantity(
              p -> p.share() * Math.min(20, p.impurity) * (0.5 + p.greenwaldFraction), 1, 0.06);
      case "sxr" -> new Quantity(p -> p.energy * p.energy / (energy * energy), 1, 0.04);
      case "hxr" ->
          new Quantity(
              p ->
                  p.share()
                      * p.loopVoltage
                      * 0.05
                      / (0.1 + p.greenwaldFraction * p.greenwaldFraction),
              1,
              0.08);
      case "mirnov" ->
          new Quantity(
              p -> p.island * (0.15 + p.rotation) * StrictMath.sin(2 * Math.PI * 1130 * p.time),
              1,
              0.02);
      default -> throw new IllegalArgumentException("no diagnostic measures " + signal);
    };
  }
}
