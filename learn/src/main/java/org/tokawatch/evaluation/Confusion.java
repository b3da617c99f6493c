package org.tokawatch.evaluation;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Collection;
import java.util.function.Predicate;

/** Right and wrong answers to a yes-or-no question. A figure that is not defined is NaN. */
public record Confusion(
    int truePositives, int falsePositives, int falseNegatives, int trueNegatives) {
  public static <T> Confusion of(Collection<T> cases, Predicate<T> actual, Predicate<T> predicted) {
    int[] counts = new int[4];
    cases.forEach(each -> counts[(predicted.test(each) ? 0 : 2) + (actual.test(each) ? 0 : 1)]++);
    return new Confusion(counts[0], counts[1], counts[2], counts[3]);
  }

  @JsonProperty
  public Rate precision() {
    return new Rate(truePositives, truePositives + falsePositives);
  }

  @JsonProperty
  public Rate recall() {
    return new Rate(truePositives, truePositives + falseNegatives);
  }

  @JsonProperty
  public Rate accuracy() {
    return new Rate(
        truePositives + trueNegatives,
        truePositives + falsePositives + falseNegatives + trueNegatives);
  }

  @JsonProperty
  public double f1() {
    return 2.0 * truePositives / (2 * truePositives + falsePositives + falseNegatives);
  }
}
