package org.tokawatch.cli;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.tokawatch.base.AtomicFile;
import org.tokawatch.base.BadInputException;
import org.tokawatch.base.Text;
import org.tokawatch.fetch.MastStore;
import org.tokawatch.shot.ShotRange;
import org.tokawatch.work.Workers;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "fetch",
    header = "Download shots from the public FAIR-MAST store.",
    description =
        "The same command resumes, and adds any signals that are new. The shots have no labels: give --labels detect when you use them.",
    footer = "  tokawatch fetch mast --shots 30000..30100 --out mast")
final class Fetch extends Task {
  private static final int MOST_SHOTS = 50_000;
  private static final int CONNECTIONS = 4;

  private enum Archive {
    MAST
  }

  @Parameters(index = "0", paramLabel = "ARCHIVE", description = "mast.")
  String archive;

  @Option(
      names = "--shots",
      paramLabel = "N|N..M",
      split = ",",
      required = true,
      description = "Shot numbers, and ranges of them.")
  List<String> shots;

  @Option(
      names = "--signals",
      paramLabel = "NAME",
      split = ",",
      description =
          "Such as ip, q95 or summary/power_nbi. Default: twelve from the summary and the equilibrium.")
  List<String> signals = MastStore.USUAL_SIGNALS;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      required = true,
      description = "Write DIR/SHOT.zarr for each shot.")
  Path out;

  @Option(
      names = "--url",
      paramLabel = "ADDRESS",
      description = "A mirror's folder of shots. Default: " + MastStore.ADDRESS)
  URI url = URI.create(MastStore.ADDRESS);

  private record Summary(
      String out,
      List<Long> fetched,
      List<Long> alreadyThere,
      List<Long> notInTheStore,
      Map<String, Long> shotsLacking,
      String licence) {}

  @Override
  void run(Console console, Workers workers) {
    Text.choice(archive, Archive.values());
    if (url.getHost() == null
        || !List.of("http", "https").contains(String.valueOf(url.getScheme()))) {
      throw new BadInputException(
          "--url is '" + url + "'. Give an address that starts with https://.");
    }
    List<Long> numbers =
        shots.stream()
            .map(
                text ->
                    ShotRange.parse(text)
                        .orElseThrow(
                            () ->
                                new BadInputException(
                                    "--shots: '"
                                        + text
                                        + "' is not a shot or a rising range. Write 30421 or 30000..30100.")))
            .flatMap(
                range ->
                    LongStream.rangeClosed(range.first(), range.last())
                        .limit(MOST_SHOTS + 1)
                        .boxed())
            .distinct()
            .toList();
    BadInputException.requireRange("The number of shots", numbers.size(), 1, MOST_SHOTS);
    Path licence = out.resolve("LICENCE-FAIR-MAST.txt");
    AtomicFile.write(licence, draft -> Files.writeString(draft, MastStore.LICENCE + "\n"));
    MastStore store = new MastStore(url, Duration.ofMillis(300));
    List<MastStore.Fetched> results =
        Workers.of(CONNECTIONS)
            .reportingTo(workers.progress())
            .map("fetching shots", numbers, shot -> store.fetch(shot, signals, out));
    Function<MastStore.Result, List<Long>> those =
        result ->
            results.stream()
                .filter(each -> each.result() == result)
                .map(MastStore.Fetched::shot)
                .toList();
    Summary summary =
        new Summary(
            out.toString(),
            those.apply(MastStore.Result.FETCHED),
            those.apply(MastStore.Result.ALREADY_THERE),
            those.apply(MastStore.Result.NOT_IN_THE_STORE),
            results.stream()
                .flatMap(each -> each.lacking().stream())
                .collect(
                    Collectors.groupingBy(signal -> signal, TreeMap::new, Collectors.counting())),
            MastStore.LICENCE);
    if (summary.notInTheStore.size() == numbers.size()) {
      throw new BadInputException(
          "%s has none of these shots%s. Check --shots and --signals."
              .formatted(url, summary.shotsLacking.isEmpty() ? "" : " with " + Text.some(signals)));
    }
    console.result(
        summary,
        Console.paragraphs(
            List.of(
                List.of(
                    "Fetched %s into %s; %d were there already."
                        .formatted(
                            Text.count(summary.fetched.size(), "shot"),
                            out,
                            summary.alreadyThere.size())),
                Console.notes(
                    Stream.concat(
                            Stream.of("Not in the store: " + Text.some(summary.notInTheStore) + ".")
                                .filter(_ -> !summary.notInTheStore.isEmpty()),
                            summary.shotsLacking.entrySet().stream()
                                .map(
                                    signal ->
                                        signal.getKey()
                                            + " is absent from "
                                            + Text.count(signal.getValue(), "shot")
                                            + "."))
                        .toList()),
                List.of(MastStore.LICENCE))));
  }
}
