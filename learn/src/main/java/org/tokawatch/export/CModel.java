package org.tokawatch.export;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.tokawatch.model.Blend;
import org.tokawatch.model.Ensemble;
import org.tokawatch.model.Equation;
import org.tokawatch.model.Model;
import org.tokawatch.model.Network;
import org.tokawatch.model.OneFeature;
import org.tokawatch.model.OneVersusRest;
import org.tokawatch.model.RbfSvm;
import org.tokawatch.model.Tiered;
import org.tokawatch.model.TreeEnsemble;
import org.tokawatch.model.Trees;
import org.tokawatch.net.Layer;

/**
 * A model as C: its weights, a function for it and for each model within it, and their members of
 * the state.
 */
final class CModel implements NetBackend<String> {
  private static final int TILE = 64;

  private final StringBuilder weights = new StringBuilder();
  private final StringBuilder functions = new StringBuilder();
  private final List<String> members = new ArrayList<>();
  private List<String> body = new ArrayList<>();
  private int names;

  /** Its function is called run_model. */
  CModel(Model model, String stateType) {
    function("run_model", model, stateType);
  }

  String weights() {
    return weights.toString();
  }

  String functions() {
    return functions.toString();
  }

  List<String> members() {
    return members;
  }

  private String constant(float[] values) {
    weights.append(CText.array("weights_" + ++names, values));
    return "weights_" + names;
  }

  private String constant(int[] values) {
    weights.append(
        CText.array(
            "int32_t", "indices_" + ++names, values.length, i -> Integer.toString(values[i])));
    return "indices_" + names;
  }

  /** Floats in the state, which start as zeros. */
  private String buffer(String role, int size) {
    members.add("float %s_%d[%d];".formatted(role, ++names, size));
    return "state->model." + role + "_" + names;
  }

  /** Numbers are written as C's literals. */
  private void line(String format, Object... parts) {
    body.add(
        format.formatted(
            Arrays.stream(parts)
                .map(
                    part ->
                        part instanceof Float value
                            ? CText.of(value)
                            : part instanceof Double value ? CText.of(value) : part.toString())
                .toArray()));
  }

  private String function(String name, Model model, String stateType) {
    List<String> outer = body;
    body = new ArrayList<>();
    write(model, member -> function("model_" + ++names, member, stateType));
    functions.append(
        "static void %s(%s *state, const float *x, float *out) {\n".formatted(name, stateType));
    if (body.stream().noneMatch(text -> text.contains("state"))) {
      body.addFirst("(void)state;");
    }
    body.forEach(text -> functions.append("  ").append(text).append('\n'));
    functions.append("}\n\n");
    body = outer;
    return name;
  }

  private void write(Model model, Function<Model, String> inner) {
    switch (model) {
      case TreeEnsemble ensemble -> {
        Trees trees = ensemble.trees();
        line(
            "const double sum = tw_trees(x, %s, %s, %s, %s, %s);",
            trees.roots().length,
            constant(trees.roots()),
            constant(trees.splits()),
            constant(trees.values()),
            constant(trees.children()));
        line(
            ensemble.link() == TreeEnsemble.Link.MEAN
                ? "*out = (float)(sum / %s);"
                : "*out = tw_logistic(sum);",
            trees.roots().length);
      }
      case RbfSvm svm -> write(svm.weights());
      case Network network -> {
        String logOdds = NetWalk.of(network, present(network.width()), this);
        line(
            network.outputs() == 1
                ? "*out = tw_logistic(%s[0]);"
                : "memcpy(out, %s, %s * sizeof(float));\n  tw_softmax(out, %2$s, 20);",
            logOdds,
            network.outputs());
      }
      case Tiered tiered -> write(tiered, inner);
      case Ensemble(List<Model> all) -> {
        line("float part[%s];\n  memset(out, 0, sizeof part);", model.outputs());
        all.forEach(
            member ->
                line(
                    "%s(state, x, part);\n  tw_add_scaled(1.0f / %s, part, out, %s);",
                    inner.apply(member), all.size(), model.outputs()));
      }
      case Blend blend -> write(blend, inner);
      case OneVersusRest(List<Model> all) -> {
        IntStream.range(0, all.size())
            .forEach(
                i ->
                    line(
                        "%s(state, x, out + %s);\n  out[%2$s] += 1e-6f;",
                        inner.apply(all.get(i)), i));
        line("tw_sum_to_one(out, %s);", all.size());
      }
      case Equation equation -> {
        line("float held[%s];", equation.width());
        IntStream.range(0, equation.width())
            .forEach(
                i ->
                    line(
                        "held[%s] = (float)tw_clamp(isnan(x[%1$s]) ? %s : x[%1$s], %s, %s);",
                        i, equation.usual()[i], equation.lowest()[i], equation.highest()[i]));
        line(
            "*out = tw_squash((float)tw_clamp(%s, -%s, %2$s));\n  (void)held;",
            CText.of(equation.expression(), "held"), Equation.LARGEST);
      }
      case OneFeature(int _, int feature, boolean rising) ->
          line("*out = tw_squash(%sx[%s]);", rising ? "" : "-", feature);
    }
  }

  private String present(int width) {
    String point = buffer("point", width);
    line("tw_present(x, %s, %s);", point, width);
    return point;
  }

  private void write(RbfSvm.Weights svm) {
    int width = svm.width();
    int count = Math.ceilDiv(svm.coefficients().length, TILE);
    float scale = (float) (svm.gamma() / Math.log(2));
    float[] tiles = new float[count * (width + 2) * TILE];
    for (int vector = 0; vector < svm.coefficients().length; vector++) {
      int at = vector / TILE * (width + 2) * TILE + vector % TILE;
      float square = 0;
      for (int i = 0; i < width; i++) {
        float value = svm.vectors()[vector * width + i];
        square += value * value;
        tiles[at + (i + 2) * TILE] = 2 * scale * value;
      }
      tiles[at] = svm.coefficients()[vector];
      tiles[at + TILE] = -scale * square;
    }
    line(
        "*out = tw_logistic(%s * (%s + tw_rbf(%s, %s, %s, %s, %s)) + %s);",
        svm.slope(),
        svm.bias(),
        present(width),
        width,
        scale,
        constant(tiles),
        count,
        svm.intercept());
  }

  private void write(Blend blend, Function<Model, String> inner) {
    int outputs = blend.outputs();
    line("float part[%s];\n  memset(out, 0, sizeof part);", outputs);
    for (Blend.Part part : blend.parts()) {
      line(
          "tw_gather(x, %s, %s, %s);\n  %s(state, %3$s, part);\n  tw_vote(%s, part, %s, %s, out);",
          constant(part.features()),
          part.features().length,
          buffer("chosen", part.features().length),
          inner.apply(part.model()),
          part.share(),
          outputs,
          Blend.SOFTENING);
    }
    line(outputs == 1 ? "*out = tw_logistic(*out);" : "tw_softmax(out, %s, 99);", outputs);
  }

  private void write(Tiered tiered, Function<Model, String> inner) {
    int memory = tiered.memory();
    line(
        "const int64_t run = state->model.ticks / %s;\n  double log_odds = %s;",
        tiered.every(), tiered.bias());
    List<String> rings =
        tiered.firsts().stream()
            .map(
                first -> {
                  String ring = buffer("risks", memory);
                  line(
                      "if (state->model.ticks %% %s == 0) %s(state, x, %s + run %% %s);",
                      tiered.every(), inner.apply(first), ring, memory);
                  return ring;
                })
            .toList();
    IntStream.range(0, tiered.weights().length)
        .forEach(
            lag ->
                line(
                    "log_odds += %s * %s[run < %s ? 0 : (run - %3$s) %% %s];",
                    tiered.weights()[lag],
                    rings.get(lag % rings.size()),
                    lag * tiered.spacing(),
                    memory));
    line("*out = tw_logistic(log_odds);");
  }

  @Override
  public String remember(Sequence<String> in, int count) {
    String rows = buffer("past", count * in.width());
    line("tw_push(%s, %s, %s, %s);", rows, count, in.width(), in.value());
    return rows;
  }

  @Override
  public String dense(Sequence<String> in, float[] matrix, int width, boolean relu) {
    String out = buffer("dense", in.steps() * width);
    line(
        "tw_dense(%s, %s, %s, %s, %s, %s, %s);",
        in.value(), in.steps(), in.width(), constant(matrix), relu ? 1 : 0, out, width);
    return out;
  }

  @Override
  public String taps(Sequence<String> in, int first, int kernel, int dilation, int steps) {
    String out = buffer("taps", steps * kernel * in.width());
    line(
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
    String out = buffer("lstm", in.steps() * inward.size() * width);
    for (int direction = 0; direction < inward.size(); direction++) {
      String memory = buffer("memory", 2 * width);
      if (!carries) {
        line("memset(%s, 0, sizeof %1$s);", memory);
      }
      line(
          "tw_lstm(%s, %s, %s, %s, %s, %s, %s + %s, %s);",
          dense(in, inward.get(direction), 4 * width, false),
          in.steps(),
          width,
          constant(recurrent.get(direction)),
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
    String out = buffer("norm", in.steps() * in.width());
    line("tw_norm(%s, %s, %s, %s, %s);", in.value(), in.steps(), in.width(), constant(gains), out);
    return out;
  }

  @Override
  public String attend(Sequence<String> projected, Layer.Attention layer) {
    int width = projected.width() / 3;
    String out = buffer("attended", width);
    line(
        "tw_attend(%s, %s, %s, %s, state->model.ticks, %s, %s, %s, %s);",
        projected.value(),
        width,
        layer.heads(),
        layer.window(),
        buffer("keys", width * layer.window()),
        buffer("values", width * layer.window()),
        buffer("shares", layer.window()),
        out);
    return out;
  }

  @Override
  public String pool(Sequence<String> in, String scores) {
    String out = buffer("pooled", in.width());
    line("tw_pool(%s, %s, %s, %s, %s);", in.value(), scores, in.steps(), in.width(), out);
    return out;
  }

  @Override
  public String last(Sequence<String> in) {
    return "(" + in.value() + " + " + (in.steps() - 1) * in.width() + ")";
  }

  @Override
  public String sum(Sequence<String> a, String b) {
    String out = buffer("sum", a.steps() * a.width());
    line(
        "for (int i = 0; i < %s; i++) %s[i] = %s[i] + %s[i];",
        a.steps() * a.width(), out, a.value(), b);
    return out;
  }
}
