package example;

import java.nio.file.Path;
import java.util.List;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.dataset.Shots;
import org.tokawatch.dataset.Split;
import org.tokawatch.evaluation.Scorecard;
import org.tokawatch.feature.Input;
import org.tokawatch.predictor.Monitor;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.predictor.Status;
import org.tokawatch.shot.Label;
import org.tokawatch.shot.Shot;
import org.tokawatch.simulation.Machine;
import org.tokawatch.simulation.Simulator;
import org.tokawatch.train.Training;
import org.tokawatch.train.boosting.Boosting;

/** Trains and tests a predictor, then feeds it one shot as a control loop would. */
public final class TrainAndWatch {
  public static void main(String[] arguments) {
    // For your own shots: Shots.read(Path.of("shots.parquet"))
    Shots shots = Simulator.shots(Machine.MEDIUM, 200, 0).inMemory();
    Split split = shots.split(0.3);
    WarningWindow window = WarningWindow.ofMillis(20, 500);
    Predictor predictor =
        Training.of(Boosting.defaults()).warning(window).falseAlarms(0.1).fit(split.train());

    Scorecard card = Scorecard.of(predictor, split.test(), window);
    System.out.println("On time, in simulated shots: " + card.onTime());
    System.out.println("False alarms: " + card.falseAlarms());

    Path file = Path.of("target/predictor.tkw");
    predictor.save(file);
    Shots disruptive = split.test().where(Label::isDisruptive);
    watch(Predictor.load(file), disruptive.load(disruptive.ids().getFirst()));
  }

  private static void watch(Predictor predictor, Shot shot) {
    List<String> names = predictor.inputs().stream().map(Input::name).toList();
    Shot.Rows rows = shot.rows(names);
    Monitor monitor = predictor.monitor();
    float[] sample = new float[names.size()];
    for (int row = 0; row < rows.times().length; row++) {
      for (int input = 0; input < sample.length; input++) {
        sample[input] = rows.columns()[input][row];
      }
      if (monitor.step(rows.times()[row], sample) == Status.ALARM) {
        System.out.printf("Shot %s: alarm at %.3f s%n", shot.id(), rows.times()[row]);
        return;
      }
    }
    System.out.printf("Shot %s: no alarm%n", shot.id());
  }
}
