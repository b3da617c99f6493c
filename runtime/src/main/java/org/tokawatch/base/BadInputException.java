package org.tokawatch.base;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/**
 * A problem that the user can put right. The message names the file, the place and the remedy, and
 * the command line shows it without a stack trace.
 */
public final class BadInputException extends RuntimeException {

  public BadInputException(String message) {
    super(message);
  }

  public BadInputException(String message, Throwable cause) {
    super(message, cause);
  }

  /** A file could not be used for the given purpose, such as "read" or "write". */
  public static BadInputException cannot(String verb, Path file, IOException cause) {
    String reason =
        switch (cause) {
          case NoSuchFileException _ -> "there is no such file or folder. Check the path";
          case AccessDeniedException _ -> "permission is denied. Check its permissions";
          case FileSystemException system when system.getReason() != null -> system.getReason();
          default -> String.valueOf(cause.getMessage());
        };
    return new BadInputException("Cannot " + verb + " " + file + ": " + reason + ".", cause);
  }

  /** Refuses a setting that is outside its range, showing the bad value. */
  public static void requireRange(String name, double value, double lowest, double highest) {
    if (!(value >= lowest && value <= highest)) {
      throw new BadInputException(
          "%s must be between %s and %s, but is %s."
              .formatted(name, Text.number(lowest), Text.number(highest), Text.number(value)));
    }
  }

  /** The same problem, with the place where it was found put in front. */
  public BadInputException at(Object place) {
    return new BadInputException(place + ": " + getMessage(), this);
  }
}
