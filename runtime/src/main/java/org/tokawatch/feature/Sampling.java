package org.tokawatch.feature;

import java.util.List;
import java.util.Optional;
import org.tokawatch.base.BadInputException;

/**
 * How samples become ticks, and when there is a plasma to judge.
 *
 * @param step seconds between ticks, which fall on whole multiples of it
 * @param longestGap the most ticks that one sample may catch up; a longer gap is a fault
 * @param inputs the signals of a sample, in order
 * @param arming absent when there is no current, and then the predictor is always armed
 * @param required it is not armed until it has all of these inputs, and losing one is then a fault
 * @param fromFirstSample whether the multiples count from the shot's first sample, so that each
 *     sample of an even clock has a tick of its own
 */
public record Sampling(
    double step,
    int longestGap,
    List<Input> inputs,
    Optional<Arming> arming,
    List<String> required,
    boolean fromFirstSample) {
  /** The predictor is armed while this input is at or above the floor. */
  public record Arming(String signal, float floor) {}

  public Sampling {
    BadInputException.requireRange("The step in seconds", step, 1e-7, 1e3);
    BadInputException.requireRange("The longest gap in ticks", longestGap, 1, 1e5);
    inputs = List.copyOf(inputs);
  }

  /** The same, reading these inputs. */
  public Sampling with(List<Input> others) {
    return new Sampling(
        step,
        longestGap,
        others,
        arming,
        required.stream()
            .filter(name -> others.stream().anyMatch(input -> input.name().equals(name)))
            .toList(),
        fromFirstSample);
  }

  public List<String> names() {
    return inputs.stream().map(Input::name).toList();
  }

  /** Whether a time is a number, and near enough to zero for its tick to be counted exactly. */
  public boolean reaches(double time) {
    return Math.abs(time) < 1e15 * step;
  }

  /** The time of a tick. Dividing by the rate gives 0.015 where multiplying would not. */
  public double timeOf(long tick) {
    double rate = wholeRate();
    return rate > 0 ? tick / rate : tick * step;
  }

  /** The ticks in a second if that is a whole number, and else 0. */
  public double wholeRate() {
    double rate = Math.rint(1 / step);
    return Math.abs(rate * step - 1) < 1e-12 ? rate : 0;
  }
}
