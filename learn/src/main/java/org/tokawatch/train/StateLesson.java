package org.tokawatch.train;

import java.util.List;
import java.util.function.DoubleToIntFunction;
import org.tokawatch.shot.Shot;

/** The state that a shot is labelled with, so many seconds after each tick. */
public record StateLesson(List<String> names, double horizon) implements Lesson {
  @Override
  public int classes() {
    return names.size();
  }

  @Override
  public DoubleToIntFunction of(Shot shot) {
    return shot.states().indexer(names, horizon);
  }
}
