package org.tokawatch.train.auto;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tokawatch.alarm.AlarmRule;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.evaluation.Trace;
import org.tokawatch.shot.Label;
import org.tokawatch.simulation.Machine;
import org.tokawatch.simulation.Simulator;
import org.tokawatch.study.Families;
import org.tokawatch.train.Chooser;
import org.tokawatch.train.Settings;
import org.tokawatch.train.Training;
import org.tokawatch.train.TrainingSet;
import org.tokawatch.train.threshold.Threshold;

/** The choice among made-up auditions, each of which is sure of the disruptions that it knows. */
class JuryTest {
  private static final WarningWindow WINDOW = WarningWindow.ofMillis(2, 20);
  private static final TrainingSet SET =
      Training.of(Threshold.defaults())
          .warning(WINDOW)
          .step(0.001)
          .signals("ip")
          .prepare(Simulator.shots(Machine.SHORT_PULSE, 150, 1).inMemory());
  private static final long ALLOWED = Operations.allowedIn(0.001);

  private static Audition<Trace> knowing(Member member, long operations, IntPredicate known) {
    List<Trace> risks =
        IntStream.range(0, SET.shots().size())
            .mapToObj(
                shot -> {
                  Label label = SET.shots().label(SET.shots().ids().get(shot));
                  double time = label.isDisruptive() ? label.end() - 0.01 : 0;
                  float risk = label.isDisruptive() && known.test(shot) ? 0.9f : 0.1f;
                  return new Trace(new double[] {time}, new float[] {risk}, false);
                })
            .toList();
    return new Audition<>(new Committee.Seat(member, List.of()), risks, operations);
  }

  private static Chooser.Choice decide(IntPredicate rule, long svmCost, IntPredicate... trio) {
    return new Jury<>(new OnTime(SET, _ -> new AlarmRule(0, 1, 0, 2), 4))
        .decide(
            List.of(
                knowing(Member.RULE, 1, rule),
                knowing(Member.TRIO.get(0), 2000, trio[0]),
                knowing(Member.TRIO.get(1), svmCost, trio[1]),
                knowing(Member.TRIO.get(2), 1000, trio[2])));
  }

  private static String chosen(Chooser.Choice choice) {
    return ((Committee) choice.trainer()).name();
  }

  @Test
  void aRuleThatDoesAsWellIsPreferred() {
    assertThat(chosen(decide(_ -> true, 3000, _ -> true, _ -> true, _ -> true)))
        .isEqualTo("a one-signal rule");
  }

  @Test
  void ofModelsThatDoAsWellAsTheBlendTheCheapestIsPreferred() {
    assertThat(chosen(decide(_ -> false, 3000, _ -> true, _ -> true, _ -> true))).isEqualTo("mlp");
  }

  @Test
  void modelsThatKnowDifferentShotsAreBlended() {
    assertThat(chosen(decide(_ -> false, 3000, i -> i % 3 == 0, i -> i % 3 == 1, i -> i % 3 == 2)))
        .isEqualTo("boosting + svm + mlp");
  }

  /** The noise is that of its difference from a candidate that has none. */
  private static Candidate<Trace> scoring(int members, double merit, double noise) {
    Audition<Trace> any = new Audition<>(new Committee.Seat(Member.RULE, List.of()), List.of(), 1);
    return new Candidate<>(
        Collections.nCopies(members, any),
        merit,
        IntStream.range(0, 100).mapToDouble(i -> merit + (i % 2 == 0 ? noise : -noise)).toArray());
  }

  @ParameterizedTest
  @CsvSource({
    "0.497, 0.01, true",
    "0.48, 0.01, false",
    "0.52, 0.08, false",
    "0.6, 0.08, false",
    "0.66, 0.08, true"
  })
  void aLoneModelWinsWithinSmallNoiseOrByAClearLead(double merit, double noise, boolean wins) {
    assertThat(Jury.pick(List.of(scoring(1, merit, noise), scoring(3, 0.5, 0))).isBlend())
        .isEqualTo(!wins);
  }

  @ParameterizedTest
  @CsvSource({"0.51, 3", "0.55, 5"})
  void aLargerBlendMustLeadByMoreThanTheNoise(double merit, int members) {
    assertThat(Jury.pick(List.of(scoring(3, 0.5, 0), scoring(5, merit, 0.04))).members())
        .hasSize(members);
  }

  @Test
  void theBestModelIsLeftOutIfItDoesNotFitInTheStep() {
    Chooser.Choice choice =
        decide(_ -> false, ALLOWED + 1, i -> i % 3 == 0, _ -> true, i -> i % 3 == 2);
    assertThat(chosen(choice)).isEqualTo("boosting + mlp");
    assertThat(choice.reasons().getLast()).contains("svm 100% (too slow for the step)");
  }

  @Test
  void aSettingOfAFamilyReachesItsMembersAlone() {
    Auto auto =
        (Auto)
            Families.configure(
                    Training.of(Auto.defaults()), List.of("auto"), Map.of("boosting.trees", "7"))
                .getFirst()
                .trainer();
    List<Member> members = Member.adjusted(Member.TRIO, auto.adjustments());
    assertThat(members.getFirst().trainer().settings()).containsEntry("trees", "7");
    assertThat(members.subList(1, 3)).isEqualTo(Member.TRIO.subList(1, 3));
    assertThat(Settings.change(auto, "trials", "5").settings())
        .containsEntry("boosting.trees", "7");
  }
}
