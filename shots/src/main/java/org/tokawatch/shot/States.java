package org.tokawatch.shot;

import java.util.List;

/**
 * A class name for each sample of a shot.
 *
 * @param names empty where a sample has no label
 */
public record States(double[] times, List<String> names) {
  public static final States NONE = new States(new double[0], List.of());
}
