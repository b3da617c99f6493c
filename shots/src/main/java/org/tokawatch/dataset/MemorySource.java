package org.tokawatch.dataset;

import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.tokawatch.shot.Background;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;
import org.tokawatch.shot.ShotSource;

/** Shots that a program made. */
final class MemorySource implements ShotSource {
  private final String name;
  private final Map<ShotId, Shot> shots;
  private final Map<String, String> units;
  private final Background background;

  MemorySource(
      String name, Collection<Shot> shots, Map<String, String> units, Background background) {
    this.background = background;
    this.name = name;
    this.shots = shots.stream().collect(Collectors.toMap(Shot::id, shot -> shot));
    this.units = units;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Map<String, String> units() {
    return Collections.unmodifiableMap(units);
  }

  @Override
  public Map<ShotId, Label> labels() {
    return shots.values().stream().collect(Collectors.toMap(Shot::id, Shot::label));
  }

  @Override
  public Shot load(ShotId id) {
    return Objects.requireNonNull(shots.get(id), id::toString);
  }

  @Override
  public boolean hasStates() {
    return shots.values().stream().anyMatch(shot -> shot.states().times().length > 0);
  }

  @Override
  public Background background() {
    return background;
  }
}
