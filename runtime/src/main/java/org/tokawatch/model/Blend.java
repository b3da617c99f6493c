package org.tokawatch.model;

import java.util.Arrays;
import java.util.List;
import org.tokawatch.kernel.Floats;
import org.tokawatch.kernel.Lanes;

/**
 * The mean log-odds of models that each read their own features. Unlike a mean of risks, it does
 * not let the model that was taught the highest rate of events outvote the others.
 */
public record Blend(int width, List<Part> parts) implements Model {
  /** Added to each probability, so that no member can veto, and rounding near 0 and 1 is lost. */
  public static final float SOFTENING = 1e-3f;

  /**
   * A member.
   *
   * @param features the place among the blend's features of each that it reads
   * @param share its weight in the mean; the shares sum to 1
   */
  public record Part(int[] features, double share, Model model) {
    private float[] pick(float[] all, float[] own) {
      for (int i = 0; i < features.length; i++) {
        own[i] = all[features[i]];
      }
      return own;
    }
  }

  public Blend {
    parts = List.copyOf(parts);
    if (parts.stream().map(part -> part.model.outputs()).distinct().count() != 1
        || parts.stream().anyMatch(part -> !(part.share > 0))
        || Math.abs(parts.stream().mapToDouble(Part::share).sum() - 1) > 1e-6
        || parts.stream().anyMatch(part -> part.features.length != part.model.width())
        || parts.stream()
            .flatMapToInt(part -> Arrays.stream(part.features))
            .anyMatch(feature -> feature < 0 || feature >= width)) {
      throw new IllegalArgumentException("the parts of a blend do not match its features");
    }
  }

  /** A member's vote. */
  public static double logOdds(float risk) {
    return StrictMath.log((risk + SOFTENING) / (1 - risk + SOFTENING));
  }

  /** Adds a member's vote for each class to the votes so far. */
  public static void vote(double share, float[] probabilities, float[] votes) {
    for (int i = 0; i < votes.length; i++) {
      votes[i] += (float) (share * StrictMath.log(probabilities[i] + SOFTENING));
    }
  }

  /** Turns the votes for classes into probabilities, in place. */
  public static void count(float[] votes) {
    for (int i = 0; i < votes.length; i++) {
      votes[i] = (float) Lanes.exp(votes[i]);
    }
    Floats.normalise(votes);
  }

  @Override
  public float[][] replay(List<float[]> ticks) {
    if (!looksAhead()) {
      return Model.super.replay(ticks);
    }
    float[][] votes = new float[ticks.size()][outputs()];
    for (Part part : parts) {
      float[][] answers =
          part.model.replay(
              ticks.stream().map(all -> part.pick(all, new float[part.features.length])).toList());
      for (int tick = 0; tick < votes.length; tick++) {
        vote(part.share, answers[tick], votes[tick]);
      }
    }
    Arrays.stream(votes).forEach(Blend::count);
    return votes;
  }

  @Override
  public int outputs() {
    return parts.getFirst().model.outputs();
  }

  @Override
  public List<Model> members() {
    return parts.stream().map(Part::model).toList();
  }

  @Override
  public Runner runner() {
    return new Votes(parts.toArray(Part[]::new), outputs());
  }

  private static final class Votes implements Runner {
    private final Part[] parts;
    private final Runner[] runners;
    private final float[][] inputs; // [part][its feature]
    private final float[] answer;

    Votes(Part[] parts, int outputs) {
      this.parts = parts;
      runners = Arrays.stream(parts).map(part -> part.model.runner()).toArray(Runner[]::new);
      inputs =
          Arrays.stream(parts).map(part -> new float[part.features.length]).toArray(float[][]::new);
      answer = new float[outputs];
    }

    private float[] inputOf(int part, float[] features) {
      return parts[part].pick(features, inputs[part]);
    }

    @Override
    public float risk(float[] features) {
      double sum = 0;
      for (int part = 0; part < runners.length; part++) {
        sum += parts[part].share * logOdds(runners[part].risk(inputOf(part, features)));
      }
      return Lanes.logistic(sum);
    }

    /** For classes, the same mean is a geometric one. */
    @Override
    public void probabilities(float[] features, float[] out) {
      if (answer.length == 1) {
        out[0] = risk(features);
        return;
      }
      Arrays.fill(out, 0);
      for (int part = 0; part < runners.length; part++) {
        runners[part].probabilities(inputOf(part, features), answer);
        vote(parts[part].share, answer, out);
      }
      count(out);
    }

    @Override
    public void reset() {
      for (Runner runner : runners) {
        runner.reset();
      }
    }
  }
}
