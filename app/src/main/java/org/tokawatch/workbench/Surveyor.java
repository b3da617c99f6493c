package org.tokawatch.workbench;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.tokawatch.audit.Finding;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.ShotId;
import org.tokawatch.work.Workers;

/** Fills in the list from the background: each shot's states and scores, and then the audit. */
final class Surveyor implements AutoCloseable {
  /** A finding of the audit. A general one concerns all the shots. */
  record Remark(String kind, String text, boolean general) {}

  private final Setup setup;
  private final Shots shots;
  private final LabelStore store;
  private final Shelf shelf;
  private final Roster roster;
  private final Consumer<List<String>> onClasses;
  private final ExecutorService background =
      Executors.newSingleThreadExecutor(
          Thread.ofPlatform().daemon().name("workbench-survey").factory());
  private volatile List<Remark> findings = List.of();
  private volatile String task = "reading the shots";

  Surveyor(
      Setup setup, LabelStore store, Shelf shelf, Roster roster, Consumer<List<String>> onClasses) {
    this.setup = setup;
    this.store = store;
    this.shelf = shelf;
    this.roster = roster;
    this.onClasses = onClasses;
    shots = setup.shots();
    store.onOthersEdits(id -> background.execute(() -> survey(id)));
  }

  List<Remark> findings() {
    return findings;
  }

  /** How far it is; empty once it has finished. */
  String task() {
    return task;
  }

  /** Goes through every shot in the background, and then audits them. */
  void start(int threads) {
    background.execute(
        () -> {
          AtomicInteger done = new AtomicInteger();
          Workers.of(threads)
              .forEach(
                  shots.size(),
                  key -> {
                    if (!background.isShutdown()) {
                      survey(shots.ids().get(key));
                      task =
                          (setup.predictor().isPresent() ? "scoring " : "reading ")
                              + 100L * done.incrementAndGet() / shots.size()
                              + "%";
                    }
                  });
          if (!background.isShutdown()) {
            audit();
          }
        });
  }

  private void audit() {
    task = "auditing";
    try {
      List<Finding> found =
          setup.audit().apply(shots.keep(roster::isReadable).relabelled(this::label));
      findings =
          found.stream()
              .map(
                  each ->
                      new Remark(
                          Text.words(each.kind()),
                          each.evidence() + " " + each.remedy(),
                          each.affected().isEmpty()))
              .toList();
      roster.found(found);
    } catch (RuntimeException e) {
      findings = List.of(new Remark("no audit", Server.message(e), true));
    }
    task = "";
  }

  private Label label(ShotId id) {
    return store.of(id).labels().over(shots.label(id));
  }

  private void survey(ShotId id) {
    try {
      survey(id, shelf.load(id));
    } catch (RuntimeException e) {
      roster.saw(id, store.of(id).revision(), Roster.Seen.failing(Server.message(e)));
    }
  }

  void survey(ShotId id, OpenShot shot) {
    LabelStore.Kept kept = store.of(id);
    List<Interval> intervals = shot.timeline().intervals(kept.labels().stays());
    List<String> states = Interval.states(intervals);
    onClasses.accept(states);
    Optional<Suggestion> suggestion = shot.suggestion();
    roster.saw(
        id,
        kept.revision(),
        new Roster.Seen(
            states,
            intervals.stream().anyMatch(each -> each.source().contains(Label.MODEL_MADE)),
            suggestion.map(Suggestion::uncertainty).orElse(Double.NaN),
            suggestion.map(each -> each.disagreement(label(id), intervals)).orElse(Double.NaN),
            ""));
  }

  @Override
  public void close() {
    store.onOthersEdits(_ -> {});
    background.shutdown();
  }
}
