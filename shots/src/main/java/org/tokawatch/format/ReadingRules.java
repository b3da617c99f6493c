package org.tokawatch.format;

import java.util.Map;
import java.util.function.Predicate;
import org.tokawatch.shot.Unit;

/**
 * What a data set file says about its files.
 *
 * @param machine of the shots whose files name none
 * @param renames canonical names, by the plain form of those in the files
 * @param units in place of any that the files state, by either name
 */
public record ReadingRules(String machine, Map<String, String> renames, Map<String, Unit> units) {
  public static final ReadingRules NONE = new ReadingRules("", Map.of(), Map.of());

  public Heading heading(String header) {
    return Heading.parse(header, this);
  }

  /** Tells whether a header stands for this column. */
  public Predicate<String> naming(String name) {
    return header -> heading(header).name().equals(name);
  }
}
