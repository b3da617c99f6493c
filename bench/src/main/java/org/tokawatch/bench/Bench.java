package org.tokawatch.bench;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.model.Model;
import org.tokawatch.predictor.Monitor;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.shot.ShotId;
import org.tokawatch.study.Families;
import org.tokawatch.train.Examples;
import org.tokawatch.train.Trainer;
import org.tokawatch.train.Training;
import org.tokawatch.train.boosting.Boosting;
import org.tokawatch.train.forest.Forest;
import org.tokawatch.train.svm.Svm;
import org.tokawatch.work.Workers;

/**
 * Times the peers' workloads, with their data, model sizes and group names. See {@code bench/run}.
 */
public final class Bench {
  private static final Svm SVM = new Svm(0.33, 0.1, 0, 10_000_000);
  private static final Forest FOREST = new Forest(200, 1000, 1, 0, 10_000_000);
  private static final Boosting BOOSTING =
      new Boosting(1000, 6, 64, 0.1, 20, 1, 1, 0, 255, false, 10_000_000);

  /** They take long, so they run only when they are named. */
  private static final Set<String> LONG = Set.of("evolve-skill", "soak");

  private final Workers workers = Workers.all();
  private final Shots shots;
  private final Examples rows;
  private final Map<String, Supplier<Model>> fits = new LinkedHashMap<>();

  private Bench(Path data) {
    shots = Shots.read(data);
    rows = Rows.of(shots);
    fits.put("svm", () -> SVM.fit(rows, workers));
    fits.put("forest", () -> FOREST.fit(rows, 0, workers));
    fits.put("boosting", () -> BOOSTING.fit(rows, 0, workers));
  }

  public static void main(String[] arguments) {
    List<String> groups = new ArrayList<>(List.of(arguments));
    int flag = groups.indexOf("--data");
    try {
      if (flag < 0 || flag + 1 == groups.size()) {
        throw new BadInputException("Usage: bench/run [GROUP...] --data FILE");
      }
      Bench bench = new Bench(Path.of(groups.remove(flag + 1)));
      groups.remove(flag);
      Map<String, Runnable> known = bench.groups();
      for (String group :
          groups.isEmpty()
              ? known.keySet().stream().filter(name -> !LONG.contains(name)).toList()
              : groups) {
        Optional.ofNullable(known.get(group))
            .orElseThrow(
                () ->
                    new BadInputException(
                        "There is no group '"
                            + group
                            + "'. Choose among: "
                            + Text.some(known.keySet())
                            + "."))
            .run();
      }
    } catch (BadInputException e) {
      System.err.println(e.getMessage());
      System.exit(2);
    }
  }

  private Map<String, Runnable> groups() {
    Map<String, Runnable> groups = new LinkedHashMap<>();
    fits.forEach(
        (name, fit) ->
            groups.put(name, () -> Stopwatch.report(name + "-fit", 0, 3, _ -> fit.get().width())));
    groups.put("nets", () -> Networks.steps(workers));
    groups.put("expressions", Searches::expressions);
    groups.put("generation", () -> Searches.generation(workers));
    groups.put("latency", this::latency);
    groups.put("evolve-skill", () -> Searches.skill(shots, workers));
    groups.put("soak", () -> Soak.run(shots));
    return groups;
  }

  private void latency() {
    Networks.latency(workers);
    int width = rows.width();
    float[][] samples = new float[rows.rows()][];
    Arrays.setAll(
        samples, row -> Arrays.copyOfRange(rows.features(), row * width, (row + 1) * width));
    fits.forEach(
        (name, fit) -> {
          Model.Runner runner = fit.get().runner();
          Stopwatch.report(
              name + "-latency", 30_000, 10_000, run -> runner.risk(samples[run % samples.length]));
        });
    for (Trainer trainer : Families.ALL) {
      wholeStep(Training.of(trainer).fit(shots));
    }
  }

  /** The default predictor's whole step, on the samples that it scores. */
  private void wholeStep(Predictor predictor) {
    List<float[]> armed = new ArrayList<>();
    Monitor monitor = predictor.monitor();
    for (ShotId id : shots.spread(200).ids()) {
      monitor.reset();
      shots
          .load(id)
          .rows(predictor.plan().sampling().names())
          .play(
              (time, sample) -> {
                monitor.step(time, sample);
                if (!Float.isNaN(monitor.score())) {
                  armed.add(sample.clone());
                }
              });
    }
    monitor.reset();
    double step = predictor.plan().sampling().step();
    Stopwatch.report(
        predictor.provenance().family() + "-monitor-step",
        30_000,
        10_000,
        run -> {
          monitor.step(run * step, armed.get(run % armed.size()));
          return monitor.score();
        });
  }
}
