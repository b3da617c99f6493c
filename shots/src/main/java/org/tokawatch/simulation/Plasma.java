package org.tokawatch.simulation;

import java.util.random.RandomGenerator;
import org.tokawatch.shot.Label;
import org.tokawatch.simulation.Programme.Trouble;

/**
 * A zero-dimensional plasma. Each quantity relaxes towards a target set by the programme and by the
 * others, and the plasma disrupts when one of five limits is crossed. It is a caricature that makes
 * test data, not a physics code.
 */
final class Plasma {
  private final Machine machine;
  private final Programme programme;
  private final RandomGenerator random;
  private final double step;
  private final double pace;

  double time;
  double current;
  double greenwaldFraction = 0.2;
  double li;
  double energy;
  double energyChange;
  double heating;
  double loopVoltage;
  double radiation;
  double impurity = 1;

  /** How far the edge has cooled: the plasma disrupts at 1. */
  double cooling;

  /** The tearing mode's size, in units of the machine's large mode. */
  double island = 0.02;

  /** The mode's rotation, from 1 (free) to 0 (locked). */
  double rotation = 1;

  /** The vertical displacement, in minor radii. */
  double height;

  private double overshoot;
  private double kink;
  private double turbulence;
  private double disruptionTime = Double.NaN;
  private String cause = "";
  private double quenchCurrent;
  private double quenchTime;

  Plasma(Machine machine, Programme programme, RandomGenerator random) {
    this.machine = machine;
    this.programme = programme;
    this.random = random;
    step = 1.0 / machine.pace().rate();
    pace = step / machine.pace().precursor();
    li = programme.li() - 0.15;
  }

  Label label() {
    String source = "the simulator";
    return disrupted() ? Label.disruptive(disruptionTime, cause, source) : Label.safe(source);
  }

  boolean disrupted() {
    return !Double.isNaN(disruptionTime);
  }

  /** The time by which the current is gone. */
  double end() {
    return disrupted() ? disruptionTime + 4 * quenchTime : programme.length();
  }

  double field() {
    return programme.field();
  }

  /** The current as a share of its flat-top value. */
  double share() {
    return current / programme.current();
  }

  double q95() {
    return machine.current(1, field()) / current;
  }

  double density() {
    double minor = machine.size().minor();
    return greenwaldFraction * 1e14 * current / (Math.PI * minor * minor);
  }

  /** In tesla. */
  double lockedMode() {
    return machine.size().mode() * island * (1 - rotation);
  }

  /** Moves on to the given sample. */
  void advance(int sample) {
    time = sample / (double) machine.pace().rate();
    double energyBefore = energy;
    if (disrupted()) {
      quench();
    } else {
      control();
      balancePower();
      growInstabilities();
      cause = share() > 0.35 ? limitCrossed() : "";
      if (!cause.isEmpty()) {
        disruptionTime = time;
        quenchCurrent = current;
        quenchTime = machine.pace().quench() * random.nextDouble(0.6, 1.8);
      }
    }
    energyChange = (energy - energyBefore) / step;
  }

  private double trouble(Trouble trouble) {
    return programme.strength(trouble, time);
  }

  /** A step towards the target, with a time constant in precursor times. */
  private double relax(double value, double target, double timeConstant) {
    return value + (target - value) * Math.min(1, pace / timeConstant);
  }

  private void control() {
    double waveform = programme.waveform(time);
    overshoot = relax(overshoot, 1.1 * trouble(Trouble.CURRENT), 2);
    current = programme.current() * waveform * (1 + overshoot);
    turbulence += -turbulence * pace + Math.sqrt(2 * pace) * random.nextGaussian();
    boolean rampingDown = time > programme.length() * (1 - programme.rampDown());
    double asked =
        programme.density() * (1 + 0.04 * turbulence) + (rampingDown ? 0.2 * (1 - waveform) : 0);
    greenwaldFraction = relax(greenwaldFraction, asked + 0.85 * trouble(Trouble.GAS), 1.5);
    heating = relax(heating, waveform == 1 ? programme.heating() : 0, 0.4);
    double peaking =
        (rampingDown ? 0.45 : -0.2) * (1 - waveform) + 0.5 * cooling + 0.02 * turbulence;
    li = relax(li, programme.li() + peaking, 1);
  }

  private void balancePower() {
    double influx = 1 + 4.2 * trouble(Trouble.IMPURITY) + (trouble(Trouble.FLAKE) > 0 ? 400 : 0);
    impurity = relax(impurity, influx, 1.5);
    double radiated =
        Math.min(
            30,
            programme.impurity() * impurity * (0.5 + greenwaldFraction) * (1 + 0.05 * turbulence));
    loopVoltage =
        (machine == Machine.SHORT_PULSE ? 2.5 : 0.6)
            * (1 + 0.1 * impurity + 1.5 * cooling + 0.4 * island);
    double input = heating + loopVoltage * current;
    radiation = radiated * input;
    double confinement =
        machine.size().confinement()
            * Math.sqrt(share())
            * Math.max(0.2, 1 - 0.25 * island - 0.5 * cooling);
    energy +=
        (input * Math.max(0, 1 - 0.4 * radiated) * confinement - energy)
            * step
            / machine.size().confinement();
    double excess =
        Math.max(radiated - 1, 0) + 5 * Math.max(greenwaldFraction - programme.densityLimit(), 0);
    cooling = Math.max(0, cooling + pace * (1.3 * excess - 0.5 * cooling));
  }

  private void growInstabilities() {
    double drive = 0.02 + 1.5 * trouble(Trouble.ISLAND) + 0.25 * cooling;
    island = relax(island, drive * Math.min(1, 1.5 * share()), 1.6);
    rotation = relax(rotation, island > 0.3 ? 0 : 1 - island, 0.4);
    kink = Math.max(0, kink + pace * 12 * (2.15 - Math.min(q95(), 2.5)));
    // The controller holds the plasma within a tenth of its radius; beyond that it runs away.
    double push = 0.32 * trouble(Trouble.KICK) * Math.signum(height);
    double growth = Math.abs(height) > 0.1 ? 1.2 : -2.5;
    height += pace * (growth * height + push) + 0.008 * Math.sqrt(pace) * random.nextGaussian();
    height = Math.clamp(height, -1, 1);
  }

  private String limitCrossed() {
    if (lockedMode() > machine.lockedModeLimit(li)) {
      return "locked mode";
    }
    if (cooling > 1) {
      return greenwaldFraction > programme.densityLimit() ? "density limit" : "radiative collapse";
    }
    if (kink > 1) {
      return "low q95";
    }
    return Math.abs(height) > 0.5 ? "vertical displacement" : "";
  }

  private void quench() {
    double since = (time - disruptionTime) / quenchTime;
    double before = current;
    current = quenchCurrent * StrictMath.exp(-since * (0.6 + since));
    double fade = StrictMath.exp(-3 * step / quenchTime);
    energy *= fade;
    heating *= fade;
    island *= fade;
    loopVoltage = 20 * (before - current) / quenchCurrent * quenchTime / step;
    radiation = 3 * loopVoltage * current;
  }
}
