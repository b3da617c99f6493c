package org.tokawatch.study.elm;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Seeds;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.dataset.Split;
import org.tokawatch.dataset.StateLabelling;
import org.tokawatch.evaluation.StateJudge;
import org.tokawatch.evaluation.StateMatrix;
import org.tokawatch.evaluation.StateTrace;
import org.tokawatch.explain.Importance;
import org.tokawatch.model.OneVersusRest;
import org.tokawatch.predictor.Classifier;
import org.tokawatch.search.Search;
import org.tokawatch.search.Trial;
import org.tokawatch.search.TrialLog;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.States;
import org.tokawatch.simulation.RmpSimulator;
import org.tokawatch.study.AutoLabels;
import org.tokawatch.study.Objectives;
import org.tokawatch.study.StateEvaluation;
import org.tokawatch.study.StateEvaluations;
import org.tokawatch.study.StateMethod;
import org.tokawatch.study.StudySetup;
import org.tokawatch.train.Device;
import org.tokawatch.train.StateCensus;
import org.tokawatch.train.StateLesson;
import org.tokawatch.train.Training;
import org.tokawatch.train.TrainingSet;
import org.tokawatch.work.Workers;

/**
 * "Fusion Plasma Four-State Classification", of the Columbia Fusion Research Center: classifying,
 * auto-labelling and forecasting ELM states.
 */
public final class ElmStudy {
  private static final List<String> CONTROLS =
      List.of("i_coil_upper", "i_coil_lower", "p_nbi", "p_ech", "tritop", "tribot", "kappa", "gas");
  private static final List<Double> HORIZONS = List.of(0.0, 0.001, 0.01, 0.05, 0.1);
  private static final int FEWEST_SHOTS = 12;
  private static final double TEST_SHARE = 0.25;

  /** The paper's models, smaller so that the study takes minutes. */
  private static final Map<String, String> SIZES =
      Map.of(
          "forest.trees",
          "100",
          "forest.depth",
          "35",
          "forest.max_rows",
          "80000",
          "cnn-bilstm.window",
          "64",
          "cnn-bilstm.layers",
          "2",
          "cnn-bilstm.focus",
          "2",
          "cnn-bilstm.members",
          "1",
          "cnn-bilstm.batch",
          "128");

  private final StudySetup setup;
  private final Workers workers;
  private final Shots all;
  private final Shots shots;
  private final Split split;

  public ElmStudy(Shots all, StudySetup setup) {
    this.all = all;
    this.setup = setup;
    workers = setup.workers();
    shots = StateCensus.of(all, workers).shots().where(label -> !label.modelMade());
    if (shots.size() < FEWEST_SHOTS) {
      throw new BadInputException(
          "%s has %s whose states no model made, and this study takes %d. Label more shots."
              .formatted(all.name(), Text.count(shots.size(), "shot"), FEWEST_SHOTS));
    }
    method(
        "lstm",
        setup.common(),
        HORIZONS.getLast(),
        Map.of()); // refuses settings that the last part cannot take
    split = setup.randomSplit() ? shots.split(TEST_SHARE, setup.seed()) : shots.split(TEST_SHARE);
  }

  /** As many labelled shots as the paper has, and twice as many with no labels. */
  public static Shots simulated(long seed) {
    return RmpSimulator.shots(3 * 88, seed)
        .mapped(shot -> shot.id().number() % 3 == 0 ? shot : shot.with(States.NONE))
        .inMemory();
  }

  /** The user's settings come after the study's own, and may be for any of its models. */
  private StateMethod method(
      String name, Training common, double horizon, Map<String, String> own) {
    Map<String, String> settings = new LinkedHashMap<>(new TreeMap<>(own));
    settings.putAll(setup.settings());
    return StateMethod.configure(
            common,
            List.of(name, "forest", "cnn-bilstm", "boosting", "tcn", "lstm"),
            settings,
            horizon)
        .getFirst();
  }

  public ElmFindings run() {
    List<StateMethod> pair =
        Stream.of("forest", "cnn-bilstm")
            .map(name -> method(name, setup.common(), 0, SIZES))
            .toList();
    StateEvaluation byShot = StateEvaluations.compare(pair, shots, List.of(split));
    Classifier forest = byShot.classifiers().values().iterator().next().getFirst();
    Map<String, Map<String, double[]>> values = new LinkedHashMap<>();
    Stream.of("li", "n_e_ped", "n_e")
        .filter(shots.units()::containsKey)
        .limit(2)
        .forEach(name -> values.put(name, Portrait.values(shots, name)));
    values.values().removeIf(Map::isEmpty);

    // Neither the labeller nor its students see the test shots. Without unlabelled shots, most
    // training shots play that part.
    Shots unlabelled = all.without(shots);
    Shots known =
        unlabelled.size() >= FEWEST_SHOTS / 2
            ? split.train()
            : split.train().spread(split.train().size() / 3);
    Shots pool = all.without(known).without(split.test());
    Classifier labeller =
        method("boosting", setup.common(), 0, Map.of("offline", "true")).fit(known);
    Shots hidden = pool.mapped(shot -> shot.with(States.NONE));
    AutoLabels labels = AutoLabels.of(labeller, hidden, 0.7, workers);
    Map<String, Classifier> students = new LinkedHashMap<>(Map.of("the labeller", labeller));
    for (String name : List.of("tcn", "lstm")) {
      students.put(
          name + " student",
          method(name, setup.common(), 0, Map.of("members", "1"))
              .fit(StateLabelling.apply(hidden, labels.stays())));
    }

    List<String> controls = CONTROLS.stream().filter(forest.plan().signals()::contains).toList();
    return new ElmFindings(
        byShot,
        pair.stream().map(this::pointWise).toList(),
        selection(),
        importance(forest),
        Portrait.embedding(forest, shots, setup.seed(), workers),
        values,
        new ElmFindings.Grown(
            known.size(), labels.stays().size(), labels.rows(), labels.abstained()),
        StateEvaluations.test(students, split.test(), split.description(), workers),
        controls,
        HORIZONS.stream()
            .filter(_ -> !controls.isEmpty())
            .map(horizon -> forecast(controls, horizon))
            .toList());
  }

  /** Trains on three in four samples of every shot, and tests on their neighbours. */
  private ElmFindings.Leaky pointWise(StateMethod method) {
    Classifier classifier = method.fit(shots.mapped(shot -> withSome(shot, false)));
    List<String> classes = classifier.rule().classes();
    Shots some = shots.spread(split.test().size());
    StateMatrix matrix =
        StateMatrix.sum(
            classes.size(),
            workers
                .map(
                    "scoring samples",
                    some.ids(),
                    id -> {
                      Shot shot = withSome(some.load(id), true);
                      return new StateJudge(shot, classes, 0)
                          .judge(StateTrace.of(classifier, shot).states())
                          .confusion();
                    })
                .stream());
    return new ElmFindings.Leaky(method.name(), matrix.accuracy(), matrix.kappa());
  }

  private Shot withSome(Shot shot, boolean tested) {
    SplittableRandom random = Seeds.random(setup.seed(), shot.id().number());
    return shot.with(
        new States(
            shot.states().times(),
            shot.states().names().stream()
                .map(name -> (random.nextDouble() < TEST_SHARE) == tested ? name : "")
                .toList()));
  }

  /** With a small forest, validated on the latest of the training shots. */
  private List<Trial> selection() {
    Map<String, String> small =
        Map.of("forest.trees", "20", "forest.max_rows", "20000", "features", "compact");
    Search search =
        new Search(
            Objectives.kappa(
                settings ->
                    method(
                        "forest",
                        setup
                            .common()
                            .signals(settings.getOrDefault(Search.SIGNALS, "").split(",", -1)),
                        0,
                        small),
                split.train(),
                List.of(split.train().split(TEST_SHARE)),
                setup.workers()),
            1,
            10_000,
            TrialLog.none());
    search.forward(setup.common().usableSignals(split.train()));
    return List.copyOf(
        search.trials().stream()
            .collect(
                Collectors.toMap(
                    trial ->
                        trial.settings().getOrDefault(Search.SIGNALS, "").split(",", -1).length,
                    trial -> trial,
                    BinaryOperator.minBy(Trial.bestFirst()),
                    TreeMap::new))
            .values());
  }

  /** The mean over the classes that the test shots have. */
  private List<Importance> importance(Classifier forest) {
    List<String> classes = forest.rule().classes();
    List<String> tested = StateCensus.of(split.test(), workers).classes();
    TrainingSet unseen =
        TrainingSet.ofStates(
            forest.plan(),
            split.test(),
            new StateLesson(classes, 0),
            setup.seed(),
            Device.CPU,
            workers,
            _ -> {});
    Map<String, Double> shares =
        IntStream.range(0, classes.size())
            .filter(state -> tested.size() > 1 && tested.contains(classes.get(state)))
            .boxed()
            .flatMap(
                state ->
                    Importance.of(
                        forest.plan(),
                        ((OneVersusRest) forest.model()).members().get(state),
                        unseen.versusRest(state).examples(5000),
                        setup.seed(),
                        workers)
                        .stream())
            .filter(each -> Double.isFinite(each.share()))
            .collect(
                Collectors.groupingBy(
                    Importance::signal,
                    TreeMap::new,
                    Collectors.averagingDouble(Importance::share)));
    return shares.entrySet().stream()
        .map(each -> new Importance(each.getKey(), each.getValue()))
        .toList();
  }

  private StateEvaluation forecast(List<String> controls, double horizon) {
    return StateEvaluations.compare(
        List.of(
            method(
                "lstm",
                setup.common().signals(controls.toArray(String[]::new)),
                horizon,
                Map.of("members", "1"))),
        shots,
        List.of(split));
  }
}
