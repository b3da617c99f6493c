package org.tokawatch.dataset;

import java.util.Map;
import java.util.function.UnaryOperator;
import org.tokawatch.shot.Background;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;
import org.tokawatch.shot.ShotSource;

/** Another source's shots, changed as they are loaded. */
record MappedSource(
    ShotSource source,
    UnaryOperator<Shot> change,
    Map<String, String> units,
    boolean hasStates,
    Background background)
    implements ShotSource {
  @Override
  public String name() {
    return source.name();
  }

  @Override
  public Map<ShotId, Label> labels() {
    return source.labels();
  }

  @Override
  public Shot load(ShotId id) {
    return change.apply(source.load(id));
  }
}
