package org.tokawatch.layout;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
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

  /** Is told of a file that cannot be read. If it returns, the other files are still read. */
  @FunctionalInterface
  public interface Unreadable {
    Unreadable REFUSE =
        (_, problem) -> {
          throw problem;
        };

    void found(Path file, BadInputException problem);
  }

  public static TableSource read(List<Path> paths, ReadingRules rules, Unreadable unreadable) {
    TableSource source = new TableSource(Text.some(paths), rules);
    List<String> strays = new ArrayList<>();
    FrnnLayout.read(
        paths.stream().map(path -> read(path, source, strays, unreadable)).toList(), source);
    String stray =
        "no 'time' column or no rows: "
            + Text.some(strays)
            + ". If time has another name, put that under [rename] in a data set file.";
    if (source.labels().isEmpty()) {
      throw new BadInputException(
          "There are no shots in "
              + source.name()
              + (strays.isEmpty() ? ". Give " + KNOWN + "." : ", as its tables have " + stray));
    }
    if (!strays.isEmpty()) {
      source.note("Passed over, as they have " + stray);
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
    try {
      return TableFormat.of(file).isPresent()
          && !isWorkbook(file)
          && !isBareSignal(file)
          && TableSource.isLabelsOrOurs(file, rules);
    } catch (BadInputException _) {
      return false; // reading it in earnest will say what is wrong
    }
  }

  private static boolean isWorkbook(Path file) {
    return TableFormat.of(file).orElse(TableFormat.CSV) == TableFormat.EXCEL;
  }

  /** A CSV file with no header, in a shot's folder. */
  private static boolean isBareSignal(Path file) {
    return ShotNames.ofFolder(file).isPresent()
        && TableFormat.of(file).orElse(TableFormat.PARQUET) == TableFormat.CSV
        && LabelFile.opening(file).matches("(?s)\\W*\\d[^a-df-z]*\\R.*");
  }

  /**
   * It leaves FRNN's files to be read with those of the other paths, and adds the tables with no
   * samples to the strays.
   */
  private static FrnnLayout.Tree read(
      Path path, TableSource source, List<String> strays, Unreadable unreadable) {
    if (Files.isRegularFile(path) && ShotList.hasLabels(path)) {
      Path folder = Objects.requireNonNull(path.toAbsolutePath().getParent());
      return new FrnnLayout.Tree(
          filesIn(folder, source.rules()).stream().filter(Layouts::isFrnnSignal).toList(),
          List.of(path),
          true);
    }
    List<Path> signals = new ArrayList<>();
    List<Path> lists = new ArrayList<>();
    List<Path> files = filesIn(path, source.rules());
    Set<Path> collections = foldersOfShots(files);
    ReadingRules amongTexts =
        source
            .rules()
            .among(files.stream().filter(Layouts::isText).map(Layouts::stem).distinct().toList());
    for (Path file : files) {
      Optional<Long> folder =
          ShotNames.ofFolder(file)
              .filter(_ -> !collections.contains(file.getParent()) && !isNamedAsAList(file));
      try {
        if (ArrayFiles.isOne(file)) {
          ArrayLayout.read(file, source);
        } else if (isFrnnSignal(file)) {
          signals.add(file);
        } else if (folder.isPresent() && (isText(file) || isBareSignal(file))) {
          SignalTexts.read(
              file,
              (ShotNames.isChannel(file) ? "channel_" : "") + stem(file),
              ShotFacts.NONE.namedBy(folder),
              source,
              amongTexts);
        } else if (!isText(file)) {
          readTables(file, file.equals(path), source, strays);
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
      } catch (BadInputException e) {
        unreadable.found(file, e);
      }
    }
    return new FrnnLayout.Tree(signals, lists, false);
  }

  /**
   * The folders that have other shots within them, so that a number in their name is a year or a
   * campaign.
   */
  private static Set<Path> foldersOfShots(List<Path> files) {
    Set<Path> folders = new HashSet<>();
    for (Path file : files) {
      Optional<Long> shot = ShotNames.of(file).filter(number -> number >= 100);
      for (Path above = file.getParent();
          above != null && shot.isPresent();
          above = above.getParent()) {
        if (ShotNames.numberIn(String.valueOf(above.getFileName()))
            .filter(
                outer ->
                    !outer.equals(shot.get())
                        && Long.toString(outer).length() <= shot.get().toString().length())
            .isPresent()) {
          folders.add(above);
        }
      }
    }
    return folders;
  }

  private static boolean isNamedAsAList(Path file) {
    return stem(file).matches("(?i).*(shot|list|label).*") && ShotList.hasLabels(file);
  }

  private static boolean isFrnnSignal(Path file) {
    return isText(file)
        && ShotNames.numberIn(String.valueOf(file.getFileName())).isPresent()
        && !ShotNames.isChannel(file);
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

  /**
   * A file or sheet with no samples joins the strays. That is an error in a file that was asked for
   * by name.
   */
  private static void readTables(
      Path file, boolean asked, TableSource source, List<String> strays) {
    List<String> untimed = new ArrayList<>();
    Optional<Long> named = ShotNames.of(file);
    Map<String, TableReader> sheets =
        isWorkbook(file) && !LabelFile.opening(file).isEmpty()
            ? Workbooks.sheets(file, source.rules().naming(Heading.TIME), untimed::add)
            : Map.of();
    sheets.forEach(
        (name, sheet) ->
            source.add(
                file + ", sheet " + name,
                sheet,
                ShotNames.numberIn(name)
                    .filter(_ -> named.filter(outer -> ShotNames.isChannel(name, outer)).isEmpty())
                    .or(() -> named)));
    if (sheets.isEmpty()
        && (asked || (!isWorkbook(file) && TableSource.hasSamples(file, source.rules())))) {
      source.add(file.toString(), TableReader.open(file, Heading.TIME, source.rules()), named);
    } else if (sheets.isEmpty()) {
      strays.add(file.toString());
    } else {
      untimed.forEach(name -> strays.add("sheet " + name + " of " + file));
    }
  }
}
