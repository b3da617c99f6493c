package org.tokawatch.layout;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;
import org.tokawatch.format.Heading;
import org.tokawatch.format.LabelColumns;
import org.tokawatch.format.ShotNames;
import org.tokawatch.format.TableSource;

/** FRNN's folders: {@code <machine>/<signal path>/<shot>.txt}, with shot lists beside them. */
final class FrnnLayout {
  private static final Set<String> MACHINES =
      Set.of("aug", "cmod", "d3d", "east", "jet", "kstar", "mast", "nstx", "tcv");

  private FrnnLayout() {}

  /** The signals' files under one path that was given as data, with its shot lists. */
  record Tree(List<Path> files, List<Path> lists, boolean onlyListed) {}

  /** The machine is named only where there are several. */
  static void read(List<Tree> trees, TableSource source) {
    Set<String> machines =
        trees.stream()
            .flatMap(tree -> tree.files.stream())
            .map(FrnnLayout::folderOf)
            .distinct()
            .map(FrnnLayout::machineOf)
            .collect(Collectors.toSet());
    trees.forEach(tree -> read(tree, machines, source));
  }

  private static void read(Tree tree, Set<String> machines, TableSource source) {
    List<Path> files = tree.files;
    List<Path> lists = tree.lists;
    if (files.isEmpty() && !lists.isEmpty()) {
      source.note(
          "Shot lists label only FRNN's files, so "
              + Text.some(lists)
              + " was not used. Give it to --labels.");
      return;
    }
    List<Path> folders = files.stream().map(FrnnLayout::folderOf).distinct().toList();
    boolean several = machines.size() > 1;
    Map<Path, Map<Long, Double>> listed =
        lists.stream()
            .collect(
                Collectors.toMap(list -> list, ShotList::read, (first, _) -> first, TreeMap::new));
    Map<Path, String> signals =
        folders.stream()
            .collect(Collectors.toMap(folder -> folder, folder -> signalOf(folder, folders)));
    for (Path file : files) {
      long shot = ShotNames.numberIn(String.valueOf(file.getFileName())).orElseThrow();
      String machine = several ? machineOf(folderOf(file)) : "";
      List<Double> times =
          listed.entrySet().stream()
              .filter(list -> !several || isFor(machine, list.getKey(), machines))
              .map(list -> list.getValue().get(shot))
              .filter(Objects::nonNull)
              .distinct()
              .toList();
      if (times.size() > 1) {
        throw new BadInputException(
            "The shot lists %s give shot %d different times. Keep one."
                .formatted(Text.some(lists), shot));
      }
      if (!times.isEmpty() || !tree.onlyListed) {
        ShotFacts facts =
            ShotFacts.NONE
                .with(Heading.SHOT, (double) shot)
                .with(Heading.MACHINE, ArrayTable.ArrayColumn.constant(Heading.MACHINE, machine));
        SignalTexts.read(
            file,
            Objects.requireNonNull(signals.get(folderOf(file))),
            times.isEmpty()
                ? facts
                : facts.with(
                    LabelColumns.DISRUPTION_TIME,
                    ArrayTable.ArrayColumn.constant(
                        LabelColumns.DISRUPTION_TIME + " [s]", times.getFirst())),
            source);
      }
    }
  }

  /** A list is for the machine in its name, or else that of its folder, or else for all. */
  private static boolean isFor(String machine, Path list, Set<String> machines) {
    String name = String.valueOf(list.getFileName()).toLowerCase(Locale.ROOT);
    List<String> named = MACHINES.stream().filter(name::contains).toList();
    String folder = machineOf(folderOf(list));
    return named.isEmpty()
        ? folder.isEmpty() || folder.equals(machine) || !machines.contains(folder)
        : named.equals(List.of(machine));
  }

  private static Path folderOf(Path file) {
    return Objects.requireNonNull(file.toAbsolutePath().normalize().getParent());
  }

  private static String machineOf(Path folder) {
    return StreamSupport.stream(folder.spliterator(), false)
        .map(part -> part.toString().toLowerCase(Locale.ROOT))
        .filter(MACHINES::contains)
        .reduce("", (_, last) -> last);
  }

  /** As much of the end of its path as tells it from the machine's other signals. */
  private static String signalOf(Path folder, List<Path> folders) {
    for (int first = folder.getNameCount() - 1; first >= 0; first--) {
      Path end = folder.subpath(first, folder.getNameCount());
      if (first == 0
          || folders.stream()
                  .filter(
                      other -> other.endsWith(end) && machineOf(other).equals(machineOf(folder)))
                  .count()
              == 1) {
        return end.toString().replace(File.separatorChar, '_');
      }
    }
    return "signal";
  }
}
