package org.tokawatch.simulation;

import java.util.Map;
import java.util.stream.Collectors;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Seeds;
import org.tokawatch.dataset.Shots;
import org.tokawatch.shot.Catalogue;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;
import org.tokawatch.shot.ShotSource;

/**
 * Simulated shots whose every sample is suppressed, dithering, mitigated or ELMing. Each is made
 * when it is loaded.
 */
public record RmpSimulator(int count, long seed) implements ShotSource {
  public RmpSimulator {
    BadInputException.requireRange("The number of shots", count, 1, 99_999);
  }

  public static Shots shots(int count, long seed) {
    return Shots.from(new RmpSimulator(count, seed));
  }

  @Override
  public String name() {
    return "simulated RMP shots";
  }

  @Override
  public Map<String, String> units() {
    return Catalogue.unitsOf(RmpShot.SIGNALS);
  }

  @Override
  public Map<ShotId, Label> labels() {
    return Simulator.ids("rmp", count, seed).stream()
        .collect(Collectors.toMap(id -> id, _ -> Label.NONE));
  }

  @Override
  public Shot load(ShotId id) {
    return RmpShot.make(id, Seeds.random(seed, id.number()));
  }

  @Override
  public boolean hasStates() {
    return true;
  }
}
