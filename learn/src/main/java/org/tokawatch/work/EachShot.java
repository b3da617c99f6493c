package org.tokawatch.work;

import org.tokawatch.dataset.Shots;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;

/** Loads each shot where the work on it is done, so that only its name need be sent there. */
record EachShot<R>(Shots shots, Job<Shot, R> work) implements Job<ShotId, R> {
  @Override
  public R run(ShotId id) {
    return work.run(shots.load(id));
  }

  @Override
  public Load load() {
    return work.load();
  }
}
