package org.tokawatch.report;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.tokawatch.base.Durations;
import org.tokawatch.base.Text;
import org.tokawatch.evaluation.Difference;
import org.tokawatch.evaluation.Outcome;
import org.tokawatch.evaluation.Rate;
import org.tokawatch.evaluation.Scorecard;
import org.tokawatch.evaluation.SignalFault;
import org.tokawatch.evaluation.StateCard;
import org.tokawatch.evaluation.StateMatrix;
import org.tokawatch.study.FaultTrial;

/** The figures with each input failing in each way, beside the unharmed ones. */
public final class FaultReport {
  private FaultReport() {}

  /** What is shown of one card. */
  private interface Figures {
    /** Whether it is worse than the unharmed card by more than chance, paired by shot. */
    boolean clearlyWorse();

    String brief();

    List<Table.Cell> cells();
  }

  /**
   * @param unjudged safe shots without an alarm, in which the monitor faulted or was never armed
   * @param faulted shots in which the monitor reported a fault
   */
  private record AlarmFigures(
      Rate onTime, Rate falseAlarms, int premature, int unjudged, int faulted, boolean clearlyWorse)
      implements Figures {
    static AlarmFigures of(Scorecard card, Scorecard unharmed) {
      return new AlarmFigures(
          card.onTime(),
          card.falseAlarms(),
          card.count(Outcome.PREMATURE),
          card.count(Outcome.UNJUDGED),
          (int) card.results().stream().filter(result -> result.response().faulted()).count(),
          Difference.of(card, unharmed, Outcome.ON_TIME).high() < 0
              || Difference.of(card, unharmed, Outcome.FALSE_ALARM).low() > 0);
    }

    /** Where most safe shots are unjudged, the rest are mostly those that alarmed. */
    private boolean blind() {
      return unjudged > falseAlarms.total();
    }

    @Override
    public String brief() {
      return Text.percent(onTime.value())
          + " / "
          + (blind() ? "unjudged" : Text.percent(falseAlarms.value()));
    }

    @Override
    public List<Table.Cell> cells() {
      return List.of(
          Table.Cell.of(onTime),
          blind()
              ? new Table.Cell("not measurable", Text.count(falseAlarms.count(), "alarm"))
              : Table.Cell.of(falseAlarms),
          Table.Cell.of(Integer.toString(premature)),
          Table.Cell.of(Integer.toString(unjudged)),
          Table.Cell.of(Integer.toString(faulted)));
    }
  }

  private record StateFigures(
      StateCard.Estimate kappa, StateCard.Estimate accuracy, boolean clearlyWorse)
      implements Figures {
    static StateFigures of(StateCard card, StateCard unharmed) {
      return new StateFigures(
          card.estimate(StateMatrix::kappa),
          card.estimate(StateMatrix::accuracy),
          card.leadOver(unharmed).high() < 0);
    }

    @Override
    public String brief() {
      return Text.fixed(kappa.value(), 3);
    }

    @Override
    public List<Table.Cell> cells() {
      return List.of(Table.Cell.of(kappa), Table.Cell.of(accuracy));
    }
  }

  private record FaultLine(
      String signal, String fault, double size, String unit, @JsonUnwrapped Figures figures) {}

  private record FaultFindings(
      SignalFault.Sizes sizes, long seed, Figures unharmed, List<FaultLine> results) {}

  public static Supplement ofAlarms(FaultTrial<Scorecard> trial) {
    return supplement(
        findings(trial, AlarmFigures::of),
        "On time / false alarms",
        List.of("on time", "false alarm", "premature", "unjudged safe shots", "shots with FAULT"));
  }

  public static Supplement ofStates(FaultTrial<StateCard> trial) {
    return supplement(findings(trial, StateFigures::of), "Kappa", List.of("kappa", "accuracy"));
  }

  private static <C> FaultFindings findings(
      FaultTrial<C> trial, BiFunction<C, C, Figures> figures) {
    return new FaultFindings(
        trial.sizes(),
        trial.seed(),
        figures.apply(trial.unharmed(), trial.unharmed()),
        trial.runs().stream()
            .map(
                run ->
                    new FaultLine(
                        run.fault().input().name(),
                        run.fault().kind().toString(),
                        run.fault().size(),
                        run.fault().kind() == SignalFault.Kind.LATE
                            ? "s"
                            : run.fault().input().unit(),
                        figures.apply(run.card(), trial.unharmed())))
            .toList());
  }

  private static Supplement supplement(FaultFindings found, String headline, List<String> columns) {
    Table overview = overview(found, headline + " with one input failing");
    List<String> method = method(found);
    return new Supplement(
        "faults",
        found,
        List.of(
            Stream.concat(Stream.of(overview.title() + ":"), overview.lines().stream()).toList(),
            Stream.concat(Stream.of(overview.caption()), method.stream()).toList()),
        new Report.Section(
            "Signal faults",
            overview,
            Prose.text(String.join(" ", method)),
            details(found, columns)));
  }

  private static Table overview(FaultFindings found, String title) {
    Map<String, List<String>> rows = new LinkedHashMap<>();
    for (FaultLine line : found.results) {
      rows.computeIfAbsent(
              line.signal, name -> new ArrayList<>(List.of(name, found.unharmed.brief())))
          .add(line.figures.brief() + (line.figures.clearlyWorse() ? " *" : ""));
    }
    return new Table(
        title,
        "A * marks a result that is clearly worse than the unharmed one, paired by shot.",
        Stream.concat(
                Stream.of("input", "unharmed"),
                Arrays.stream(SignalFault.Kind.values()).map(SignalFault.Kind::toString))
            .toList(),
        rows.values().stream().map(cells -> Table.Row.of(cells, List.of())).toList());
  }

  private static Table details(FaultFindings found, List<String> columns) {
    Table.Row unharmed = Table.Row.of(List.of("all", "unharmed", ""), found.unharmed.cells());
    List<Table.Row> rows = new ArrayList<>(List.of(new Table.Row(true, unharmed.cells())));
    for (FaultLine line : found.results) {
      String size = line.size == 0 ? "" : AgeingReport.quantity(line.size, line.unit);
      rows.add(Table.Row.of(List.of(line.signal, line.fault, size), line.figures.cells()));
    }
    return new Table(
        "Each fault",
        "With 95% intervals.",
        Stream.concat(Stream.of("input", "fault", "size"), columns.stream()).toList(),
        rows);
  }

  private static List<String> method(FaultFindings found) {
    return List.of(
        "A signal is lost or frozen from a random moment, %s to %s of the way through the plasma (seed %d)."
            .formatted(
                Text.percent(SignalFault.EARLIEST_ONSET),
                Text.percent(SignalFault.LATEST_ONSET),
                found.seed),
        "All through the shot, noise has a standard deviation of %s of the signal's typical magnitude, an offset adds %s of it, and a late signal is %s behind."
            .formatted(
                Text.percent(found.sizes.noise()),
                Text.percent(found.sizes.offset()),
                Durations.format(found.sizes.delay())));
  }
}
