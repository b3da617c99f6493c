package org.tokawatch.layout;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.tokawatch.arrays.ArrayFiles;
import org.tokawatch.arrays.ReadLimits;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Folders;
import org.tokawatch.base.Text;
import org.tokawatch.format.Heading;
import org.tokawatch.format.LabelFile;
import org.tokawatch.format.ReadingRules;
import org.tokawatch.format.ShotNames;
import org.tokawatch.format.TableFormat;
import org.tokawatch.format.TableReader;
import org.tokawatch.format.TableSource;
import org.tokawatch.format.Workbooks;

/** Tells from paths how shots are laid out, and reads them. */
public final class Layouts {
  private static final Set<String> TEXTS = Set.of("txt", "dat", "asc");

  /** What is said to a user whose data is in no known layout. */
  public static final String KNOWN =
      "tables (CSV, Parquet, Excel), arrays (NetCDF, HDF5, Zarr, MATLAB, NumPy), folders of those or of signals in text, or a data set file";

  private Layouts() {}

  public static TableSource read(List<Path> paths, ReadingRules rules) {
    TableSource source = new TableSource(Text.some(paths), rules);
    paths.forEach(path -> read(path, source));
    if (source.labels().isEmpty()) {
      throw new BadInputException(
          "There are no shots in " + source.name() + ". Give " + KNOWN + ".");
    }
    return source;
  }

  /** The files, and Zarr stores, that would be read for a path. */
  public static List<Path> filesIn(Path path, ReadingRules rules) {
    return Files.isDirectory(path)
        ? found(path, path, 0, new ReadLimits(0))
            .filter(file -> !isLabelsOrOurs(file, rules))
            .toList()
        : List.of(path);
  }

  private static Stream<Path> found(Path path, Path root, int depth, ReadLimits limits) {
    boolean known = ArrayFiles.isOne(path) || TableFormat.of(path).isPresent() || isText(path);
    if (!known && !Files.isDirectory(path)) {
      return Stream.empty();
    }
    Folders.requireInside(path, root);
    try {
      limits.enter(depth);
    } catch (BadInputException e) {
      throw e.at(root);
    }
    if (depth > 0 && Files.isSymbolicLink(path) && Files.isDirectory(path)) {
      return Stream.empty();
    } // it is read where it is
    return known && (ArrayFiles.isOne(path) || Files.isRegularFile(path))
        ? Stream.of(path)
        : Files.isDirectory(path)
            ? Folders.entries(path).stream().flatMap(entry -> found(entry, root, depth + 1, limits))
            : Stream.empty();
  }

  private static boolean isText(Path file) {
    return TEXTS.contains(Text.extension(file));
  }

  private static boolean isLabelsOrOurs(Path file, ReadingRules rules) {
    return TableFormat.of(file).isPresent()
        && !isBareSignal(file)
        && !TableSource.holdsShots(file, rules);
  }

  /** A CSV file with no header, in a shot's folder. */
  private static boolean isBareSignal(Path file) {
    return ShotNames.ofFolder(file).isPresent()
        && TableFormat.of(file).orElse(TableFormat.PARQUET) == TableFormat.CSV
        && LabelFile.opening(file).matches("(?s)\\W*\\d[^a-df-z]*\\R.*");
  }

  private static void read(Path path, TableSource source) {
    if (Files.isRegularFile(path) && ShotList.hasLabels(path)) {
      Path folder = Objects.requireNonNull(path.toAbsolutePath().getParent());
      FrnnLayout.read(
          filesIn(folder, source.rules()).stream().filter(Layouts::isFrnnSignal).toList(),
          List.of(path),
          true,
          source);
      return;
    }
    List<Path> signals = new ArrayList<>();
    List<Path> lists = new ArrayList<>();
    for (Path file : filesIn(path, source.rules())) {
      Optional<Long> folder = ShotNames.ofFolder(file);
      if (ArrayFiles.isOne(file)) {
        ArrayLayout.read(file, source);
      } else if (isFrnnSignal(file)) {
        signals.add(file);
      } else if (folder.isPresent() && (isText(file) || isBareSignal(file))) {
        SignalTexts.read(file, stem(file), ShotFacts.NONE.with(Heading.SHOT, folder.get()), source);
      } else if (!isText(file)) {
        readTables(file, source);
      } else if (file.equals(path)) {
        readTextTable(file, source);
      } else if (ShotList.hasLabels(file)) {
        lists.add(file);
      } else {
        source.passOver(
            List.of(String.valueOf(file.getFileName())).stream()
                .filter(name -> !name.matches("(?i)(licen[cs]e|readme).*"))
                .toList());
      }
    }
    FrnnLayout.read(signals, lists, false, source);
  }

  private static boolean isFrnnSignal(Path file) {
    return isText(file) && ShotNames.numberIn(String.valueOf(file.getFileName())).isPresent();
  }

  private static String stem(Path file) {
    return String.valueOf(file.getFileName()).replaceFirst("\\.\\w+$", "");
  }

  /** A text that is named by itself has one of CSV's separators, or else spaces. */
  private static void readTextTable(Path file, TableSource source) {
    if (TableReader.find(file, source.rules().naming(Heading.TIME))
        .map(
            table -> {
              source.add(file.toString(), table, Optional.empty());
              return false;
            })
        .orElse(true)) {
      SignalTexts.read(file, stem(file), ShotFacts.NONE, source);
    }
  }

  private static void readTables(Path file, TableSource source) {
    Optional<Long> named =
        ShotNames.numberIn(String.valueOf(file.getFileName())).or(() -> ShotNames.ofFolder(file));
    Map<String, TableReader> sheets =
        TableFormat.of(file).orElse(TableFormat.CSV) == TableFormat.EXCEL
            ? Workbooks.sheets(file, source.rules().naming(Heading.TIME))
            : Map.of();
    sheets.forEach(
        (name, sheet) ->
            source.add(file + ", sheet " + name, sheet, ShotNames.numberIn(name).or(() -> named)));
    if (sheets.isEmpty()) {
      source.add(file.toString(), TableReader.open(file, Heading.TIME, source.rules()), named);
    }
  }
}
