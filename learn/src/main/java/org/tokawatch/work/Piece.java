package org.tokawatch.work;

import java.util.Iterator;
import java.util.List;

/** One fit with all that it needs, as a plain record: an item of a {@link Job} that runs itself. */
public interface Piece<R> {
  R run();

  /** The job of running each. */
  record Running<R>() implements Job<Piece<R>, R> {
    @Override
    public R run(Piece<R> piece) {
      return piece.run();
    }

    @Override
    public Load load() {
      return Load.FIT;
    }
  }

  /** The results in order: see {@link Spreader#spread}. */
  static <R> Iterator<R> spread(String task, List<? extends Piece<R>> pieces, Workers workers) {
    return workers.spread(task, List.<Piece<R>>copyOf(pieces), new Running<>());
  }
}
