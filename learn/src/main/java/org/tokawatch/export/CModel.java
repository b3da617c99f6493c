package org.tokawatch.export;

import java.util.List;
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

/** A model as C: a function for it, and one for each model within it. */
final class CModel {
  private static final int TILE = 64;

  private final CSource source;

  private CModel(CSource source) {
    this.source = source;
  }

  /** Its function is called run_model. */
  static CSource of(Model model, String stateType) {
    CSource source = new CSource(stateType);
    source.function("run_model", () -> new CModel(source).write(model));
    return source;
  }

  private String function(Model member) {
    return source.function(source.name("model"), () -> write(member));
  }

  private void write(Model model) {
    switch (model) {
      case TreeEnsemble ensemble -> {
        Trees trees = ensemble.trees();
        source.line(
            "const double sum = tw_trees(x, %s, %s, %s, %s, %s);",
            trees.roots().length,
            source.constant(trees.roots()),
            source.constant(trees.splits()),
            source.constant(trees.values()),
            source.constant(trees.children()));
        source.line(
            ensemble.link() == TreeEnsemble.Link.MEAN
                ? "*out = (float)(sum / %s);"
                : "*out = tw_logistic(sum);",
            trees.roots().length);
      }
      case RbfSvm svm -> write(svm.weights());
      case Network network -> {
        String logOdds = NetWalk.of(network, present(network.width()), new CLayers(source));
        source.line(
            network.outputs() == 1
                ? "*out = tw_logistic(%s[0]);"
                : "memcpy(out, %s, %s * sizeof(float));\n  tw_softmax(out, %2$s, 20);",
            logOdds,
            network.outputs());
      }
      case Tiered tiered -> write(tiered);
      case Ensemble(List<Model> all) -> {
        source.line("float part[%s];\n  memset(out, 0, sizeof part);", model.outputs());
        all.forEach(
            member ->
                source.line(
                    "%s(state, x, part);\n  tw_add_scaled(1.0f / %s, part, out, %s);",
                    function(member), all.size(), model.outputs()));
      }
      case Blend blend -> write(blend);
      case OneVersusRest(List<Model> all) -> {
        IntStream.range(0, all.size())
            .forEach(
                i ->
                    source.line(
                        "%s(state, x, out + %s);\n  out[%2$s] += 1e-6f;", function(all.get(i)), i));
        source.line("tw_sum_to_one(out, %s);", all.size());
      }
      case Equation equation -> {
        source.line("float held[%s];", equation.width());
        IntStream.range(0, equation.width())
            .forEach(
                i ->
                    source.line(
                        "held[%s] = (float)tw_clamp(isnan(x[%1$s]) ? %s : x[%1$s], %s, %s);",
                        i, equation.usual()[i], equation.lowest()[i], equation.highest()[i]));
        source.line(
            "*out = tw_squash((float)tw_clamp(%s, -%s, %2$s));\n  (void)held;",
            CText.of(equation.expression(), "held"), Equation.LARGEST);
      }
      case OneFeature(int _, int feature, boolean rising) ->
          source.line("*out = tw_squash(%sx[%s]);", rising ? "" : "-", feature);
    }
  }

  private String present(int width) {
    String point = source.buffer("point", width);
    source.line("tw_present(x, %s, %s);", point, width);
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
    source.line(
        "*out = tw_logistic(%s * (%s + tw_rbf(%s, %s, %s, %s, %s)) + %s);",
        svm.slope(),
        svm.bias(),
        present(width),
        width,
        scale,
        source.constant(tiles),
        count,
        svm.intercept());
  }

  private void write(Blend blend) {
    int outputs = blend.outputs();
    source.line("float part[%s];\n  memset(out, 0, sizeof part);", outputs);
    for (Blend.Part part : blend.parts()) {
      source.line(
          "tw_gather(x, %s, %s, %s);\n  %s(state, %3$s, part);\n  tw_vote(%s, part, %s, %s, out);",
          source.constant(part.features()),
          part.features().length,
          source.buffer("chosen", part.features().length),
          function(part.model()),
          part.share(),
          outputs,
          Blend.SOFTENING);
    }
    source.line(outputs == 1 ? "*out = tw_logistic(*out);" : "tw_softmax(out, %s, 99);", outputs);
  }

  private void write(Tiered tiered) {
    int memory = tiered.memory();
    source.line(
        "const int64_t run = state->model.ticks / %s;\n  double log_odds = %s;",
        tiered.every(), tiered.bias());
    List<String> rings =
        tiered.firsts().stream()
            .map(
                first -> {
                  String ring = source.buffer("risks", memory);
                  source.line(
                      "if (state->model.ticks %% %s == 0) %s(state, x, %s + run %% %s);",
                      tiered.every(), function(first), ring, memory);
                  return ring;
                })
            .toList();
    IntStream.range(0, tiered.weights().length)
        .forEach(
            lag ->
                source.line(
                    "log_odds += %s * %s[run < %s ? 0 : (run - %3$s) %% %s];",
                    tiered.weights()[lag],
                    rings.get(lag % rings.size()),
                    lag * tiered.spacing(),
                    memory));
    source.line("*out = tw_logistic(log_odds);");
  }
}
