package org.tokawatch.torch;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.bytedeco.pytorch.DoubleOptional;
import org.bytedeco.pytorch.Generator;
import org.bytedeco.pytorch.GeneratorOptional;
import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorOptional;
import org.bytedeco.pytorch.TensorVector;
import org.bytedeco.pytorch.global.torch;
import org.jspecify.annotations.Nullable;
import org.tokawatch.net.Layer;
import org.tokawatch.net.Normalise;
import org.tokawatch.train.net.Course;

/**
 * A network's layers as libtorch's operations. Values are [step][sequence][channel], and pooling
 * leaves one step. The weights are one vector, in the order that a predictor file keeps them.
 */
final class TorchNetwork {
  private final List<Layer> layers;
  private final long[] blockSizes;
  private final Map<Layer.Attention, Tensor> penalties = new HashMap<>();

  /** Its constants belong to the scope that it is made in. */
  TorchNetwork(Course course, Tensors tensors) {
    layers = course.layers();
    blockSizes =
        course.layout().blocks().stream()
            .mapToLong(block -> (long) block.rows().length * block.columns().length)
            .toArray();
    attentions(layers)
        .distinct()
        .forEach(layer -> penalties.put(layer, penalties(layer, course.steps(), tensors)));
  }

  /**
   * The log-odds.
   *
   * @param random draws what dropout drops; null outside training
   */
  Tensor forward(Tensor weights, Tensor inputs, @Nullable Generator random) {
    return new Pass(Arrays.asList(weights.split_with_sizes(blockSizes).get()).iterator(), random)
        .apply(layers, inputs);
  }

  private static Stream<Layer.Attention> attentions(List<Layer> layers) {
    return layers.stream()
        .flatMap(
            layer ->
                switch (layer) {
                  case Layer.Attention attention -> Stream.of(attention);
                  case Layer.Residual(List<Layer> branch) -> attentions(branch);
                  default -> Stream.empty();
                });
  }

  /** [1][head][query][key], with rows as aligned as the fused kernel takes them. */
  private static Tensor penalties(Layer.Attention layer, int steps, Tensors tensors) {
    int stride = 16 * Math.ceilDiv(steps, 16);
    float[] values = new float[Math.multiplyExact(layer.heads() * steps, stride)];
    Arrays.fill(values, Float.NEGATIVE_INFINITY);
    for (int head = 0; head < layer.heads(); head++) {
      float slope = layer.slope(head);
      for (int query = 0; query < steps; query++) {
        for (int key = Math.max(0, query + 1 - layer.window()); key <= query; key++) {
          values[(head * steps + query) * stride + key] = -slope * (query - key);
        }
      }
    }
    return tensors.upload(values).view(1, layer.heads(), steps, stride).narrow(3, 0, steps);
  }

  /** One walk through the layers, each of which takes the next blocks of weights. */
  private final class Pass {
    private final Iterator<Tensor> blocks;
    private final @Nullable Generator random;

    Pass(Iterator<Tensor> blocks, @Nullable Generator random) {
      this.blocks = blocks;
      this.random = random;
    }

    Tensor apply(List<Layer> all, Tensor in) {
      List<Layer> active =
          all.stream()
              .filter(
                  layer ->
                      !(layer instanceof Layer.Dropout(double rate))
                          || (random != null && rate > 0))
              .toList();
      Tensor out = in;
      for (int first = 0, next; first < active.size(); first = next) {
        Layer layer = active.get(first);
        next = first + 1;
        // Stacked LSTMs are one call, in which cuDNN overlaps them.
        while (layer instanceof Layer.Lstm
            && next < active.size()
            && layer.equals(active.get(next))) {
          next++;
        }
        out = apply(layer, next - first, out);
      }
      return out;
    }

    private Tensor apply(Layer layer, int stacked, Tensor in) {
      return switch (layer) {
        case Layer.Dense(int width, boolean relu) ->
            relu ? dense(in, width).relu() : dense(in, width);
        case Layer.Convolution convolution ->
            dense(taps(in, convolution), convolution.width()).relu();
        case Layer.Lstm lstm -> lstm(in, lstm, stacked);
        case Layer.Norm _ ->
            torch.layer_norm(
                in,
                new long[] {in.size(2)},
                new TensorOptional(blocks.next()),
                new TensorOptional(blocks.next()),
                Normalise.EPSILON,
                false);
        case Layer.Attention attention -> attention(in, attention);
        case Layer.AttentionPool _ -> dense(in, 1).softmax(0).mul(in).sum(0).unsqueeze(0);
        case Layer.LastStep _ -> in.narrow(0, in.size(0) - 1, 1);
        case Layer.Dropout(double rate) ->
            in.mul(
                torch
                    .empty_like(in)
                    .bernoulli_(1 - rate, new GeneratorOptional(random))
                    .div_(new Scalar(1 - rate)));
        case Layer.Residual(List<Layer> branch) -> in.add(apply(branch, in));
      };
    }

    private Tensor dense(Tensor in, long width) {
      Tensor matrix = blocks.next().view(-1, width);
      return torch
          .addmm(blocks.next(), in.reshape(-1, matrix.size(0)), matrix)
          .view(in.size(0), in.size(1), width);
    }

    /** The steps that a convolution reads, as [step][sequence][tap][channel]. */
    private Tensor taps(Tensor in, Layer.Convolution layer) {
      long span = (layer.kernel() - 1L) * layer.dilation();
      long past = (long) layer.present() * layer.dilation();
      return torch
          .constant_pad_nd(in, 0, 0, 0, 0, past, span - past)
          .unfold(0, in.size(0), layer.dilation())
          .permute(3, 1, 0, 2);
    }

    private Tensor lstm(Tensor in, Layer.Lstm layer, int stacked) {
      int parts = stacked * (layer.bidirectional() ? 2 : 1);
      long gates = 4L * layer.width();
      // cuDNN reads one buffer: each part's two matrices, then each part's two biases. Ours has
      // one.
      List<Tensor> matrices = new ArrayList<>();
      List<Tensor> biases = new ArrayList<>();
      Tensor zeros = in.new_zeros(gates);
      for (int part = 0; part < parts; part++) {
        matrices.add(blocks.next().view(-1, gates).t().reshape(-1));
        Collections.addAll(biases, blocks.next(), zeros);
        matrices.add(blocks.next().view(-1, gates).t().reshape(-1));
      }
      Tensor[] pieces = Stream.concat(matrices.stream(), biases.stream()).toArray(Tensor[]::new);
      TensorVector views =
          torch
              .cat(new TensorVector(pieces))
              .split_with_sizes(Arrays.stream(pieces).mapToLong(Tensor::numel).toArray());
      TensorVector parameters = new TensorVector();
      for (int i = 0; i < 2 * parts; i += 2) {
        parameters.push_back(views.get(i).view(gates, -1));
        parameters.push_back(views.get(i + 1).view(gates, -1));
        parameters.push_back(views.get(2L * parts + i));
        parameters.push_back(views.get(2L * parts + i + 1));
      }
      Tensor blank = in.new_zeros(parts, in.size(1), layer.width());
      return torch
          .lstm(
              in,
              new TensorVector(blank, blank),
              parameters,
              true,
              stacked,
              0,
              random != null,
              layer.bidirectional(),
              false)
          .get0();
    }

    private Tensor attention(Tensor in, Layer.Attention layer) {
      long steps = in.size(0);
      long sequences = in.size(1);
      // Queries, keys and values, each as [sequence][head][step][channel].
      TensorVector parts =
          dense(in, 3 * in.size(2))
              .view(steps, sequences, 3, layer.heads(), -1)
              .permute(2, 1, 3, 0, 4)
              .unbind();
      Tensor mixed =
          torch.scaled_dot_product_attention(
              parts.get(0),
              parts.get(1),
              parts.get(2),
              new TensorOptional(penalties.get(layer)),
              0,
              false,
              new DoubleOptional(),
              false);
      return dense(mixed.permute(2, 0, 1, 3), in.size(2));
    }
  }
}
