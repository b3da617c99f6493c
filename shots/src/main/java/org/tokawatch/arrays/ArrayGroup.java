package org.tokawatch.arrays;

import java.util.ArrayList;
import java.util.List;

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
}
