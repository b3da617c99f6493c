package org.tokawatch.dataset;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.stream.Stream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.format.Heading;
import org.tokawatch.format.ReadingRules;
import org.tokawatch.format.TableSource;
import org.tokawatch.layout.DataSetFile;
import org.tokawatch.layout.Layouts;
import org.tokawatch.layout.ShotList;
import org.tokawatch.shot.ShotRange;

/**
 * Opens whatever is given as data: files and folders in the known layouts, or a {@link
 * DataSetFile}.
 */
public final class DataSet {

  /** Takes a doubt about the data for an error. */
  public static final Consumer<String> REFUSE =
      doubt -> {
        throw new BadInputException(doubt);
      };

  private final Path file;
  private final DataSetFile says;
  private final ReadingRules rules;

  private DataSet(Path file, DataSetFile says) {
    this.file = file;
    this.says = says;
    rules = says.rules();
  }

  /** A doubt about the unit of time is passed on, and need not stop the reading. */
  public static Shots read(List<Path> paths, Consumer<String> doubts) {
    return read(paths, doubts, Layouts.Unreadable.REFUSE);
  }

  /** The same, and a file that cannot be read need not stop it either. */
  public static Shots read(
      List<Path> paths, Consumer<String> doubts, Layouts.Unreadable unreadable) {
    if (paths.stream().noneMatch(DataSetFile::isOne)) {
      return read(paths, ReadingRules.NONE, doubts, unreadable);
    }
    if (paths.size() > 1) {
      throw new BadInputException(
          "A data set file stands alone as DATA. List the other data under its 'paths'.");
    }
    DataSetFile says = DataSetFile.read(paths.getFirst());
    try {
      return new DataSet(paths.getFirst(), says).shots(doubts, unreadable);
    } catch (BadInputException e) {
      throw e.at(paths.getFirst());
    }
  }

  private static Shots read(
      List<Path> paths,
      ReadingRules rules,
      Consumer<String> doubts,
      Layouts.Unreadable unreadable) {
    TableSource source = Layouts.read(paths, rules, unreadable);
    source.doubtAboutTime().ifPresentOrElse(doubts, source::requireLabelsWithinRecords);
    return Shots.from(source);
  }

  /** Everything that would be read for a path. */
  public static List<Path> filesIn(Path path) {
    if (!DataSetFile.isOne(path)) {
      return Layouts.filesIn(path, ReadingRules.NONE);
    }
    DataSet set = new DataSet(path, DataSetFile.read(path));
    return Stream.of(
            Stream.of(path),
            set.says.paths().stream()
                .flatMap(each -> Layouts.filesIn(set.resolve(each), set.rules).stream()),
            Stream.concat(Stream.of(set.says.labels()), set.says.shots().stream())
                .map(set::resolve))
        .flatMap(files -> files)
        .toList();
  }

  private Path resolve(String path) {
    try {
      return file.resolveSibling(path);
    } catch (InvalidPathException e) {
      throw new BadInputException("'" + path + "' is not a path. Correct it.", e);
    }
  }

  private Shots shots(Consumer<String> doubts, Layouts.Unreadable unreadable) {
    Shots shots =
        read(says.paths().stream().map(this::resolve).toList(), rules, doubts, unreadable);
    Declarations declarations = new Declarations(says);
    for (String name :
        Stream.concat(says.rename().keySet().stream(), says.units().keySet().stream()).toList()) {
      if (!Heading.isKey(rules.heading(name).name())) {
        declarations.signal(name, shots);
      }
    }
    if (!says.shots().isEmpty()) {
      LongPredicate listed =
          says.shots().stream().map(this::listed).reduce(LongPredicate::or).orElseThrow();
      shots = shots.keep(id -> listed.test(id.number()));
      if (shots.size() == 0) {
        throw new BadInputException("None of its 'shots' is in the data. Check the numbers.");
      }
    }
    if (!says.labels().isEmpty()) {
      shots =
          says.labels().equalsIgnoreCase(Labelling.DETECT)
              ? Labelling.detect(shots)
              : Labelling.fromFile(shots, resolve(says.labels()));
    }
    return declarations.applyTo(shots);
  }

  private LongPredicate listed(String item) {
    return ShotRange.parse(item)
        .<LongPredicate>map(range -> range::contains)
        .orElseGet(() -> ShotList.read(resolve(item))::containsKey);
  }
}
