package org.tokawatch.simulation;

import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * What the operators asked of one shot, and what went wrong in it.
 *
 * @param length seconds from breakdown to the planned end
 * @param rampUp the share of the length spent raising the current
 * @param rampDown the share spent lowering it
 * @param density the Greenwald fraction asked for
 * @param densityLimit the fraction above which the edge cools, which no diagnostic shows
 * @param impurity the radiated fraction of a quiet plasma at half the Greenwald density
 */
record Programme(
    double length,
    double rampUp,
    double rampDown,
    double field,
    double current,
    double heating,
    double density,
    double densityLimit,
    double li,
    double impurity,
    List<Event> events) {

  /** Things that push a plasma towards a limit. Whether it gets there is up to the dynamics. */
  enum Trouble {
    ISLAND(0.9),
    GAS(0.5),
    IMPURITY(0.6),
    /** The rarest, and one that gives no warning. */
    FLAKE(0.04),
    CURRENT(0.45),
    KICK(0.35);

    private final double perShot;

    Trouble(double perShot) {
      this.perShot = perShot;
    }
  }

  /** A trouble that lasts from {@code start} to {@code end}, with a strength from 0 to 1. */
  record Event(Trouble trouble, double start, double end, double strength) {}

  /** Shots of one series share a scenario, so that neighbours are near repeats as in real data. */
  static Programme draw(Machine machine, RandomGenerator series, RandomGenerator shot) {
    double length =
        machine.pace().record() * series.nextDouble(0.62, 0.9) * shot.nextDouble(0.94, 1.06);
    double field = machine.size().field() * series.nextDouble(0.8, 1.2);
    List<Event> events = new ArrayList<>();
    for (Trouble trouble : Trouble.values()) {
      double rate = trouble.perShot;
      for (double at = shot.nextExponential() / rate; at < 1; at += shot.nextExponential() / rate) {
        double start = length * (0.1 + 0.75 * at);
        // Most troubles are mild. Of the serious ones, a few are put right just in time.
        boolean serious = shot.nextDouble() < 0.2;
        double lasts =
            serious && shot.nextDouble() < 0.8
                ? shot.nextDouble(4, 8)
                : shot.nextDouble(1, serious ? 2.5 : 5);
        events.add(
            new Event(
                trouble,
                start,
                start + machine.pace().precursor() * lasts,
                serious ? shot.nextDouble(0.7, 1) : shot.nextDouble(0.45)));
      }
    }
    return new Programme(
        length,
        series.nextDouble(0.12, 0.2),
        series.nextDouble(0.25, 0.32),
        field,
        machine.current(series.nextDouble(2.9, 4.6) * shot.nextDouble(0.96, 1.04), field),
        machine.size().heating() * series.nextDouble(0.15, 1) * shot.nextDouble(0.85, 1.15),
        series.nextDouble(0.3, 0.68) * shot.nextDouble(0.92, 1.08),
        shot.nextDouble(0.85, 1.1),
        series.nextDouble(0.72, 1.2) + shot.nextDouble(-0.05, 0.05),
        series.nextDouble(0.2, 0.42) * shot.nextDouble(0.85, 1.15),
        events);
  }

  /** The share of the flat-top current that is asked for. */
  double waveform(double time) {
    double progress = time / length;
    return Math.clamp(Math.min(progress / rampUp, (1 - progress) / rampDown), 0, 1);
  }

  /** The strength of a trouble at a time; 0 when it is not acting. */
  double strength(Trouble trouble, double time) {
    double strongest = 0;
    for (Event event : events) {
      if (event.trouble == trouble && time >= event.start && time < event.end) {
        strongest = Math.max(strongest, event.strength);
      }
    }
    return strongest;
  }
}
