package org.tokawatch.export;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.tokawatch.base.BadInputException;
import org.tokawatch.export.NetBackend.Sequence;
import org.tokawatch.model.Network;
import org.tokawatch.net.Layer;

/**
 * Takes a network apart, layer by layer and in the order of its weights, for a {@link NetBackend}.
 */
final class NetWalk<T> {
  private final Network network;
  private final NetBackend<T> backend;
  private int used;

  private NetWalk(Network network, NetBackend<T> backend) {
    this.network = network;
    this.backend = backend;
  }

  /** The log-odds, from features that have no missing values. */
  static <T> T of(Network network, T features, NetBackend<T> backend) {
    Sequence<T> in = new Sequence<>(features, 1, network.width());
    Sequence<T> window =
        network.window() == 0
            ? in
            : new Sequence<>(
                backend.remember(in, network.window()), network.window(), network.width());
    Sequence<T> out = new NetWalk<>(network, backend).through(window, network.layers());
    return out.steps() == 1 ? out.value() : backend.last(out);
  }

  private float[] take(int count) {
    used += count;
    return Arrays.copyOfRange(network.weights(), used - count, used);
  }

  private Sequence<T> through(Sequence<T> in, List<Layer> layers) {
    Sequence<T> out = in;
    for (Layer layer : layers) {
      out = through(out, layer);
    }
    return out;
  }

  private Sequence<T> dense(Sequence<T> in, int width, boolean relu) {
    return new Sequence<>(
        backend.dense(in, take((in.width() + 1) * width), width, relu), in.steps(), width);
  }

  private Sequence<T> through(Sequence<T> in, Layer layer) {
    boolean carries = network.window() == 0;
    return switch (layer) {
      case Layer.Dense(int width, boolean relu) -> dense(in, width, relu);
      case Layer.Convolution(int width, int kernel, int dilation, boolean causal) -> {
        int reach = (causal ? kernel - 1 : kernel / 2) * dilation;
        T taps =
            carries
                ? backend.taps(
                    new Sequence<>(backend.remember(in, reach + 1), reach + 1, in.width()),
                    0,
                    kernel,
                    dilation,
                    1)
                : backend.taps(in, -reach, kernel, dilation, in.steps());
        yield dense(new Sequence<>(taps, in.steps(), kernel * in.width()), width, true);
      }
      case Layer.Lstm(int width, boolean bidirectional) -> {
        List<float[]> inward = new ArrayList<>();
        List<float[]> recurrent = new ArrayList<>();
        while (inward.size() < (bidirectional ? 2 : 1)) {
          inward.add(take((in.width() + 1) * 4 * width));
          recurrent.add(take(width * 4 * width));
        }
        yield new Sequence<>(
            backend.lstm(in, inward, recurrent, width, carries), in.steps(), inward.size() * width);
      }
      case Layer.Norm _ ->
          new Sequence<>(backend.norm(in, take(2 * in.width())), in.steps(), in.width());
      case Layer.Attention attention -> {
        if (!carries) {
          throw new BadInputException(
              "Attention within a sliding window cannot be exported. Use the transformer family.");
        }
        yield dense(
            new Sequence<>(
                backend.attend(dense(in, 3 * in.width(), false), attention), 1, in.width()),
            in.width(),
            false);
      }
      case Layer.AttentionPool _ ->
          new Sequence<>(backend.pool(in, dense(in, 1, false).value()), 1, in.width());
      case Layer.LastStep _ -> new Sequence<>(backend.last(in), 1, in.width());
      case Layer.Dropout _ -> in;
      case Layer.Residual(List<Layer> branch) ->
          new Sequence<>(backend.sum(in, through(in, branch).value()), in.steps(), in.width());
    };
  }
}
