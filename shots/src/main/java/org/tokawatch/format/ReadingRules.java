package org.tokawatch.format;

import java.util.Collection;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.tokawatch.shot.Catalogue;
import org.tokawatch.shot.Unit;

/**
 * What a data set file says about its files.
 *
 * @param machine of the shots whose files name none
 * @param renames canonical names, by the plain form of those in the files
 * @param units in place of any that the files state, by either name
 * @param taken known signals that are there under their very names
 */
public record ReadingRules(
    String machine, Map<String, String> renames, Map<String, Unit> units, Set<String> taken) {
  public static final ReadingRules NONE = new ReadingRules("", Map.of(), Map.of());

  public ReadingRules(String machine, Map<String, String> renames, Map<String, Unit> units) {
    this(machine, renames, units, Set.of());
  }

  /**
   * The rules among these headers. Of two that mean one signal, that with its very name is it, and
   * the other keeps its own.
   */
  public ReadingRules among(Collection<String> headers) {
    Set<String> more = new HashSet<>(taken);
    for (String header : headers) {
      String own = Catalogue.plain(header.replaceFirst("\\s*[\\[(].*", ""));
      if (Catalogue.find(own).isPresent()
          && Catalogue.canonical(own).equals(own)
          && heading(header).name().equals(own)) {
        more.add(own);
      }
    }
    return new ReadingRules(machine, renames, units, more);
  }

  public Heading heading(String header) {
    return Heading.parse(header, this);
  }

  /** Tells whether a header stands for this column. */
  public Predicate<String> naming(String name) {
    return header -> heading(header).name().equals(name);
  }
}
