package org.tokawatch.train.auto;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tokawatch.alarm.AlarmRule;
import org.tokawatch.base.Text;
import org.tokawatch.train.Chooser;
import org.tokawatch.train.Trainer;
import org.tokawatch.train.TrainingSet;

/**
 * Picks the simplest of four candidates that is within the noise of the best: a threshold on one
 * signal, the best model alone, the usual blend, and that blend with the two best models added.
 * There are so few because each further choice among noisy scores costs more than it finds.
 */
record Jury(TrainingSet set, Function<Trainer, AlarmRule> rules, int folds) {
  /** In standard errors. */
  private static final double WITHIN = 0.5;

  /** A standard error up to this hides no difference that matters. */
  private static final double CLEAR = 0.01;

  /**
   * Noise beyond that counts so many times against a lone model. On few shots one of them leads by
   * luck, and on new shots the blend is then the better.
   */
  private static final double DOUBT = 1.5;

  private static final int ADDED = 2;

  Chooser.Choice decide(List<Audition> auditions) {
    long allowed = Operations.allowedIn(set.plan().sampling().step());
    List<Candidate> alone = auditions.stream().map(each -> candidate(List.of(each))).toList();
    List<Candidate> models =
        alone.stream()
            .filter(each -> !each.committee().isRule() && each.operations() <= allowed)
            .sorted(
                Comparator.comparingDouble(Candidate::merit)
                    .reversed()
                    .thenComparingLong(Candidate::operations))
            .toList();
    List<Audition> ranked = models.stream().map(each -> each.members().getFirst()).toList();
    List<Audition> usual =
        filled(
            List.of(),
            auditions.stream().filter(each -> Member.TRIO.contains(each.seat().member())).toList(),
            allowed);
    List<Audition> larger = filled(usual, ranked.stream().limit(ADDED).toList(), allowed);
    List<Candidate> blends =
        Stream.of(usual, larger)
            .distinct()
            .filter(members -> members.stream().distinct().count() > 1)
            .map(this::candidate)
            .toList();
    List<Candidate> simplestFirst =
        Stream.of(
                alone.stream().filter(each -> each.committee().isRule()),
                models.stream().limit(1),
                blends.stream())
            .flatMap(Function.identity())
            .toList();
    Candidate chosen = pick(simplestFirst);
    return new Chooser.Choice(
        chosen.committee(),
        List.of(
            verdict(
                chosen,
                Collections.max(simplestFirst, Comparator.comparingDouble(Candidate::merit)),
                allowed),
            scores(Stream.concat(alone.stream(), blends.stream()).toList(), allowed)));
  }

  static Candidate pick(List<Candidate> simplestFirst) {
    Optional<Candidate> usual = simplestFirst.stream().filter(Candidate::isBlend).findFirst();
    ToDoubleFunction<Candidate> credit =
        each ->
            each.isBlend() || usual.isEmpty()
                ? each.merit()
                : each.merit() - DOUBT * Math.max(0, each.noise(usual.get()) - CLEAR);
    Candidate best = Collections.max(simplestFirst, Comparator.comparingDouble(credit));
    return simplestFirst.stream()
        .filter(
            each ->
                credit.applyAsDouble(each)
                    >= credit.applyAsDouble(best) - WITHIN * each.noise(best))
        .findFirst()
        .orElseThrow();
  }

  private Candidate candidate(List<Audition> members) {
    return Candidate.of(members, set, rules.apply(members.getFirst().seat().member()));
  }

  /** The seated members, and then each of the others for which there is time. */
  private static List<Audition> filled(List<Audition> seated, List<Audition> others, long allowed) {
    List<Audition> members = new ArrayList<>(seated);
    for (Audition other : others) {
      members.add(other);
      if (Audition.operations(members) > allowed) {
        members.removeLast();
      }
    }
    return members;
  }

  private static String verdict(Candidate chosen, Candidate top, long allowed) {
    String why =
        chosen.merit() == top.merit()
            ? "Nothing that it weighed had more disruptions on time."
            : "The best score was that of %s, but its lead of %s is small beside the noise of ±%s%s."
                .formatted(
                    top.name(),
                    Text.percent(top.merit() - chosen.merit()),
                    Text.percent(chosen.noise(top)),
                    top.isBlend() || !chosen.isBlend()
                        ? ", and it is less simple"
                        : ", and on so few shots a blend is the safer");
    return "auto chose %s. %s It takes %s of the %s that fit well inside a step."
        .formatted(
            chosen.name(),
            why,
            String.format(Locale.ROOT, "%,d", chosen.operations()),
            Text.count(allowed, "multiply-add"));
  }

  private String scores(List<Candidate> tried, long allowed) {
    return "auto's on-time rates near the false-alarm budget, over %d blocks of %s, with thresholds chosen in hindsight: %s."
        .formatted(
            folds,
            Text.count(set.shots().size(), set.shots().simulated() ? "simulated shot" : "shot"),
            tried.stream()
                .map(
                    each ->
                        each.name()
                            + " "
                            + Text.percent(each.merit())
                            + (each.operations() > allowed ? " (too slow for the step)" : ""))
                .collect(Collectors.joining("; ")));
  }
}
