package org.tokawatch.predictor;

/** What a {@link Monitor} says after a sample. */
public enum Status {
  /** There is no plasma yet, or none any more. */
  UNARMED,
  /** There is a plasma, and the score is below the threshold. */
  QUIET,
  /** The score has reached the threshold in this shot. It stays so until the monitor is reset. */
  ALARM,
  /** The plasma cannot be judged: the current is lost, or time jumped or went backwards. */
  FAULT
}
