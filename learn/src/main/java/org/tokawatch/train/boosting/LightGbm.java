package org.tokawatch.train.boosting;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.tokawatch.base.BadInputException;
import org.tokawatch.format.ScratchFile;
import org.tokawatch.train.Examples;

/**
 * Calls the C interface of the LightGBM build that LightGBM4j ships. That library's own binding
 * copies a matrix one number at a time, and unpacks to a fixed name in the shared temporary folder.
 */
final class LightGbm {
  private static final int FLOAT32 = 0;
  private static final Map<String, MethodHandle> FUNCTIONS = new ConcurrentHashMap<>();
  private static @Nullable SymbolLookup library;

  private LightGbm() {}

  /** Fits so many trees, and returns the model as text. */
  static String train(Examples examples, String parameters, int trees, Runnable treeDone) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment settings = arena.allocateFrom(parameters);
      MemorySegment out = arena.allocate(JAVA_LONG);
      try (Arena brief = Arena.ofConfined()) {
        MemorySegment matrix = brief.allocateFrom(JAVA_FLOAT, examples.features());
        call(
            "LGBM_DatasetCreateFromMat",
            matrix,
            FLOAT32,
            examples.rows(),
            examples.width(),
            1,
            settings,
            MemorySegment.NULL,
            out);
      }
      MemorySegment dataset = out.get(ADDRESS, 0);
      try {
        MemorySegment labels = arena.allocate(JAVA_FLOAT, examples.rows());
        for (int row = 0; row < examples.rows(); row++) {
          labels.setAtIndex(JAVA_FLOAT, row, examples.positive()[row] ? 1 : 0);
        }
        call(
            "LGBM_DatasetSetField",
            dataset,
            arena.allocateFrom("label"),
            labels,
            examples.rows(),
            FLOAT32);
        call(
            "LGBM_DatasetSetField",
            dataset,
            arena.allocateFrom("weight"),
            arena.allocateFrom(JAVA_FLOAT, examples.weights()),
            examples.rows(),
            FLOAT32);
        call("LGBM_BoosterCreate", dataset, settings, out);
        MemorySegment booster = out.get(ADDRESS, 0);
        try {
          for (int tree = 0; tree < trees; tree++) {
            call("LGBM_BoosterUpdateOneIter", booster, out);
            treeDone.run();
          }
          return text(booster, arena, 8192L * trees);
        } finally {
          call("LGBM_BoosterFree", booster);
        }
      } finally {
        call("LGBM_DatasetFree", dataset);
      }
    }
  }

  private static String text(MemorySegment booster, Arena arena, long room) {
    MemorySegment needed = arena.allocate(JAVA_LONG);
    MemorySegment text = arena.allocate(room);
    call("LGBM_BoosterSaveModelToString", booster, 0, -1, 0, room, needed, text);
    return needed.get(JAVA_LONG, 0) <= room
        ? text.getString(0)
        : text(booster, arena, needed.get(JAVA_LONG, 0));
  }

  /**
   * Calls a function whose parameters are ints, longs and pointers, and which returns 0 or fails.
   */
  private static void call(String name, Object... arguments) {
    MemoryLayout[] layouts =
        Arrays.stream(arguments)
            .map(
                argument ->
                    argument instanceof Integer
                        ? JAVA_INT
                        : argument instanceof Long ? JAVA_LONG : ADDRESS)
            .toArray(MemoryLayout[]::new);
    if ((int) invoke(library(), name, FunctionDescriptor.of(JAVA_INT, layouts), arguments) != 0) {
      MemorySegment message =
          (MemorySegment) invoke(library(), "LGBM_GetLastError", FunctionDescriptor.of(ADDRESS));
      throw new IllegalStateException("LightGBM failed: " + message.reinterpret(512).getString(0));
    }
  }

  private static Object invoke(
      SymbolLookup symbols, String name, FunctionDescriptor signature, Object... arguments) {
    MethodHandle function =
        FUNCTIONS.computeIfAbsent(
            name, _ -> Linker.nativeLinker().downcallHandle(symbols.findOrThrow(name), signature));
    try {
      return function.invokeWithArguments(arguments);
    } catch (Throwable e) {
      throw new IllegalStateException(name + " could not be called", e);
    }
  }

  private static synchronized SymbolLookup library() {
    if (library != null) {
      return library;
    }
    String os = System.getProperty("os.name");
    String name =
        os.startsWith("Mac")
            ? "osx/%s/lib_lightgbm.dylib"
            : os.startsWith("Windows") ? "windows/%s/lib_lightgbm.dll" : "linux/%s/lib_lightgbm.so";
    String resource =
        "/lightgbm4j/" + name.formatted(System.getProperty("os.arch").replace("amd64", "x86_64"));
    try (InputStream bytes = LightGbm.class.getResourceAsStream(resource)) {
      if (bytes == null) {
        throw new BadInputException(
            "There is no LightGBM build for this processor. Use --model forest.");
      }
      Path file = Files.createTempFile("tokawatch", resource.substring(resource.lastIndexOf('.')));
      file.toFile().deleteOnExit();
      try (OutputStream copy = Files.newOutputStream(file)) {
        bytes.transferTo(copy);
      }
      limitSpinning();
      library = SymbolLookup.libraryLookup(file, Arena.global());
      return library;
    } catch (IOException e) {
      throw new ScratchFile.Failure(e);
    } catch (IllegalArgumentException e) {
      throw new BadInputException(
          "Boosting could not load LightGBM, which needs the OpenMP library and a temporary folder that programs may run from."
              + " Install libgomp1 (Debian, Ubuntu), libgomp (RHEL) or libomp (Homebrew), or set TMPDIR; or use --model forest.",
          e);
    }
  }

  /**
   * By default an idle OpenMP thread spins for milliseconds, which makes a fit tens of times slower
   * when other work shares the cores. OpenMP reads this as it loads, and a user's own value stands.
   */
  private static void limitSpinning() {
    SymbolLookup system = Linker.nativeLinker().defaultLookup();
    if (system.find("setenv").isPresent()) {
      try (Arena arena = Arena.ofConfined()) {
        invoke(
            system,
            "setenv",
            FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS, JAVA_INT),
            arena.allocateFrom("GOMP_SPINCOUNT"),
            arena.allocateFrom("1000"),
            0);
      }
    }
  }
}
