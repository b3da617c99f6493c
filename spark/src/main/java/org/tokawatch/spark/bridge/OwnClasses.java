package org.tokawatch.spark.bridge;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * Loads Tokawatch and its libraries apart from Spark's, which has other versions of Jackson, Guava,
 * zstd, SLF4J, Parquet and Hadoop's classes. Only Spark itself, Scala and this package are seen
 * from both sides, so this package uses nothing else of ours.
 */
public final class OwnClasses extends URLClassLoader {
  private static final List<String> SHARED =
      List.of("org.apache.spark.", "scala.", OwnClasses.class.getPackageName() + ".");
  private static final String PACKAGE = "package/";

  static {
    registerAsParallelCapable();
  }

  private static @Nullable OwnClasses loader;

  private OwnClasses(URL[] jars) {
    super("tokawatch", jars, getPlatformClassLoader());
  }

  /** The jar that holds this module and the default package. */
  public static Path jar() {
    try {
      return Path.of(OwnClasses.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  static synchronized Class<?> named(String name) throws ClassNotFoundException {
    if (loader == null) {
      try {
        List<URL> jars = new ArrayList<>(List.of(jar().toUri().toURL()));
        // The launcher has the package at hand, perhaps with other optional modules.
        String given = System.getProperty("tokawatch.classes");
        for (Path path : given == null ? List.of(unpack()) : expand(given)) {
          jars.add(path.toUri().toURL());
        }
        loader = new OwnClasses(jars.toArray(URL[]::new));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return loader.loadClass(name);
  }

  private static List<Path> expand(String classPath) throws IOException {
    List<Path> jars = new ArrayList<>();
    for (String entry : classPath.split(File.pathSeparator, -1)) {
      if (entry.endsWith("*")) {
        try (Stream<Path> all = Files.list(Path.of(entry.substring(0, entry.length() - 1)))) {
          jars.addAll(all.sorted().toList());
        }
      } else {
        jars.add(Path.of(entry));
      }
    }
    return jars;
  }

  /** Returns the main jar, whose manifest names the others. */
  private static Path unpack() throws IOException {
    Path folder = Files.createTempDirectory("tokawatch-spark");
    folder.toFile().deleteOnExit();
    Files.createDirectory(folder.resolve("lib")).toFile().deleteOnExit();
    try (ZipFile zip = new ZipFile(jar().toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        if (entry.getName().startsWith(PACKAGE) && !entry.isDirectory()) {
          Path file = folder.resolve(entry.getName().substring(PACKAGE.length()));
          file.toFile().deleteOnExit();
          Files.copy(zip.getInputStream(entry), file);
        }
      }
    }
    return folder.resolve("tokawatch.jar");
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    return SHARED.stream().anyMatch(name::startsWith)
        ? OwnClasses.class.getClassLoader().loadClass(name)
        : super.loadClass(name, resolve);
  }
}
