package org.tokawatch.evaluation;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tokawatch.dataset.Shots;
import org.tokawatch.format.Heading;
import org.tokawatch.format.TableWriter;
import org.tokawatch.predictor.Classifier;
import org.tokawatch.shot.Shot;
import org.tokawatch.work.Job;
import org.tokawatch.work.Workers;

/** Writes the table of states that {@code predict} gives: a row for each row of the input. */
public final class StatePredictions {
  private StatePredictions() {}

  private record Classifying(Classifier classifier) implements Job<Shot, StateTrace> {
    @Override
    public StateTrace run(Shot shot) {
      return StateTrace.of(classifier, shot);
    }

    @Override
    public Load load() {
      return Load.TRACE;
    }
  }

  /** Returns how many rows got each class. */
  public static Map<String, Long> write(
      Classifier classifier, Shots shots, Path file, Workers workers) {
    Compatibility.check(classifier, shots);
    List<String> classes = classifier.rule().classes();
    List<TableWriter.Column> columns =
        Stream.concat(
                Stream.of(new TableWriter.Column(Heading.STATE, TableWriter.Type.TEXT)),
                classes.stream()
                    .map(name -> new TableWriter.Column("p_" + name, TableWriter.Type.FLOAT)))
            .toList();
    Map<String, Long> counts = new TreeMap<>();
    ShotRows.write(
        shots.delayedAsIn(classifier.origin().data().availability()),
        columns,
        file,
        workers,
        new Classifying(classifier),
        (_, trace) -> {
          Arrays.stream(trace.states())
              .forEach(state -> counts.merge(classes.get(state), 1L, Long::sum));
          return new ShotRows.Part(
              trace.times(),
              Stream.<TableWriter.Values>concat(
                      Stream.of(row -> classes.get(trace.states()[row])),
                      IntStream.range(0, classes.size())
                          .mapToObj(state -> row -> trace.probabilities()[row][state]))
                  .toList());
        });
    return counts;
  }
}
