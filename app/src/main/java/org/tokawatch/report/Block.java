package org.tokawatch.report;

/** A part of a report. The template tells the kinds apart by these methods. */
sealed interface Block permits Table, Chart, Prose, Links, ShotBrowser {
  default boolean isTable() {
    return this instanceof Table;
  }

  default boolean isProse() {
    return this instanceof Prose;
  }

  default boolean isChart() {
    return this instanceof Chart;
  }

  default boolean isLinks() {
    return this instanceof Links;
  }

  default boolean isBrowser() {
    return this instanceof ShotBrowser;
  }
}
