package org.tokawatch.train.auto;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Durations;
import org.tokawatch.base.Text;
import org.tokawatch.dataset.Shots;
import org.tokawatch.train.Chooser;
import org.tokawatch.train.Device;
import org.tokawatch.train.Trainer;
import org.tokawatch.train.TrainingSet;

/**
 * Picks the simplest of four candidates that is within the noise of the best: a threshold on one
 * signal (for disruptions), the best model alone, the usual blend, and that blend with the two best
 * models added. There are so few because each further choice among noisy scores costs more than it
 * finds.
 */
record Jury<A>(Measure<A> measure) {
  /** In standard errors. */
  private static final double WITHIN = 0.5;

  /** A standard error up to this hides no difference that matters. */
  private static final double CLEAR = 0.01;

  /**
   * Noise beyond that counts so many times against a lone model. On few shots one of them leads by
   * luck, and on new shots the blend is then the better.
   */
  private static final double DOUBT = 2.5;

  private static final int ADDED = 2;

  /** Tries each member with its own features, passing over any that cannot be fitted. */
  Chooser.Choice hear(List<Member> members, Function<Trainer, TrainingSet> sets) {
    TrainingSet searched = measure.set();
    List<Audition<A>> auditions = new ArrayList<>();
    List<BadInputException> refusals = new ArrayList<>();
    for (Member member : members) {
      try {
        auditions.add(
            Audition.of(
                member, sets.apply(member).on(searched.shots(), searched.workers()), measure));
      } catch (BadInputException e) {
        // Whoever asked for a GPU must hear that it failed, and not get a predictor without it.
        if (member.trainer().fitsNetworks() && searched.device() != Device.CPU) {
          throw e;
        }
        refusals.add(e);
      }
    }
    if (!refusals.isEmpty() && auditions.stream().allMatch(each -> each.seat().member().isRule())) {
      throw refusals.getFirst();
    }
    Chooser.Choice choice = decide(auditions);
    return new Chooser.Choice(
        choice.trainer(),
        Stream.concat(
                choice.reasons().stream(),
                refusals.stream()
                    .map(
                        e ->
                            "auto passed over a model. "
                                + Text.withoutFolders(String.valueOf(e.getMessage())))
                    .distinct())
            .toList());
  }

  Chooser.Choice decide(List<Audition<A>> auditions) {
    long allowed = measure.allowed();
    List<Candidate<A>> alone = auditions.stream().map(each -> candidate(List.of(each))).toList();
    List<Candidate<A>> models =
        alone.stream()
            .filter(each -> !each.committee().isRule() && each.operations() <= allowed)
            .sorted(
                Comparator.<Candidate<A>>comparingDouble(Candidate::merit)
                    .reversed()
                    .thenComparingLong(Candidate::operations))
            .toList();
    List<Audition<A>> ranked = models.stream().map(each -> each.members().getFirst()).toList();
    List<Audition<A>> usual =
        filled(
            List.of(),
            auditions.stream().filter(each -> measure.isUsual(each.seat().member())).toList(),
            allowed);
    List<Audition<A>> larger = filled(usual, ranked.stream().limit(ADDED).toList(), allowed);
    List<Candidate<A>> blends =
        Stream.of(usual, larger)
            .distinct()
            .filter(members -> members.stream().distinct().count() > 1)
            .map(this::candidate)
            .toList();
    List<Candidate<A>> simplestFirst =
        Stream.of(
                alone.stream().filter(each -> each.committee().isRule()),
                models.stream().limit(1),
                blends.stream())
            .flatMap(Function.identity())
            .toList();
    if (simplestFirst.isEmpty()) {
      throw new BadInputException(
          "No model that auto tried is quick enough to run live at a step of %s. Lengthen --step, give --set offline=true, or name a --model."
              .formatted(Durations.format(measure.set().plan().sampling().step())));
    }
    Candidate<A> chosen = pick(simplestFirst);
    return new Chooser.Choice(
        chosen.committee(),
        List.of(
            verdict(
                chosen,
                Collections.max(simplestFirst, Comparator.comparingDouble(Candidate::merit)),
                allowed),
            scores(Stream.concat(alone.stream(), blends.stream()).toList(), allowed)));
  }

  static <A> Candidate<A> pick(List<Candidate<A>> simplestFirst) {
    Optional<Candidate<A>> usual = simplestFirst.stream().filter(Candidate::isBlend).findFirst();
    ToDoubleFunction<Candidate<A>> credit =
        each ->
            each.isBlend() || usual.isEmpty()
                ? each.merit()
                : each.merit() - DOUBT * Math.max(0, each.noise(usual.get()) - CLEAR);
    Candidate<A> best = Collections.max(simplestFirst, Comparator.comparingDouble(credit));
    return simplestFirst.stream()
        .filter(
            each ->
                credit.applyAsDouble(each)
                    >= credit.applyAsDouble(best) - WITHIN * each.noise(best))
        .findFirst()
        .orElseThrow();
  }

  private Candidate<A> candidate(List<Audition<A>> members) {
    return Candidate.of(members, measure);
  }

  /** The seated members, and then each of the others for which there is time. */
  private List<Audition<A>> filled(
      List<Audition<A>> seated, List<Audition<A>> others, long allowed) {
    List<Audition<A>> members = new ArrayList<>(seated);
    for (Audition<A> other : others) {
      members.add(other);
      if (Audition.operations(members) > allowed) {
        members.removeLast();
      }
    }
    return members;
  }

  private String verdict(Candidate<A> chosen, Candidate<A> top, long allowed) {
    DoubleFunction<String> figure = measure.wording().figure();
    String why =
        chosen.merit() == top.merit()
            ? "Nothing that it weighed had " + measure.wording().more() + "."
            : "The best score was that of %s, but its lead of %s is small beside the noise of ±%s%s."
                .formatted(
                    top.name(),
                    figure.apply(top.merit() - chosen.merit()),
                    figure.apply(chosen.noise(top)),
                    top.isBlend() || !chosen.isBlend()
                        ? ", and it is less simple"
                        : ", and on so few shots a blend is the safer");
    if (measure.set().plan().offline()) {
      return "auto chose %s. %s".formatted(chosen.name(), why);
    }
    return "auto chose %s. %s By its count of operations, it needs %s of the time that is allowed in a step."
        .formatted(
            chosen.name(),
            why,
            chosen.operations() < allowed / 100
                ? "under 1%"
                : Text.percent(chosen.operations() / (double) allowed));
  }

  private String scores(List<Candidate<A>> tried, long allowed) {
    Shots shots = measure.tested();
    return "auto's %s: %s."
        .formatted(
            measure
                .wording()
                .heading()
                .formatted(measure.blocks().size(), Text.shots(shots.size(), shots.simulated())),
            tried.stream()
                .map(
                    each ->
                        each.name()
                            + " "
                            + measure.wording().figure().apply(each.merit())
                            + (each.operations() > allowed ? " (too slow for the step)" : ""))
                .collect(Collectors.joining("; ")));
  }
}
