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
   *     afresh on this many ticks, ending at the present one, with zeros before the first.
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
  public Runner runner() {
    return runner(graph());
  }

  /** A runner that works in the given {@link #graph}, so that the caller can look inside. */
  public Runner runner(Graph graph) {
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
          System.arraycopy(graph.output().values(), result, out, 0, outputs);
          float largest = out[Floats.indexOfLargest(out)];
          for (int i = 0; i < outputs; i++) {
            out[i] = (float) Lanes.exp(Math.max(-20, out[i] - largest));
          }
          Floats.normalise(out);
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
