package org.tokawatch.work;

import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.tokawatch.base.Seeds;
import org.tokawatch.dataset.Shots;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.Signal;

/** How a search knows its own log, and a cluster's worker that it has read the driver's data. */
public final class Digest {
  private Digest() {}

  /** A number that changes when the shots' times, values, units, labels or states do. */
  public static long of(Shots shots, Workers workers) {
    return workers.map("reading shots", shots.ids(), id -> of(shots.load(id))).stream()
        .reduce((long) shots.units().hashCode(), Seeds::mix);
  }

  private static long of(Shot shot) {
    long digest =
        Objects.hash(shot.id().toString(), shot.label().toString(), shot.states().names());
    digest = Seeds.mix(digest, Arrays.hashCode(shot.states().times()));
    for (Map.Entry<String, Signal> signal : new TreeMap<>(shot.signals()).entrySet()) {
      digest = Seeds.mix(digest, signal.getKey().hashCode());
      digest = Seeds.mix(digest, Arrays.hashCode(signal.getValue().times()));
      digest = Seeds.mix(digest, Arrays.hashCode(signal.getValue().values()));
    }
    return digest;
  }
}
