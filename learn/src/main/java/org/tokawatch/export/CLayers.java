package org.tokawatch.export;

import java.util.List;
import org.tokawatch.net.Layer;

/** A network's layers as calls of the C kernels. */
record CLayers(CSource source) implements NetBackend<String> {
  @Override
  public String remember(Sequence<String> in, int count) {
    String rows = source.buffer("past", count * in.width());
    source.line("tw_push(%s, %s, %s, %s);", rows, count, in.width(), in.value());
    return rows;
  }

  @Override
  public String dense(Sequence<String> in, float[] matrix, int width, boolean relu) {
    String out = source.buffer("dense", in.steps() * width);
    source.line(
        "tw_dense(%s, %s, %s, %s, %s, %s, %s);",
        in.value(), in.steps(), in.width(), source.constant(matrix), relu ? 1 : 0, out, width);
    return out;
  }

  @Override
  public String taps(Sequence<String> in, int first, int kernel, int dilation, int steps) {
    String out = source.buffer("taps", steps * kernel * in.width());
    source.line(
        "tw_taps(%s, %s, %s, %s, %s, %s, %s, %s);",
        in.value(), in.steps(), in.width(), first, kernel, dilation, out, steps);
    return out;
  }

  @Override
  public String lstm(
      Sequence<String> in,
      List<float[]> inward,
      List<float[]> recurrent,
      int width,
      boolean carries) {
    String out = source.buffer("lstm", in.steps() * inward.size() * width);
    for (int direction = 0; direction < inward.size(); direction++) {
      String memory = source.buffer("memory", 2 * width);
      if (!carries) {
        source.line("memset(%s, 0, sizeof %1$s);", memory);
      }
      source.line(
          "tw_lstm(%s, %s, %s, %s, %s, %s, %s + %s, %s);",
          dense(in, inward.get(direction), 4 * width, false),
          in.steps(),
          width,
          source.constant(recurrent.get(direction)),
          direction,
          memory,
          out,
          direction * width,
          inward.size() * width);
    }
    return out;
  }

  @Override
  public String norm(Sequence<String> in, float[] gains) {
    String out = source.buffer("norm", in.steps() * in.width());
    source.line(
        "tw_norm(%s, %s, %s, %s, %s);",
        in.value(), in.steps(), in.width(), source.constant(gains), out);
    return out;
  }

  @Override
  public String attend(Sequence<String> projected, Layer.Attention layer) {
    int width = projected.width() / 3;
    String out = source.buffer("attended", width);
    source.line(
        "tw_attend(%s, %s, %s, %s, state->model.ticks, %s, %s, %s, %s);",
        projected.value(),
        width,
        layer.heads(),
        layer.window(),
        source.buffer("keys", width * layer.window()),
        source.buffer("values", width * layer.window()),
        source.buffer("shares", layer.window()),
        out);
    return out;
  }

  @Override
  public String pool(Sequence<String> in, String scores) {
    String out = source.buffer("pooled", in.width());
    source.line("tw_pool(%s, %s, %s, %s, %s);", in.value(), scores, in.steps(), in.width(), out);
    return out;
  }

  @Override
  public String last(Sequence<String> in) {
    return "(" + in.value() + " + " + (in.steps() - 1) * in.width() + ")";
  }

  @Override
  public String sum(Sequence<String> a, String b) {
    String out = source.buffer("sum", a.steps() * a.width());
    source.line(
        "for (int i = 0; i < %s; i++) %s[i] = %s[i] + %s[i];",
        a.steps() * a.width(), out, a.value(), b);
    return out;
  }
}
