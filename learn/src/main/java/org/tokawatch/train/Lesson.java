package org.tokawatch.train;

import java.util.function.DoubleToIntFunction;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.shot.Shot;

/** What a model is taught at each tick. */
public interface Lesson {
  /** The class of a tick that is not taught. */
  int SKIPPED = -1;

  int classes();

  /** The class at each time in a shot. Where there are two, 1 is the positive one. */
  DoubleToIntFunction of(Shot shot);

  /**
   * Whether the positive class is a rare event that is judged shot by shot, so that rows are
   * sampled and weighted for that.
   */
  default boolean isRareEvent() {
    return false;
  }

  /**
   * The same without the ticks at which an alarm would be too late, and with the positive ones
   * reaching so many times as far into the window.
   */
  default Lesson inTime(WarningWindow window, double stretch) {
    return this;
  }

  /** One class, as the positive one, against all the others. */
  record Versus(Lesson all, int positive) implements Lesson {
    @Override
    public int classes() {
      return 2;
    }

    @Override
    public DoubleToIntFunction of(Shot shot) {
      DoubleToIntFunction classAt = all.of(shot);
      return time -> {
        int taught = classAt.applyAsInt(time);
        return taught == SKIPPED ? SKIPPED : taught == positive ? 1 : 0;
      };
    }
  }
}
