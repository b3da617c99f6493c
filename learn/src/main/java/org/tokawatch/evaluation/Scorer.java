package org.tokawatch.evaluation;

import java.util.List;
import org.tokawatch.alarm.Response;
import org.tokawatch.alarm.WarningWindow;
import org.tokawatch.dataset.Shots;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.shot.Shot;
import org.tokawatch.work.Job;
import org.tokawatch.work.Workers;

/** Anything that scores shots and has a threshold: one of our predictors, or another tool. */
public record Scorer(Job<Shot, Trace> traces, float threshold) {
  record Playing(Predictor predictor) implements Job<Shot, Trace> {
    @Override
    public Trace run(Shot shot) {
      return Trace.of(predictor, shot);
    }

    @Override
    public Load load() {
      return Load.TRACE;
    }
  }

  public static Scorer of(Predictor predictor) {
    return new Scorer(new Playing(predictor), predictor.alarm().threshold());
  }

  public Response respond(Shot shot, WarningWindow window) {
    return traces.run(shot).response(shot.label(), window, threshold);
  }

  /** What every threshold would do to these shots. */
  public Sweep sweep(Shots shots, WarningWindow window, Workers workers) {
    return Sweep.of(
        shots.ids().stream().map(shots::label).toList(), responses(shots, window, workers));
  }

  /** The response to each shot, in order. */
  public List<Response> responses(Shots shots, WarningWindow window, Workers workers) {
    return workers.map("scoring shots", shots.ids(), id -> respond(shots.load(id), window));
  }
}
