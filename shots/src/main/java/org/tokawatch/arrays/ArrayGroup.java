package org.tokawatch.arrays;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A level of a file of arrays, whatever its format.
 *
 * @param unread the names of members that cannot be signals, such as links and pickled objects
 */
public record ArrayGroup(
    String name, List<NamedArray> arrays, List<ArrayGroup> groups, List<String> unread) {
  static ArrayGroup named(String name) {
    return new ArrayGroup(name, new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
  }

  /** A level's attributes count as arrays of one element. */
  void addAttributes(Map<String, String> attributes) {
    attributes.forEach(
        (key, value) -> arrays.add(NamedArray.scalar(key, Elements.texts(_ -> value))));
  }
}
