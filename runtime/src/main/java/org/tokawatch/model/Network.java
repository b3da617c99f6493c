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
 * A neural network, whose one output is the log-odds. A missing feature takes the centre of its
 * scaling.
 */
public final class Network implements Model {
  private final int width;
  private final int window;
  private final List<Layer> layers;
  private final float[] weights;
  private final float[] padded;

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
    padded = graph().padded(weights);
  }

  private Graph graph() {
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
  public Runner runner() {
    Graph graph = graph();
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
      public void reset() {
        Arrays.fill(input, 0);
        ticks = 0;
      }
    };
  }
}
