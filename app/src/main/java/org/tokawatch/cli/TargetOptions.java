package org.tokawatch.cli;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.dataset.Split;
import org.tokawatch.report.StateReport;
import org.tokawatch.study.Families;
import org.tokawatch.study.StateEvaluations;
import org.tokawatch.study.StateMethod;
import org.tokawatch.train.StateCensus;
import org.tokawatch.train.Training;
import org.tokawatch.work.Workers;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Whether a command is about disruptions or about states. */
final class TargetOptions {
  @Option(
      names = "--target",
      paramLabel = "disruption|state",
      order = 5,
      description = "What to predict. Default: disruption.")
  String target = "disruption";

  @Option(
      names = "--horizon",
      paramLabel = "TIME",
      order = 6,
      converter = Converters.Seconds.class,
      description =
          "For states, forecast this far ahead, as in 50ms. For disruptions, it is the setting of that name.")
  @Nullable Double horizon;

  @Mixin LostOption lost;

  private enum Kind {
    DISRUPTION,
    STATE
  }

  boolean isState() {
    return Text.choice(target, Kind.values()) == Kind.STATE;
  }

  List<Training> trainings(List<String> models, FitOptions fit, long seed, Workers workers) {
    if (!lost.states.isEmpty()) {
      throw new BadInputException("--lost is for states. Add --target state, or leave it out.");
    }
    Map<String, String> settings = new LinkedHashMap<>(fit.settings);
    if (horizon != null) {
      settings.put("horizon", Text.number(horizon, 9) + "s");
    }
    List<Training> trainings = Families.configure(fit.common(seed, workers), models, settings);
    fit.checkDevice(trainings.stream().map(Training::trainer));
    return trainings;
  }

  List<StateMethod> methods(List<String> models, FitOptions fit, long seed, Workers workers) {
    if (fit.goal.window != null || fit.goal.falseAlarms != null) {
      throw new BadInputException(
          "--warning and --false-alarms are for disruptions. With --target state, leave them out; --horizon looks ahead.");
    }
    if (!lost.states.isEmpty() && horizon == null) {
      throw new BadInputException("--lost scores a forecast. Add --horizon, as in 50ms.");
    }
    List<StateMethod> methods =
        StateMethod.configure(
            fit.common(seed, workers),
            models,
            fit.settings,
            Objects.requireNonNullElse(horizon, 0.0));
    fit.checkDevice(methods.stream().map(method -> method.training().training().trainer()));
    return methods;
  }

  /**
   * The shots that have states, having checked that those named on the command line are among them.
   */
  Shots labelled(Shots shots, Workers workers) {
    StateCensus census = StateCensus.of(shots, workers);
    StateReport.indices(lost.states, census.classes());
    return census.shots();
  }

  List<Split> splits(Shots shots, Function<Shots, List<Split>> splitter) {
    return isState() ? StateEvaluations.splits(shots, splitter) : splitter.apply(shots);
  }
}
