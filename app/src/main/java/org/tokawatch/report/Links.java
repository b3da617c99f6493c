package org.tokawatch.report;

import java.util.List;

/**
 * A row of links to other places in the page.
 *
 * @param anchor the name by which links lead here
 */
record Links(String anchor, List<Link> links) implements Block {
  /** Leads to the row whose anchor is the target. */
  record Link(String text, String target) {}
}
