package org.tokawatch.model;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Arrays;
import java.util.List;
import org.tokawatch.kernel.Floats;
import org.tokawatch.kernel.Lanes;
import org.tokawatch.net.Graph;
import org.tokawatch.net.Layer;

/**
 * A neural network, whose outputs are log-odds: of a risk if there is one, and else of each class.
 * A missing feature takes the centre of its scaling.
 */
public final class Network implements Model {
  /** The window of a network of classes that reads the shot in both directions. */
  public static final int WHOLE_SHOT = -1;

  /** Such a network answers for so many ticks at a time, so that its buffers stay small. */
  private static final int STRETCH = 4096;

  /** The ticks that it also reads on each side of a stretch. */
  private static final int MARGIN = 512;

  private final int width;
  private final int window;
  private final List<Layer> layers;
  private final float[] weights;
  private final float[] padded;
  private final int outputs;

  /**
   * Makes one from its weights.
   *
   * @param window 0 for a network that carries its state from tick to tick. Otherwise it is run
   *     afresh on this many ticks, ending at the present one, with zeros before the first; or it is
   *     {@link #WHOLE_SHOT}.
   * @param weights layer by layer; a matrix is [input][output], and its bias follows it
   */
  @JsonCreator
  public Network(
      @JsonProperty("width") int width,
      @JsonProperty("window") int window,
      @JsonProperty("layers") List<Layer> layers,
      @JsonProperty("weights") float[] weights) {
    this.width = width;
    this.window = window;
    this.layers = List.copyOf(layers);
    this.weights = weights;
    Graph graph = graph();
    padded = graph.padded(weights);
    outputs = graph.output().width();
  }

  /** New buffers for the layers, for one thread. */
  public Graph graph() {
    return Graph.of(
        width, layers, window == 0 ? Graph.Mode.STREAM : Graph.Mode.WHOLE, 1, Math.max(1, window));
  }

  @JsonProperty
  @Override
  public int width() {
    return width;
  }

  @JsonProperty
  public int window() {
    return window;
  }

  @JsonProperty
  public List<Layer> layers() {
    return layers;
  }

  @JsonProperty
  public float[] weights() {
    return weights;
  }

  @Override
  public int outputs() {
    return outputs;
  }

  @Override
  public boolean looksAhead() {
    return window == WHOLE_SHOT;
  }

  @Override
  public float[][] replay(List<float[]> ticks) {
    if (!looksAhead()) {
      return Model.super.replay(ticks);
    }
    float[][] answers = new float[ticks.size()][outputs];
    Graph graph =
        Graph.of(
            width, layers, Graph.Mode.WHOLE, 1, Math.clamp(ticks.size(), 1, STRETCH + 2 * MARGIN));
    for (int first = 0; first < answers.length; first += STRETCH) {
      int from = Math.max(0, first - MARGIN);
      int to = Math.min(answers.length, first + STRETCH + MARGIN);
      for (int tick = from; tick < to; tick++) {
        Floats.copyPresent(
            ticks.get(tick), 0, graph.input().values(), graph.input().at(tick - from, 0), width);
      }
      graph.forward(padded, 0, to - from);
      for (int tick = first; tick < Math.min(to, first + STRETCH); tick++) {
        softmax(graph.output().values(), graph.output().at(tick - from, 0), answers[tick]);
      }
    }
    return answers;
  }

  private void softmax(float[] logOdds, int at, float[] out) {
    System.arraycopy(logOdds, at, out, 0, outputs);
    float largest = out[Floats.indexOfLargest(out)];
    for (int i = 0; i < outputs; i++) {
      out[i] = (float) Lanes.exp(Math.max(-20, out[i] - largest));
    }
    Floats.normalise(out);
  }

  @Override
  public Runner runner() {
    return runner(graph());
  }

  /** A runner that works in the given {@link #graph}, so that the caller can look inside. */
  public Runner runner(Graph graph) {
    if (looksAhead()) {
      throw new IllegalStateException("a network that looks ahead cannot run tick by tick");
    }
    float[] input = graph.input().values();
    int newest = input.length - graph.input().stride();
    int result = graph.output().values().length - graph.output().stride();
    return new Runner() {
      private long ticks;

      @Override
      public float risk(float[] features) {
        System.arraycopy(input, input.length - newest, input, 0, newest);
        Floats.copyPresent(features, 0, input, newest, width);
        graph.forward(padded, window == 0 ? ticks++ : 0, Math.max(1, window));
        return Lanes.logistic(graph.output().values()[result]);
      }

      @Override
      public void probabilities(float[] features, float[] out) {
        out[0] = risk(features);
        if (outputs > 1) {
          softmax(graph.output().values(), result, out);
        }
      }

      @Override
      public void reset() {
        Arrays.fill(input, 0);
        ticks = 0;
      }
    };
  }
}
