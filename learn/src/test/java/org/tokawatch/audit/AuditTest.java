package org.tokawatch.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.base.Decimals;
import org.tokawatch.dataset.Shots;
import org.tokawatch.dataset.Split;
import org.tokawatch.evaluation.Scorecard;
import org.tokawatch.predictor.Availability;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;
import org.tokawatch.shot.Signal;
import org.tokawatch.simulation.Machine;
import org.tokawatch.simulation.Simulator;
import org.tokawatch.train.Timing;
import org.tokawatch.train.Training;
import org.tokawatch.train.boosting.Boosting;
import org.tokawatch.train.threshold.Threshold;
import org.tokawatch.work.Workers;

/** The traps of real data, each with what must come of it. */
class AuditTest {
  private static final WarningWindow WINDOW = WarningWindow.ofMillis(10, 100);
  private static final Shots CLEAN =
      Simulator.shots(Machine.MEDIUM, 120, 4)
          .mapped(shot -> shot.withSignals((_, signal) -> signal.every(2)))
          .inMemory();

  private static List<Finding> findings(Shots shots) {
    return Audit.of(shots, WINDOW, Workers.all()).findings();
  }

  private static List<Finding.Kind> kinds(Shots shots) {
    return findings(shots).stream().map(Finding::kind).toList();
  }

  /** Noise in three signals. Every other shot disrupts, and its record ends there. */
  private static Shots noise(boolean faster, boolean vanishing) {
    SplittableRandom random = new SplittableRandom(5);
    return Shots.of(
        "simulated noise",
        IntStream.range(0, 240)
            .mapToObj(
                number -> {
                  double end = 0.02 * random.nextInt(30, 100);
                  boolean disrupts = number % 2 == 0;
                  double[] times =
                      DoubleStream.iterate(
                              0,
                              time -> time <= end + 1e-9,
                              time ->
                                  Decimals.tidied(
                                      time
                                          + (disrupts && faster && end - time < 0.101
                                              ? 0.001
                                              : 0.02)))
                          .toArray();
                  Map<String, Signal> signals = new TreeMap<>();
                  for (String name : List.of("a", "b", "c")) {
                    float[] values = new float[times.length];
                    IntStream.range(0, times.length)
                        .forEach(
                            row ->
                                values[row] =
                                    disrupts && vanishing && end - times[row] < 0.09
                                        ? Float.NaN
                                        : (float) random.nextGaussian());
                    signals.put(name, new Signal(times, values));
                  }
                  return new Shot(
                      new ShotId("simulated", number),
                      disrupts ? Label.disruptive(end, "", "a rule") : Label.safe("a rule"),
                      signals);
                })
            .toList());
  }

  private static Optional<Signal> steadyNoise(Shot shot) {
    SplittableRandom random = new SplittableRandom(shot.id().number());
    float[] values = new float[shot.times().length];
    IntStream.range(0, values.length).forEach(row -> values[row] = (float) random.nextGaussian());
    return Optional.of(new Signal(shot.times(), values));
  }

  private static double onTime(Training training, Shots shots) {
    Split split = shots.split(0.4);
    return Scorecard.of(training.warning(WINDOW).fit(split.train()), split.test(), WINDOW)
        .onTime()
        .value();
  }

  @ParameterizedTest
  @EnumSource(Machine.class)
  void cleanSimulatedShotsHaveNoFindings(Machine machine) {
    Shots shots = Simulator.shots(machine, machine == Machine.LARGE ? 60 : 300, 0);
    assertThat(Audit.of(shots, Timing.of(shots, Workers.all()).window(), Workers.all()).findings())
        .isEmpty();
  }

  @Test
  void fasterSamplingBeforeDisruptionsIsNamedAndGivesNoSkillUnlessAskedFor() {
    Shots shots = noise(true, false);
    assertThat(kinds(shots)).containsExactly(Finding.Kind.SAMPLING_LEAK, Finding.Kind.RECORD_END);
    assertThat(onTime(Training.of(Boosting.defaults()), shots)).isLessThan(0.1);
    assertThat(onTime(Training.of(Boosting.defaults()).step(0.002), shots)).isGreaterThan(0.5);
  }

  @Test
  void signalsThatVanishBeforeDisruptionsAreNamedAndGiveNoSkillUnlessAskedFor() {
    Shots shots = noise(false, true);

    assertThat(kinds(shots))
        .containsExactly(Finding.Kind.MISSINGNESS_LEAK, Finding.Kind.RECORD_END);
    assertThat(onTime(Training.of(Boosting.defaults()), shots)).isLessThan(0.1);
    assertThat(
            onTime(
                Training.of(Boosting.defaults()),
                shots
                    .with("d", "", AuditTest::steadyNoise)
                    .available(
                        new Availability(Map.of(), Map.of("a", true, "b", true, "c", true)))))
        .isGreaterThan(0.5);
  }

  @Test
  void eachPlantedFlawIsFoundInItsShots() {
    ShotId safe = CLEAN.where(Label::isSafe).ids().getFirst();
    ShotId disruptive = CLEAN.where(Label::isDisruptive).ids().getFirst();
    Function<Shots, Finding> only =
        shots -> {
          List<Finding> found = findings(shots);
          assertThat(found).hasSize(1);
          return found.getFirst();
        };
    BiFunction<String, BiFunction<Shot, Signal, Signal>, Shots> changed =
        (signal, change) ->
            CLEAN.mapped(
                shot ->
                    shot.withSignals(
                        (name, values) ->
                            name.equals(signal) ? change.apply(shot, values) : values));
    assertThat(only.apply(changed.apply("ip", (_, ip) -> ip.map(value -> value / 1e6))))
        .extracting(Finding::kind, Finding::signals)
        .containsExactly(Finding.Kind.SUSPECT_UNITS, List.of("ip"));
    assertThat(only.apply(changed.apply("z_cur", (_, z) -> z.map(_ -> 0))).kind())
        .isEqualTo(Finding.Kind.CONSTANT_SIGNAL);
    assertThat(
            only.apply(
                changed.apply(
                    "beta_p",
                    (shot, beta) ->
                        beta.map(
                            value ->
                                shot.id().equals(safe) && value == beta.present().values()[100]
                                    ? 1e6
                                    : value))))
        .extracting(Finding::kind, Finding::affected)
        .containsExactly(Finding.Kind.OUTLIERS, List.of(safe));
    assertThat(
            only.apply(
                    CLEAN.with(
                        "flag",
                        "",
                        shot ->
                            shot.signal("ip")
                                .map(ip -> ip.map(_ -> shot.label().isSafe() ? 0 : 1))))
                .kind())
        .isEqualTo(Finding.Kind.LABEL_LEAK);
    assertThat(
            only.apply(
                CLEAN.relabelled(
                    id -> id.equals(disruptive) ? Label.safe("a slip") : CLEAN.label(id))))
        .extracting(Finding::kind, Finding::affected)
        .containsExactly(Finding.Kind.LABEL_DISAGREES, List.of(disruptive));
    ShotId other = CLEAN.where(Label::isSafe).ids().getLast();
    assertThat(
            only.apply(
                    CLEAN.mapped(
                        shot ->
                            shot.id().equals(other)
                                ? new Shot(other, shot.label(), CLEAN.load(safe).signals())
                                : shot))
                .affected())
        .containsExactly(safe, other);
    assertThat(
            only.apply(
                    changed.apply(
                        "ip",
                        (shot, ip) -> ip.map(value -> shot.label().isSafe() ? value : 1.6 * value)))
                .evidence())
        .startsWith("The class follows the current");
  }

  @Test
  void aClassThatFollowsTheCampaignIsFoundAndCanBeSplitBy() {
    Shots shots =
        CLEAN.relabelled(
            id -> {
              Label label = CLEAN.label(id);
              return new Label(
                  label.kind(),
                  label.time(),
                  "",
                  false,
                  Double.NaN,
                  "a rule",
                  label.isDisruptive() == (id.number() % 10 > 0) ? "C30" : "C28");
            });
    assertThat(kinds(shots)).containsExactly(Finding.Kind.CONFOUNDED);
    assertThat(Split.byCampaign(shots))
        .hasSize(2)
        .allSatisfy(
            split ->
                assertThat(split.train().campaigns().keySet())
                    .doesNotContainAnyElementsOf(split.test().campaigns().keySet()));
  }

  @Test
  void disruptionsThatBunchInTimeGiveAClockSkill() {
    Shots shots = noise(false, false).where(Label::isDisruptive);
    assertThat(kinds(shots)).doesNotContain(Finding.Kind.CLOCK_SKILL);
    assertThat(
            kinds(
                shots.relabelled(id -> Label.disruptive(0.5 + id.number() / 4000.0, "", "a rule"))))
        .contains(Finding.Kind.CLOCK_SKILL);
  }

  @Test
  void aDeclaredDelayIsAppliedInTrainingAndAgainToShotsThatDeclareNone() {
    Split split = CLEAN.split(0.3);
    Availability declared =
        new Availability(Map.of("n_equal_1_mode", 0.04), Map.of("li", false, "ip", true));
    Training training = Training.of(Boosting.defaults()).warning(WINDOW);
    Predictor late = training.fit(split.train().available(declared));
    assertThat(late.plan().sampling().names()).doesNotContain("li");
    assertThat(late.provenance().notes())
        .anySatisfy(
            note ->
                assertThat(note)
                    .startsWith("Not declared real-time: a_minor")
                    .doesNotContain(" ip,"));
    assertThat(Scorecard.of(late, split.test(), WINDOW))
        .isEqualTo(Scorecard.of(late, split.test().available(declared), WINDOW))
        .isNotEqualTo(
            Scorecard.of(
                late,
                split.test().available(new Availability(Map.of("n_equal_1_mode", 0.0), Map.of())),
                WINDOW));
  }

  @Test
  void oneHugeOutlierLeavesTheScalingAlone() {
    Training training = Training.of(Threshold.defaults()).signals("dwmhd_dt").warning(WINDOW);
    Shots spoilt =
        CLEAN.mapped(
            shot ->
                shot.withSignals(
                    (name, signal) ->
                        name.equals("dwmhd_dt") && shot.id().number() % 40 == 0
                            ? signal.map(
                                value -> value == signal.values()[signal.size() / 2] ? 1e25 : value)
                            : signal));
    assertThat(training.prepare(spoilt).plan().scaling().spreads()[0])
        .isCloseTo(training.prepare(CLEAN).plan().scaling().spreads()[0], withinPercentage(2));
  }

  @Test
  void ofTwoCopiesTheLabelledOneIsKept() {
    Shot shot = CLEAN.load(CLEAN.ids().getLast());
    Shots shots =
        Shots.of(
            "copies", List.of(new Shot(CLEAN.ids().getFirst(), Label.NONE, shot.signals()), shot));
    assertThat(Audit.of(shots, WINDOW, Workers.all()).distinct(shots).ids())
        .containsExactly(shot.id());
  }

  @Test
  void onlyADeclaredConstantMayNeverChange() {
    Shots shots =
        CLEAN
            .spread(10)
            .withConstant("bt", 2)
            .with("dead", "", shot -> shot.signal("ip").map(ip -> ip.map(_ -> 0)))
            .available(new Availability(Map.of(), Map.of("bt", true, "dead", true)));
    assertThat(findings(shots))
        .filteredOn(finding -> finding.kind() == Finding.Kind.CONSTANT_SIGNAL)
        .flatExtracting(Finding::signals)
        .containsExactly("dead");
  }

  @Test
  void aLeakBeforeRareDisruptionsIsClosedHoweverManyShotsThereAre() {
    Shots few = noise(false, false);
    Shots shots =
        Shots.of(
            "rare disruptions",
            IntStream.range(0, 2000)
                .mapToObj(
                    number -> {
                      boolean disrupts = number % 100 == 1;
                      Shot like = few.load(few.ids().get(number % 120 * 2 + (disrupts ? 0 : 1)));
                      Map<String, Signal> signals = new TreeMap<>(like.signals());
                      if (disrupts) {
                        signals.remove("c");
                      }
                      return new Shot(new ShotId("", number), like.label(), signals);
                    })
                .toList());
    assertThat(Training.of(Boosting.defaults()).usableSignals(shots)).containsExactly("a", "b");
  }

  @Test
  void onlyTheSignalsThatTheUserNamesAreLetThrough() {
    Shots shots = CLEAN.spread(20).available(new Availability(Map.of(), Map.of("li", false)));
    Training training = Training.of(Boosting.defaults());
    assertThat(training.signals("portable").usableSignals(shots))
        .contains("q95")
        .doesNotContain("li");
    assertThat(training.signals("portable", "li").usableSignals(shots)).contains("li");
    Training preset = training.signals("li", "q95");
    assertThat(
            preset
                .with(preset.options().with(options -> options.vouchedFor = Optional.of(List.of())))
                .usableSignals(shots))
        .containsExactly("q95");
  }

  @Test
  void aSignalInTwoUnitsIsFound() {
    Shots shots =
        CLEAN.mapped(
            shot ->
                shot.withSignals(
                    (name, signal) ->
                        name.equals("p_rad") && shot.label().isDisruptive()
                            ? signal.map(value -> value / 1e3)
                            : signal));
    assertThat(findings(shots))
        .singleElement()
        .extracting(Finding::kind, Finding::signals)
        .containsExactly(Finding.Kind.SUSPECT_UNITS, List.of("p_rad"));
  }

  @Test
  void aSignalThatIsFilledInBeforeDisruptionsIsNamedAndGivesNoSkillUnlessAskedFor() {
    Shots shots =
        noise(false, true)
            .mapped(
                shot ->
                    shot.withSignals(
                        (_, signal) -> signal.map(value -> Double.isNaN(value) ? -9 : value)))
            .with("d", "", AuditTest::steadyNoise);
    assertThat(findings(shots).getFirst())
        .extracting(Finding::kind, Finding::signals)
        .containsExactly(Finding.Kind.LABEL_LEAK, List.of("a", "b", "c"));
    assertThat(onTime(Training.of(Boosting.defaults()), shots)).isLessThan(0.1);
    assertThat(
            onTime(
                Training.of(Boosting.defaults()),
                shots.available(new Availability(Map.of(), Map.of("a", true)))))
        .isGreaterThan(0.5);
  }
}
