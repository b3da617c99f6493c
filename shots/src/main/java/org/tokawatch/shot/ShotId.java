package org.tokawatch.shot;

/**
 * Names a shot. One number on two machines is two shots.
 *
 * @param machine empty when the data does not say
 */
public record ShotId(String machine, long number) implements Comparable<ShotId> {
  /**
   * Shots are simulated when their machine's name starts with this, so every file keeps the fact.
   */
  public static final String SIMULATED = "simulated";

  public boolean simulated() {
    return machine.startsWith(SIMULATED);
  }

  @Override
  public int compareTo(ShotId other) {
    int byMachine = machine.compareTo(other.machine);
    return byMachine != 0 ? byMachine : Long.compare(number, other.number);
  }

  @Override
  public String toString() {
    return machine.isEmpty() ? Long.toString(number) : machine + " " + number;
  }
}
