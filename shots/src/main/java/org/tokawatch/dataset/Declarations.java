package org.tokawatch.dataset;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Durations;
import org.tokawatch.base.Text;
import org.tokawatch.feature.Derived;
import org.tokawatch.feature.Expression;
import org.tokawatch.layout.DataSetFile;
import org.tokawatch.predictor.Availability;
import org.tokawatch.shot.Catalogue;
import org.tokawatch.shot.Clocks;
import org.tokawatch.shot.Signal;

/** Gives shots what a {@link DataSetFile} declares of signals: constants, formulas and delays. */
record Declarations(DataSetFile says) {
  Shots applyTo(Shots given) {
    Shots shots = given;
    Map<String, Double> delays = new HashMap<>();
    Map<String, Boolean> realTime = new HashMap<>();
    for (Map.Entry<String, Double> constant : says.geometry().entrySet()) {
      String name = Catalogue.canonical(constant.getKey());
      shots = shots.withConstant(name, constant.getValue());
      realTime.put(name, true);
    }
    for (Map.Entry<String, String> formula : says.derived().entrySet()) {
      shots =
          derive(
              shots,
              new Derived(
                  Catalogue.canonical(formula.getKey()),
                  formula.getValue().toLowerCase(Locale.ROOT)));
    }
    Shots all = shots;
    says.delays().forEach((name, delay) -> delays.put(signal(name, all), Durations.parse(delay)));
    says.realTime().forEach((name, live) -> realTime.put(signal(name, all), live));
    says.derived()
        .forEach(
            (name, formula) -> {
              List<String> needs = new Derived(name, formula.toLowerCase(Locale.ROOT)).needs();
              needs.stream()
                  .filter(delays::containsKey)
                  .map(delays::get)
                  .max(Double::compare)
                  .ifPresent(slowest -> delays.putIfAbsent(Catalogue.canonical(name), slowest));
              List<Boolean> declared =
                  needs.stream().map(realTime::get).filter(Objects::nonNull).toList();
              if (declared.contains(false) || declared.size() == needs.size()) {
                realTime.putIfAbsent(Catalogue.canonical(name), !declared.contains(false));
              }
            });
    return shots.available(new Availability(delays, realTime));
  }

  /** The canonical name of a signal that the file names, which the shots must have. */
  String signal(String name, Shots shots) {
    String canonical = says.rules().heading(name).name();
    if (!shots.units().containsKey(canonical)) {
      throw new BadInputException(
          "The data has no signal '%s'. It has: %s."
              .formatted(name, Text.some(shots.units().keySet())));
    }
    return canonical;
  }

  /** It has a value whenever one of its inputs has a new one, and the others a recent one. */
  private static Shots derive(Shots shots, Derived derived) {
    Expression.parse(derived.formula(), List.copyOf(shots.units().keySet()));
    List<String> needs = derived.needs();
    Expression expression = Expression.parse(derived.formula(), needs);
    return shots.with(
        derived.name(),
        Catalogue.unitOf(derived.name()),
        shot -> {
          List<Signal> inputs =
              needs.stream()
                  .flatMap(name -> shot.signal(name).stream())
                  .map(Signal::present)
                  .toList();
          double[] times =
              inputs.isEmpty()
                  ? shot.times()
                  : inputs.stream().map(Signal::times).reduce(Clocks::union).orElseThrow();
          List<float[]> held =
              inputs.stream().map(input -> input.heldAt(times, 3.5 * input.interval())).toList();
          float[] values = new float[times.length];
          float[] row = new float[needs.size()];
          for (int at = 0; at < values.length && inputs.size() == needs.size(); at++) {
            for (int i = 0; i < row.length; i++) {
              row[i] = held.get(i)[at];
            }
            float value = (float) expression.evaluate(row);
            values[at] = Float.isFinite(value) ? value : Float.NaN;
          }
          return Optional.of(new Signal(times, values)).filter(_ -> inputs.size() == needs.size());
        });
  }
}
