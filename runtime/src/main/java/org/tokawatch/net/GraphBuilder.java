package org.tokawatch.net;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.kernel.Lanes;

/** Turns layers into operations, and lays out their buffers and weights. */
final class GraphBuilder {
  /** The floats in the widest vector of any processor, so that a network runs on all of them. */
  private static final int WIDEST = 16;

  private static final long MOST_VALUES = 1L << 27;

  private final Graph.Mode mode;
  private final int batch;
  private final int steps;
  private final List<Operation> operations = new ArrayList<>();
  private final List<WeightBlock> blocks = new ArrayList<>();
  private int size;
  private long values;

  GraphBuilder(Graph.Mode mode, int batch, int steps) {
    this.mode = mode;
    this.batch = batch;
    this.steps = steps;
  }

  Graph build(int inputs, List<Layer> layers) {
    Tensor input = tensor(inputs, 1, false);
    Tensor output = add(input, layers);
    return new Graph(input, output, operations.toArray(Operation[]::new), blocks, size);
  }

  private Tensor add(Tensor in, List<Layer> layers) {
    Tensor out = in;
    for (Layer layer : layers) {
      out = add(out, layer);
    }
    return out;
  }

  private Tensor add(Tensor in, Layer layer) {
    return switch (layer) {
      case Layer.Dense dense ->
          affine(in, tensor(dense.width(), 1, in.pooled()), WeightBlock.Role.BIAS, dense.relu());
      case Layer.Convolution convolution -> convolution(in, convolution);
      case Layer.Lstm lstm -> lstm(in, lstm);
      case Layer.Norm _ -> norm(in);
      case Layer.Attention attention -> attention(in, attention);
      case Layer.AttentionPool _ -> {
        Tensor scores = add(in, new Layer.Dense(1, false));
        yield then(
            pooled(in),
            out -> new Pool(in, scores, out, new float[batch][Lanes.roundUp(steps, Lanes.WIDTH)]));
      }
      case Layer.LastStep _ -> then(pooled(in), out -> new Last(in, out));
      case Layer.Dropout(double rate) ->
          mode == Graph.Mode.TRAIN && rate > 0 ? then(like(in), out -> Drop.of(in, out, rate)) : in;
      case Layer.Residual residual -> {
        Tensor branch = add(in, residual.branch());
        require(
            Arrays.equals(branch.columns(), in.columns()), "a residual branch must keep its width");
        yield then(like(in), out -> new Sum(in, branch, out));
      }
    };
  }

  private Tensor affine(Tensor in, Tensor out, WeightBlock.Role bias, boolean relu) {
    return then(out, _ -> new Affine(in, out, matrix(in, out), row(bias, out), relu));
  }

  private Tensor convolution(Tensor in, Layer.Convolution layer) {
    requireWhole(!layer.causal());
    int present = layer.present();
    Tensor taps =
        tensor(
            repeated(in.columns(), in.stride(), layer.kernel()),
            in.stride() * layer.kernel(),
            false);
    int[] lags =
        IntStream.range(0, layer.kernel()).map(tap -> (present - tap) * layer.dilation()).toArray();
    operations.add(
        new Taps(
            in,
            taps,
            lags,
            new float[mode == Graph.Mode.STREAM ? claim((lags[0] + 1L) * in.stride()) : 0]));
    return add(taps, new Layer.Dense(layer.width(), true));
  }

  private Tensor lstm(Tensor in, Layer.Lstm layer) {
    requireWhole(layer.bidirectional());
    int directions = layer.bidirectional() ? 2 : 1;
    Tensor out = tensor(layer.width(), directions, false);
    for (int direction = 0; direction < directions; direction++) {
      Tensor gates = affine(in, tensor(layer.width(), 4, false), WeightBlock.Role.GATE_BIAS, false);
      Tensor cells = tensor(layer.width(), 1, false);
      operations.add(
          new Recurrence(
              gates,
              out,
              direction * cells.stride(),
              matrix(cells, gates),
              direction == 1,
              cells,
              like(cells)));
    }
    return out;
  }

  private Tensor norm(Tensor in) {
    require(
        in.width() % WIDEST == 0 && in.width() == in.stride(),
        "layer normalisation takes a multiple of " + WIDEST + " channels");
    return then(
        like(in),
        out ->
            new Normalise(
                in,
                out,
                row(WeightBlock.Role.GAIN, in),
                row(WeightBlock.Role.BIAS, in),
                new float[in.rows(steps)],
                new float[in.rows(steps)]));
  }

  private Tensor attention(Tensor in, Layer.Attention layer) {
    require(
        layer.heads() > 0 && in.width() % (WIDEST * layer.heads()) == 0 && layer.window() > 0,
        "each attention head takes a multiple of " + WIDEST + " channels");
    claim(((long) batch * steps * layer.heads() + 4L * in.width()) * layer.window());
    Tensor projected = affine(in, tensor(in.width(), 3, false), WeightBlock.Role.BIAS, false);
    Tensor mixed =
        then(
            tensor(in.width(), 1, false),
            out -> new Attend(projected, out, layer, steps, mode == Graph.Mode.STREAM));
    return add(mixed, new Layer.Dense(in.width(), false));
  }

  private Tensor then(Tensor out, Function<Tensor, Operation> operation) {
    operations.add(operation.apply(out));
    return out;
  }

  /** Rows of several parts, each of this width and padded by itself. */
  private Tensor tensor(int width, int parts, boolean pooled) {
    require(width > 0 && width <= 1 << 16, "a layer has 1 to 65,536 channels");
    int padded = Lanes.roundUp(width, Lanes.WIDTH);
    return tensor(
        repeated(IntStream.range(0, width).toArray(), padded, parts), parts * padded, pooled);
  }

  private Tensor tensor(int[] columns, int stride, boolean pooled) {
    return new Tensor(
        columns, stride, batch, pooled, new float[claim((pooled ? 1L : steps) * batch * stride)]);
  }

  private Tensor like(Tensor other) {
    return tensor(other.columns(), other.stride(), other.pooled());
  }

  private Tensor pooled(Tensor other) {
    requireWhole(true);
    return tensor(other.columns(), other.stride(), true);
  }

  private int[] repeated(int[] columns, int stride, int times) {
    claim((long) stride * times);
    return IntStream.range(0, times * columns.length)
        .map(i -> i / columns.length * stride + columns[i % columns.length])
        .toArray();
  }

  private WeightBlock matrix(Tensor in, Tensor out) {
    return block(
        new WeightBlock(
            WeightBlock.Role.MATRIX, size, in.columns(), in.stride(), out.columns(), out.stride()));
  }

  private WeightBlock row(WeightBlock.Role role, Tensor out) {
    return block(new WeightBlock(role, size, new int[1], 1, out.columns(), out.stride()));
  }

  private WeightBlock block(WeightBlock block) {
    size += claim((long) block.height() * block.stride());
    blocks.add(block);
    return block;
  }

  private int claim(long count) {
    values += count;
    require(
        count >= 0 && values <= MOST_VALUES,
        "it needs over 512 MiB for one pass. Make it narrower, or its window shorter");
    return (int) count;
  }

  private void requireWhole(boolean seesTheFuture) {
    require(
        !(seesTheFuture && mode == Graph.Mode.STREAM),
        "a layer that sees later steps needs a sliding window");
  }

  private static void require(boolean holds, String rule) {
    if (!holds) {
      throw new BadInputException("This network cannot be built: " + rule + ".");
    }
  }
}
