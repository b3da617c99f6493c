package org.tokawatch.workbench;

import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Decimals;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Labelling;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.Compatibility;
import org.tokawatch.format.ShotLabels;
import org.tokawatch.format.StateLabelFile;
import org.tokawatch.predictor.Classifier;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.predictor.Stored;
import org.tokawatch.shot.Catalogue;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.ShotId;
import org.tokawatch.train.StateCensus;

/** All that the page can ask for or do, with no word of HTTP. */
final class Desk implements AutoCloseable {
  /**
   * What does not change while the workbench runs.
   *
   * @param source of the labels that are made in the page
   * @param threshold NaN unless there is a predictor of disruptions
   * @param predicted how many of the classes, from the first, are the predictor's
   */
  record Session(
      String identity,
      String name,
      String labels,
      Setup.Commands train,
      String source,
      boolean simulated,
      List<Column> signals,
      @Nullable String predictor,
      double threshold,
      int predicted,
      List<String> notes) {}

  record Column(String name, String unit, String meaning) {}

  /**
   * What has changed in the list, and how far the work in the background is.
   *
   * @param task empty once that work is done
   * @param problem with the label file; empty for none
   * @param notice of labels that another program wrote over; empty for none
   */
  record News(
      long count,
      List<Roster.Row> rows,
      List<String> classes,
      List<Surveyor.Remark> findings,
      String task,
      String problem,
      String notice) {}

  /** A shot's labels as they are on the disk. */
  record Saved(String revision, Sheet sheet, Roster.Row row) {}

  record Opened(double first, double last, double step, Saved saved) {}

  /** What the quench detector and the predictor make of a shot, which may take a while. */
  record Hints(double quench, String quenchSource, @Nullable Suggestion suggestion) {}

  private final Setup setup;
  private final Shots shots;
  private final String source;
  private final LabelStore store;
  private final Shelf shelf;
  private final Roster roster;
  private final Surveyor surveyor;
  private final String identity;

  /** Only ever added to, so that none changes its key under the user's fingers. */
  private final CopyOnWriteArrayList<String> classes = new CopyOnWriteArrayList<>();

  private final List<String> notes;

  private volatile String unwritable = "";

  Desk(Setup setup) {
    this.setup = setup;
    shots = setup.shots();
    source = "labelled by " + setup.author() + " in the workbench";
    notes = new CopyOnWriteArrayList<>(shots.notes());
    setup.predictor().ifPresent(stored -> Compatibility.check(stored, Shelf.readable(shots, 20)));
    store = new LabelStore(setup.labels(), shots);
    shelf = new Shelf(shots, setup.predictor());
    roster = new Roster(shots, store, setup.unreadable());
    surveyor = new Surveyor(setup, store, shelf, roster, classes::addAllAbsent);
    identity =
        UUID.nameUUIDFromBytes(
                (setup.labels().toAbsolutePath().normalize() + " " + shots.ids())
                    .getBytes(StandardCharsets.UTF_8))
            .toString();
    if (!store.listed().isEmpty() && Collections.disjoint(store.listed(), shots.ids())) {
      notes.add(setup.labels() + " has none of these shots yet. Its labels of others are kept.");
    }
    if (setup.predictor().orElse(null) instanceof Classifier classifier) {
      classes.addAll(classifier.rule().classes());
    }
    classes.addAllAbsent(
        store.listed().stream()
            .flatMap(id -> store.of(id).labels().stays().stream())
            .map(StateLabelFile.Stay::state)
            .filter(name -> !name.isEmpty())
            .distinct()
            .sorted()
            .toList());
    try {
      store.create();
      if (setup.detect()) {
        detect();
      }
    } catch (LabelStore.NotSaved e) {
      unwritable =
          e.getMessage() + " Until then nothing is saved; --labels FILE names another place.";
    }
  }

  private void detect() {
    store.add(
        Labelling.detect(Shelf.readable(shots, shots.size()))
            .keep(id -> !shots.label(id).known())
            .where(Label::known)
            .labels());
    int labelled = shots.where(Label::known).size();
    if (labelled > 0) {
      notes.add(
          "The data labels %s, and here --labels detect replaces no label. In the page, Q takes the detected quench."
              .formatted(Text.count(labelled, "shot")));
    }
  }

  /** What the user should know before starting. */
  List<String> notes() {
    return Stream.concat(notes.stream(), Stream.of(unwritable))
        .filter(note -> !note.isEmpty())
        .toList();
  }

  void startSurvey(int threads) {
    surveyor.start(threads);
  }

  /**
   * The same whenever these shots are opened with this label file. The page names shots by their
   * places in the list, so one that outlives its workbench must not edit another's.
   */
  String identity() {
    return identity;
  }

  Session session() {
    return new Session(
        identity,
        shots.name(),
        setup.labels().toString(),
        setup.train(),
        source,
        shots.simulated(),
        shots.units().entrySet().stream()
            .map(
                signal ->
                    new Column(
                        signal.getKey(),
                        signal.getValue(),
                        Catalogue.find(signal.getKey()).map(Catalogue.Entry::meaning).orElse("")))
            .toList(),
        setup.predictor().map(Stored::summary).orElse(null),
        setup.predictor().orElse(null) instanceof Predictor predictor
            ? Decimals.widened(predictor.alarm().threshold())
            : Double.NaN,
        setup.predictor().orElse(null) instanceof Classifier classifier
            ? classifier.rule().classes().size()
            : 0,
        notes);
  }

  News news(long since) {
    String problem = unwritable;
    try {
      store.refresh();
    } catch (BadInputException e) {
      problem = Server.message(e);
    }
    String doing = surveyor.task(); // read first, so that no row of finished work is left unsent
    Roster.Changes changes = roster.since(since);
    return new News(
        changes.count(),
        changes.rows(),
        classes,
        surveyor.findings(),
        doing,
        problem,
        store.notice());
  }

  Opened open(int key) {
    OpenShot shot = shelf.open(roster.id(key));
    return new Opened(
        shot.timeline().first(), shot.timeline().last(), shot.timeline().step(), saved(key));
  }

  Hints hints(int key) {
    OpenShot shot = shot(key);
    Label quench = shot.quench().orElse(Label.NONE);
    return new Hints(quench.time(), quench.source(), shot.suggestion().orElse(null));
  }

  Saved saved(int key) {
    return saved(key, store.of(roster.id(key)));
  }

  private Saved saved(int key, LabelStore.Kept kept) {
    ShotId id = roster.id(key);
    List<Interval> intervals = shelf.open(id).timeline().intervals(kept.labels().stays());
    classes.addAllAbsent(Interval.states(intervals));
    return new Saved(
        kept.revision(), Sheet.of(kept.labels(), shots.label(id), intervals), roster.row(key));
  }

  Saved save(int key, String revision, Sheet sheet) {
    ShotId id = roster.id(key);
    OpenShot shot = shelf.open(id);
    ShotLabels labels =
        sheet.toFile(store.of(id).labels(), shots.label(id), shot.timeline(), source);
    LabelStore.Kept kept = store.save(id, revision, labels);
    unwritable = "";
    if (shot.isScored()) {
      surveyor.survey(id, shot);
    } else {
      Thread.startVirtualThread(() -> surveyor.survey(id, shot));
    }
    return saved(key, kept);
  }

  /** Adds a class, unless training would take it for a slip of the pen. */
  synchronized String addClass(String typed) {
    String name = Sheet.className(typed);
    classes.forEach(other -> StateCensus.requireDistinct(List.of(name, other), "Classes"));
    classes.addIfAbsent(name);
    return name;
  }

  OpenShot shot(int key) {
    return shelf.open(roster.id(key));
  }

  @Override
  public void close() {
    surveyor.close();
  }
}
