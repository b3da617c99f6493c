package org.tokawatch.evolve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tokawatch.alarm.Response;
import org.tokawatch.dataset.Shots;
import org.tokawatch.evaluation.Points;
import org.tokawatch.evaluation.Sweep;
import org.tokawatch.model.Model;
import org.tokawatch.model.OneFeature;
import org.tokawatch.model.Tiered;
import org.tokawatch.search.TrialLog;
import org.tokawatch.simulation.Machine;
import org.tokawatch.simulation.Simulator;
import org.tokawatch.train.Training;
import org.tokawatch.train.svm.Apodis;
import org.tokawatch.train.svm.WindowInput;
import org.tokawatch.work.Workers;

class EvolutionTest {
  private static final Shots SHOTS = Simulator.shots(Machine.SHORT_PULSE, 90, 1).inMemory();

  private static Evolved evolve(int generations, int threads, TrialLog log) {
    Training training =
        Training.of(Apodis.defaults())
            .step(0.001)
            .signals("ip", "p_rad", "p_oh", "sxr")
            .with(Workers.of(threads));
    return new Evolution(6, generations)
        .run(
            new Contest(
                training.with(
                    training.options().with(options -> options.points = Points.PUBLISHED)),
                SHOTS,
                log));
  }

  @Test
  void aResumedSearchOnOtherThreadsEndsAsAnUnbrokenOneDoes(@TempDir Path folder) {
    evolve(2, 1, TrialLog.beside(folder.resolve("a"), "same"));
    TrialLog log = TrialLog.beside(folder.resolve("a"), "same");
    Evolved resumed = evolve(4, 3, log);
    Evolved unbroken = evolve(4, 2, TrialLog.none());
    assertThat(log.resumed()).isBetween(6, 12);
    assertThat(resumed.generations()).isEqualTo(unbroken.generations());
    assertThat(resumed.playoff()).isEqualTo(unbroken.playoff());
    assertThat(resumed.generations()).map(Evolved.Generation::best).isSorted();
    assertThat(resumed.signals()).map(Evolved.Usage::signal).contains("p_net");
  }

  @Test
  void theGenesTakeThePapersValues() {
    GenePool pool = GenePool.of(32, List.of("ip", "li"));
    SplittableRandom random = new SplittableRandom(0);
    List<Genome> genomes = Stream.generate(() -> pool.draw(random)).limit(300).toList();
    assertThat(genomes).map(Genome::models).containsOnly(1, 2, 3, 4);
    assertThat(genomes).map(Genome::window).containsOnly(8, 16, 32, 64);
    assertThat(genomes)
        .map(Genome::gamma)
        .containsOnly(0.001, 0.005, 0.01, 0.05, 0.1, 0.5, 1.0, 10.0);
    assertThat(genomes).map(Genome::c).containsOnly(0.01, 0.1, 1.0, 5.0, 10.0, 50.0, 100.0, 1000.0);
    assertThat(WindowInput.join(pool.inputs()))
        .isEqualTo("mean(ip),spectrum(ip),mean(li),spectrum(li),slope(li)");
  }

  /** The paper's test: 136 ideal, 5 premature and 4 late of 158, and 11 false alarms in 309. */
  @Test
  void pointsFollowThePapersRules() {
    BiFunction<Integer, float[], Stream<Response>> some =
        (count, peaks) ->
            Collections.nCopies(
                count, new Response(peaks[0], peaks[1], peaks[2], Double.NaN, false))
                .stream();
    Sweep sweep =
        new Sweep(
            Stream.of(
                    some.apply(136, new float[] {0, 1, 1}),
                    some.apply(5, new float[] {1, 1, 1}),
                    some.apply(4, new float[] {0, 0, 1}),
                    some.apply(13, new float[3]))
                .flatMap(each -> each)
                .toList(),
            Stream.concat(some.apply(11, new float[] {1, 1, 1}), some.apply(298, new float[3]))
                .toList());
    assertThat(sweep.shareOf(Points.PUBLISHED, sweep.at(0.5f)))
        .isEqualTo((5 * 136 + 2 * 4 + 3 * 298) / (5 * 158.0 + 3 * 309));
  }

  @Test
  void eachWindowsMachineIsWeighedAtItsOwnLag() {
    Model.Runner runner =
        new Tiered(
                List.of(new OneFeature(1, 0, true), new OneFeature(1, 0, false)),
                2,
                3,
                new float[] {1, 2},
                -1)
            .runner();
    for (int tick = 0; tick < 20; tick++) {
      int latest = tick / 2 * 2;
      double logOdds =
          OneFeature.risk(latest, true) + 2 * OneFeature.risk(Math.max(0, latest - 6), false) - 1;
      assertThat((double) runner.risk(new float[] {tick}))
          .isCloseTo(1 / (1 + Math.exp(-logOdds)), within(1e-6));
    }
  }
}
