package org.tokawatch.simulation;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Seeds;
import org.tokawatch.dataset.Shots;
import org.tokawatch.shot.Catalogue;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;
import org.tokawatch.shot.ShotSource;
import org.tokawatch.shot.Signal;

/** Simulated shots. Each is made when it is loaded, and depends only on the seed and its number. */
public final class Simulator implements ShotSource {
  private static final int SHOTS_IN_A_SERIES = 4;

  private final Machine machine;
  private final long seed;
  private final Map<ShotId, Label> labels = new HashMap<>();

  private Simulator(Machine machine, int shots, long seed) {
    BadInputException.requireRange("The number of shots", shots, 1, 99_999);
    this.machine = machine;
    this.seed = Seeds.mix(seed, machine.pace().rate());
    ids(machine.toString(), shots, seed)
        .forEach(id -> labels.put(id, run(id.number(), _ -> {}).label()));
  }

  /** Each seed has its own run of numbers, so that files made with different seeds can be mixed. */
  static List<ShotId> ids(String machine, int shots, long seed) {
    long first = 100_000L * Math.floorMod(seed, 100_000) + 1;
    return LongStream.range(first, first + shots)
        .mapToObj(number -> new ShotId(ShotId.SIMULATED + "-" + machine, number))
        .toList();
  }

  public static Shots shots(Machine machine, int shots, long seed) {
    return Shots.from(new Simulator(machine, shots, seed));
  }

  /** A short pulse is recorded for a fixed time, and a long one until soon after it ends. */
  private Plasma run(long number, Consumer<Plasma> observer) {
    RandomGenerator random = Seeds.random(seed, number);
    RandomGenerator series = Seeds.random(seed, -1 - number / SHOTS_IN_A_SERIES);
    Plasma plasma = new Plasma(machine, Programme.draw(machine, series, random), random);
    for (int sample = 0; sample < samples(); sample++) {
      plasma.advance(sample);
      observer.accept(plasma);
      if (machine != Machine.SHORT_PULSE
          && plasma.time > plasma.end() + machine.pace().precursor()) {
        break;
      }
    }
    return plasma;
  }

  private int samples() {
    return (int) Math.round(machine.pace().record() * machine.pace().rate());
  }

  @Override
  public Shot load(ShotId id) {
    List<String> names = machine.signals();
    RandomGenerator random = Seeds.random(seed + 1, id.number());
    List<Diagnostic> diagnostics =
        names.stream().map(name -> new Diagnostic(name, machine, random)).toList();
    float[][] values = new float[names.size()][samples()];
    DoubleStream.Builder clock = DoubleStream.builder();
    Plasma ended =
        run(
            id.number(),
            plasma -> {
              int sample = (int) Math.round(plasma.time * machine.pace().rate());
              clock.add(plasma.time);
              for (int signal = 0; signal < values.length; signal++) {
                values[signal][sample] = diagnostics.get(signal).measure(plasma);
              }
            });
    double[] times = clock.build().toArray();
    Map<String, Signal> signals = new LinkedHashMap<>();
    for (int signal = 0; signal < values.length; signal++) {
      signals.put(
          names.get(signal), new Signal(times, Arrays.copyOf(values[signal], times.length)));
    }
    return new Shot(id, ended.label(), signals);
  }

  @Override
  public String name() {
    return "simulated " + machine + " shots";
  }

  @Override
  public Map<String, String> units() {
    return Catalogue.unitsOf(machine.signals());
  }

  @Override
  public Map<ShotId, Label> labels() {
    return Collections.unmodifiableMap(labels);
  }
}
