package org.tokawatch.dataset;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.stream.Stream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Durations;
import org.tokawatch.base.Text;
import org.tokawatch.feature.Derived;
import org.tokawatch.feature.Expression;
import org.tokawatch.format.Heading;
import org.tokawatch.format.ReadingRules;
import org.tokawatch.format.TableSource;
import org.tokawatch.layout.DataSetFile;
import org.tokawatch.layout.Layouts;
import org.tokawatch.layout.ShotList;
import org.tokawatch.predictor.Availability;
import org.tokawatch.shot.Catalogue;
import org.tokawatch.shot.Clocks;
import org.tokawatch.shot.ShotRange;
import org.tokawatch.shot.Signal;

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

  public static Shots read(List<Path> paths) {
    return read(paths, REFUSE);
  }

  /** The same, but a doubt about the unit of time is passed on, and need not stop it. */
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
    for (String name :
        Stream.concat(says.rename().keySet().stream(), says.units().keySet().stream()).toList()) {
      if (!Heading.isKey(rules.heading(name).name())) {
        signal(name, shots);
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
    Map<String, Double> delays = new HashMap<>();
    Map<String, Boolean> realTime = new HashMap<>();
    for (Map.Entry<String, Double> constant : says.geometry().entrySet()) {
      String name = Catalogue.canonical(constant.getKey());
      shots = shots.withConstant(name, constant.getValue());
      realTime.put(name, true);
    }
    for (Map.Entry<String, String> formula : says.derived().entrySet()) {
      shots =
          derive(
              shots,
              new Derived(
                  Catalogue.canonical(formula.getKey()),
                  formula.getValue().toLowerCase(Locale.ROOT)));
    }
    Shots all = shots;
    says.delays().forEach((name, delay) -> delays.put(signal(name, all), Durations.parse(delay)));
    says.realTime().forEach((name, live) -> realTime.put(signal(name, all), live));
    says.derived()
        .forEach(
            (name, formula) -> {
              List<String> needs = new Derived(name, formula.toLowerCase(Locale.ROOT)).needs();
              needs.stream()
                  .filter(delays::containsKey)
                  .map(delays::get)
                  .max(Double::compare)
                  .ifPresent(slowest -> delays.putIfAbsent(Catalogue.canonical(name), slowest));
              List<Boolean> declared =
                  needs.stream().map(realTime::get).filter(Objects::nonNull).toList();
              if (declared.contains(false) || declared.size() == needs.size()) {
                realTime.putIfAbsent(Catalogue.canonical(name), !declared.contains(false));
              }
            });
    return shots.available(new Availability(delays, realTime));
  }

  private String signal(String name, Shots shots) {
    String canonical = rules.heading(name).name();
    if (!shots.units().containsKey(canonical)) {
      throw new BadInputException(
          "The data has no signal '%s'. It has: %s."
              .formatted(name, Text.some(shots.units().keySet())));
    }
    return canonical;
  }

  private LongPredicate listed(String item) {
    return ShotRange.parse(item)
        .<LongPredicate>map(range -> range::contains)
        .orElseGet(() -> ShotList.read(resolve(item))::containsKey);
  }

  /** It has a value whenever one of its inputs has a new one, and the others a recent one. */
  private static Shots derive(Shots shots, Derived derived) {
    Expression.parse(derived.formula(), List.copyOf(shots.units().keySet()));
    List<String> needs = derived.needs();
    Expression expression = Expression.parse(derived.formula(), needs);
    return shots.with(
        derived.name(),
        Catalogue.unitOf(derived.name()),
        shot -> {
          List<Signal> inputs =
              needs.stream()
                  .flatMap(name -> shot.signal(name).stream())
                  .map(Signal::present)
                  .toList();
          double[] times =
              inputs.isEmpty()
                  ? shot.times()
                  : inputs.stream().map(Signal::times).reduce(Clocks::union).orElseThrow();
          List<float[]> held =
              inputs.stream().map(input -> input.heldAt(times, 3.5 * input.interval())).toList();
          float[] values = new float[times.length];
          float[] row = new float[needs.size()];
          for (int at = 0; at < values.length && inputs.size() == needs.size(); at++) {
            for (int i = 0; i < row.length; i++) {
              row[i] = held.get(i)[at];
            }
            float value = (float) expression.evaluate(row);
            values[at] = Float.isFinite(value) ? value : Float.NaN;
          }
          return Optional.of(new Signal(times, values)).filter(_ -> inputs.size() == needs.size());
        });
  }
}
