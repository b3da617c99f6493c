package org.tokawatch.study;

import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.tokawatch.dataset.Shots;
import org.tokawatch.dataset.Split;
import org.tokawatch.evaluation.Scorer;
import org.tokawatch.evaluation.Sweep;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.predictor.Provenance;
import org.tokawatch.search.Axis;
import org.tokawatch.search.Trial;
import org.tokawatch.train.Training;
import org.tokawatch.work.Piece;
import org.tokawatch.work.Workers;

/** What a search over settings maximises, on folds that are split by shot. */
public final class Objectives {
  private static final String NETWORK =
      " learning_rate=0.001..0.02 dropout=0,0.1,0.2,0.4 jitter=0,0.1,0.2,0.5";

  private static final Map<String, String> AXES =
      Map.ofEntries(
          Map.entry("mlp", "hidden=16,32,64 layers=1,2,3" + NETWORK),
          Map.entry(
              "boosting",
              "leaves=3..48 learning_rate=0.01..0.2 min_leaf=10..640 feature_share=0.05..0.8 l2=1..400"),
          Map.entry("forest", "depth=4..32 min_leaf=1..256 feature_share=0.02..0.5"),
          Map.entry("svm", "c=0.03..10 gamma=0.003..0.3 balance=0,0.5,1"),
          Map.entry("tiered-svm", "c=0.03..10 gamma=0.003..0.3 second_c=0.01,0.1,1"),
          Map.entry("apodis", "c=0.1..30 gamma=0.003..0.3 models=1,2,3,4"),
          Map.entry("lstm", "hidden=16,32,64 layers=1,2" + NETWORK),
          Map.entry("transformer", "hidden=32,64 layers=1,2,3 window=8..128" + NETWORK),
          Map.entry("tcn", "hidden=16,32,64 blocks=2,3,4,5,6" + NETWORK),
          Map.entry("cnn-bilstm", "hidden=16,32 window=8,16,32,64" + NETWORK),
          Map.entry("threshold", "features=values,compact,rich"));

  private Objectives() {}

  /** The settings that are searched when the user names none. */
  public static List<Axis> usualAxes(String family) {
    return Axis.parseAll(Objects.requireNonNull(AXES.get(Families.named(family).family())));
  }

  /** The on-time rate at the best threshold within the budget, with the AUC to break ties. */
  public static Trial.Objective onTime(
      Function<Map<String, String>, Training> configure, List<Split> folds, Workers workers) {
    return new Spread(
        settings -> {
          Training training = configure.apply(settings);
          return folds.stream().<Piece<Double>>map(fold -> new OnTime(training, fold)).toList();
        },
        workers);
  }

  private record OnTime(Training training, Split fold) implements Piece<Double> {
    @Override
    public Double run() {
      // Every threshold is swept, so none need be chosen.
      Predictor predictor =
          training
              .with(training.options().with(options -> options.threshold = OptionalDouble.of(1)))
              .fit(fold.train());
      Provenance.Goal goal = predictor.provenance().goal();
      Sweep sweep = Scorer.of(predictor).sweep(fold.test(), goal.window(), training.workers());
      return sweep.best(goal.falseAlarms()).onTime() / (double) sweep.disruptions()
          + (Double.isNaN(sweep.auc()) ? 0 : sweep.auc() / 1000);
    }
  }

  /** Cohen's kappa. */
  public static Trial.Objective kappa(
      Function<Map<String, String>, StateMethod> configure,
      Shots shots,
      List<Split> folds,
      Workers workers) {
    return new Spread(
        settings -> {
          StateMethod method = configure.apply(settings);
          return folds.stream().<Piece<Double>>map(fold -> new Kappa(method, shots, fold)).toList();
        },
        workers);
  }

  private record Kappa(StateMethod method, Shots shots, Split fold) implements Piece<Double> {
    @Override
    public Double run() {
      return StateEvaluations.compare(List.of(method), shots, List.of(fold))
          .entries()
          .getFirst()
          .card()
          .matrix()
          .kappa();
    }
  }

  /** Makes a piece of work for each fold of a trial here, and has the workers run them. */
  private record Spread(Function<Map<String, String>, List<Piece<Double>>> pieces, Workers workers)
      implements Trial.Objective {
    @Override
    public double score(Map<String, String> settings, int fold) {
      return pieces.apply(settings).get(fold).run();
    }

    @Override
    public Iterator<Double> scores(List<Map<String, String>> settings, int folds) {
      return Piece.spread(
          "search",
          settings.stream().flatMap(each -> pieces.apply(each).stream().limit(folds)).toList(),
          workers);
    }
  }
}
