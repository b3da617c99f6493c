package org.tokawatch.base;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Looks into the folders of a user's data, and no further. */
public final class Folders {
  private Folders() {}

  /** Those that are not hidden, in order. */
  public static List<Path> entries(Path folder) {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .filter(entry -> !String.valueOf(entry.getFileName()).matches("(\\.|~\\$|__).*"))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw BadInputException.cannot("read", folder, e);
    }
  }

  /** Refuses a link that leads out of the folder that the user named. */
  public static void requireInside(Path entry, Path root) {
    try {
      if (Files.isSymbolicLink(entry) && !entry.toRealPath().startsWith(root.toRealPath())) {
        throw new BadInputException(
            "%s is a link out of %s, and is not followed. Name it as DATA itself, or copy it in."
                .formatted(entry, root));
      }
    } catch (IOException e) {
      throw BadInputException.cannot("read", entry, e);
    }
  }
}
