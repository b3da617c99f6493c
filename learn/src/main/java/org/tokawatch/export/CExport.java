package org.tokawatch.export;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.alarm.AlarmRule;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Resources;
import org.tokawatch.feature.Input;
import org.tokawatch.format.Cells;
import org.tokawatch.model.Model;
import org.tokawatch.model.TreeEnsemble;
import org.tokawatch.predictor.Availability;
import org.tokawatch.predictor.Classifier;
import org.tokawatch.predictor.Predictor;
import org.tokawatch.predictor.Status;
import org.tokawatch.predictor.Stored;
import org.tokawatch.predictor.Watcher;
import org.tokawatch.shot.Catalogue;
import org.tokawatch.shot.Shot;
import org.tokawatch.state.StateRule;

/** A whole predictor or classifier as C99: its sampling, features, model, rule and status. */
public final class CExport {
  private static final Pattern SLOT = Pattern.compile("@(\\w+)@|\\bprefix(?=_)|\\bPREFIX(?=_)");

  private final Stored stored;
  private final String prefix;
  private final Map<String, Object> slots = new HashMap<>();

  /** The prefix starts every name that it exports. */
  public CExport(Stored stored, String prefix) {
    if (!prefix.matches("[a-z][a-z0-9_]{0,30}") || prefix.equals("tw")) {
      throw new BadInputException(
          "'"
              + prefix
              + "' cannot start names in C. Give a --prefix of up to 31 small letters, digits and underscores, starting with a letter.");
    }
    this.stored = stored;
    this.prefix = prefix;
  }

  static String lines(int count, IntFunction<String> line) {
    return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n"));
  }

  /** By name. The shots are recorded for {@code make check}. */
  public Map<String, byte[]> files(List<Shot.Rows> shots) {
    CSource model = CModel.of(stored.model(), prefix + "_state");
    CFeatures features = new CFeatures(stored.plan());
    features.fill(slots);
    List<String> members = new ArrayList<>(model.members());
    String rule =
        switch (stored) {
          case Predictor predictor -> alarm(predictor.alarm(), members);
          case Classifier classifier -> states(classifier.rule(), members);
        };
    slots.put("modelState", lines(members.size(), i -> "    " + members.get(i)));
    describe();
    Map<String, String> files = new TreeMap<>();
    files.put(
        prefix + "_monitor.c",
        String.join(
            "\n",
            filled(
                "/* Exported by Tokawatch: @what@ */\n#include \"prefix_monitor.h\"\n#include \"tokawatch_kernels.h\"\n"),
            "/* ---- Weights ---- */\n",
            model.weights() + features.waves(),
            template("features.c"),
            "/* ---- The model ---- */\n",
            model.functions() + rule,
            template("clock.c")));
    files.put(prefix + "_monitor.h", template("monitor.h"));
    Stream.of("tokawatch_kernels.h", "table_main.c", "check_main.c", "Makefile")
        .forEach(name -> files.put(name, template(name)));
    files.put("vectors.txt", vectors(shots));
    return files.entrySet().stream()
        .collect(
            Collectors.toMap(
                Map.Entry::getKey,
                file -> file.getValue().getBytes(StandardCharsets.UTF_8),
                (first, _) -> first,
                TreeMap::new));
  }

  private String template(String name) {
    return filled(Resources.text(CExport.class, name));
  }

  /** In one pass, so that nothing in a user's text is taken for a slot. */
  private String filled(String template) {
    return SLOT.matcher(template)
        .replaceAll(
            slot ->
                Matcher.quoteReplacement(
                    slot.group(1) != null
                        ? Objects.requireNonNull(slots.get(slot.group(1)), slot.group(1)).toString()
                        : slot.group().equals("prefix")
                            ? prefix
                            : prefix.toUpperCase(Locale.ROOT)));
  }

  private String alarm(AlarmRule rule, List<String> members) {
    members.addAll(List.of("double smoothed;", "float levels[" + rule.hold() + "];"));
    slots.putAll(
        Map.of(
            "hold",
            rule.hold(),
            "memory",
            CText.of(rule.memory()),
            "resetFactor",
            CText.of(rule.resetFactor()),
            "threshold",
            CText.of(rule.threshold()),
            "outputs",
            "one, which is NAN unless it is armed, and raises the alarm at " + rule.threshold(),
            "classifies",
            0,
            "classes",
            "\"\"",
            "heading",
            "\"shot,time,score,alarm\""));
    return template("alarm.c");
  }

  private String states(StateRule rule, List<String> members) {
    members.add("float expected[" + rule.classes().size() + "];");
    slots.putAll(
        Map.of(
            "outputs",
            "the probabilities of "
                + rule.classes().stream().map(CText::quoted).collect(Collectors.joining(", "))
                + ". It raises no alarm",
            "classifies",
            1,
            "classes",
            rule.classes().stream()
                .map(Cells::csv)
                .map(CText::quoted)
                .collect(Collectors.joining(", ")),
            "heading",
            CText.quoted(
                rule.classes().stream()
                    .map(name -> "," + Cells.csv("p_" + name))
                    .collect(Collectors.joining("", "shot,time,state", "")))));
    return CText.array("priors", rule.priors())
        + CText.array("evidence", rule.evidenceFactors())
        + CText.array("transitions", rule.transitions())
        + "\n"
        + template("states.c");
  }

  private void describe() {
    List<Input> inputs = stored.inputs();
    List<String> names = stored.plan().sampling().names();
    Availability availability = stored.data().availability();
    slots.put("what", CText.escaped(stored.summary()));
    slots.put(
        "notes",
        availability.remarks(names).stream()
            .map(remark -> "\n   " + CText.escaped(remark))
            .collect(Collectors.joining()));
    slots.put("outputCount", stored.model().outputs());
    slots.put(
        "inputs",
        lines(
            inputs.size(),
            i ->
                "  %s_IN_%s, /* %s, %s%s */"
                    .formatted(
                        prefix.toUpperCase(Locale.ROOT),
                        names.get(i).matches("[a-z]\\w*")
                            ? names.get(i).toUpperCase(Locale.ROOT)
                            : i,
                        CText.quoted(names.get(i)),
                        inputs.get(i).unit().isEmpty()
                            ? "no unit"
                            : "in " + CText.escaped(inputs.get(i).unit()),
                        inputs.get(i).magnitude() ? "; its sign is dropped" : "")));
    slots.put(
        "names",
        lines(
            inputs.size(),
            i ->
                Stream.concat(
                        Stream.of(names.get(i)),
                        Catalogue.find(names.get(i)).stream()
                            .flatMap(entry -> entry.aliases().stream()))
                    .flatMap(
                        name ->
                            Stream.of(
                                    name, Catalogue.plain(name + " [" + inputs.get(i).unit() + "]"))
                                .limit(inputs.get(i).unit().isEmpty() ? 1 : 2))
                    .map(name -> "{" + i + ", " + CText.quoted(name) + "},")
                    .collect(Collectors.joining(" ", "  ", ""))));
    slots.put("shotInput", names.indexOf(Shot.NUMBER));
    slots.put(
        "delays",
        names.stream()
            .map(name -> CText.of(availability.delayOf(name)))
            .collect(Collectors.joining(", ")));
    slots.put("tiesAllowed", hasTrees(stored.model()) ? 0.002 : 0);
  }

  private static boolean hasTrees(Model model) {
    return model instanceof TreeEnsemble || model.members().stream().anyMatch(CExport::hasTrees);
  }

  private String vectors(List<Shot.Rows> shots) {
    StringBuilder text = new StringBuilder();
    Watcher watcher = stored.watcher((_, _, _) -> {});
    for (Shot.Rows shot : shots) {
      watcher.reset();
      int start = text.length();
      shot.play(
          (time, sample) -> {
            text.append(text.length() == start ? "1 " : "0 ").append(time);
            for (float value : sample) {
              text.append(' ').append(value);
            }
            text.append(' ').append(List.of(Status.values()).indexOf(watcher.take(time, sample)));
            for (float score : watcher.scores()) {
              text.append(' ').append(score);
            }
            text.append('\n');
          });
    }
    return text.toString();
  }
}
