package org.tokawatch.shot;

import java.util.Map;

/** Where shots come from: files, a simulator or memory. Several threads may load at once. */
public interface ShotSource {

  /** What to call it in messages and reports. */
  String name();

  /** Each signal that any shot has, with its unit, in the order of the data. */
  Map<String, String> units();

  /** Each shot, with its label. */
  Map<ShotId, Label> labels();

  Shot load(ShotId id);

  /** Whether any sample has a state. */
  default boolean hasStates() {
    return false;
  }

  default Background background() {
    return Background.NONE;
  }
}
