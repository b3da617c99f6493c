package org.tokawatch.export;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Collects a model's C: its weights, its functions, and their members of the state. */
final class CSource {
  private final String stateType;
  private final StringBuilder weights = new StringBuilder();
  private final StringBuilder functions = new StringBuilder();
  private final List<String> members = new ArrayList<>();
  private List<String> body = new ArrayList<>();
  private int names;

  CSource(String stateType) {
    this.stateType = stateType;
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

  /** A name that nothing else has. */
  String name(String role) {
    return role + "_" + ++names;
  }

  String constant(float[] values) {
    String name = name("weights");
    weights.append(CText.array(name, values));
    return name;
  }

  String constant(int[] values) {
    String name = name("indices");
    weights.append(CText.array("int32_t", name, values.length, i -> Integer.toString(values[i])));
    return name;
  }

  /** Floats in the state, which start as zeros. */
  String buffer(String role, int size) {
    String name = name(role);
    members.add("float " + name + "[" + size + "];");
    return "state->model." + name;
  }

  /** Numbers are written as C's literals. */
  void line(String format, Object... parts) {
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

  /** A function of the lines that are written meanwhile. It follows any that those define. */
  String function(String name, Runnable lines) {
    List<String> outer = body;
    body = new ArrayList<>();
    lines.run();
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
}
