package org.tokawatch.work;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.tokawatch.dataset.Shots;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.shot.ShotId;
import org.tokawatch.shot.Signal;
import org.tokawatch.shot.States;

class DigestTest {
  @Test
  void movingATransitionOrOneSignalsSamplesChangesIt() {
    assertThat(digest(1, 1)).isEqualTo(digest(1, 1));
    assertThat(List.of(digest(1, 1), digest(2, 1), digest(1, 2))).doesNotHaveDuplicates();
  }

  private static long digest(double transition, double sampled) {
    Shot shot =
        new Shot(
            new ShotId("", 1),
            Label.NONE,
            Map.of(
                "ip", new Signal(new double[] {0, 1, 2, 3}, new float[4]),
                "n_e", new Signal(new double[] {0, sampled}, new float[2])),
            new States(new double[] {0, transition}, List.of("L", "H")));
    return Digest.of(Shots.of("one", List.of(shot)), Workers.ONE);
  }
}
