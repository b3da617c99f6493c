package org.tokawatch.base;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** Files that are built into the product. */
public final class Resources {
  private Resources() {}

  /** One that lies beside a class. */
  public static String text(Class<?> beside, String name) {
    try (InputStream bytes = Objects.requireNonNull(beside.getResourceAsStream(name), name)) {
      return new String(bytes.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new IllegalStateException(name + " is missing from the build", e);
    }
  }
}
