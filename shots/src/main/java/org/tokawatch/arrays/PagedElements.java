package org.tokawatch.arrays;

import java.util.function.IntFunction;

/**
 * The numbers of a long array, of which one page at a time is in memory. It is quick when they are
 * read in order, and is for one thread.
 */
final class PagedElements implements Elements {
  private final int pageLength;
  private final IntFunction<Elements> pageFrom;
  private Elements page = _ -> Double.NaN;
  private int start;

  /** The function reads the page that starts at an index. */
  PagedElements(int pageLength, IntFunction<Elements> pageFrom) {
    this.pageLength = pageLength;
    this.pageFrom = pageFrom;
    start = -pageLength;
  }

  @Override
  public double at(int index) {
    turnTo(index);
    return page.at(index - start);
  }

  @Override
  public void copy(int from, int count, float[] into, int to) {
    for (int done = 0, part; done < count; done += part) {
      turnTo(from + done);
      part = Math.min(count - done, start + pageLength - from - done);
      page.copy(from + done - start, part, into, to + done);
    }
  }

  private void turnTo(int index) {
    if (index < start || index - start >= pageLength) {
      page = pageFrom.apply(index - index % pageLength);
      start = index - index % pageLength;
    }
  }
}
