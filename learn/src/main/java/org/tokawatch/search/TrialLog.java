package org.tokawatch.search;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tokawatch.base.AtomicFile;
import org.tokawatch.base.BadInputException;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/**
 * The trials of a search, one JSON object to a line, each written as it ends. A search is
 * deterministic, so it resumes by running again and finding its first trials here.
 */
public final class TrialLog {
  private static final JsonMapper JSON = new JsonMapper();

  private final Optional<Path> file;
  private final List<String> lines = new ArrayList<>();
  private final Map<Map<String, String>, Trial> earlier = new HashMap<>();

  private TrialLog(Optional<Path> file) {
    this.file = file;
  }

  /** One that keeps nothing. */
  public static TrialLog none() {
    return new TrialLog(Optional.empty());
  }

  /**
   * Takes up the trials in the file, if it is of the same search. Otherwise it is set aside, with
   * {@code .old} after its name.
   *
   * @param search everything that a trial's score depends on, but for its settings
   */
  public static TrialLog open(Path file, String search) {
    TrialLog log = new TrialLog(Optional.of(file));
    log.lines.add(JSON.writeValueAsString(Map.of("search", search)));
    try {
      List<String> found = Files.exists(file) ? Files.readAllLines(file) : List.of();
      if (!found.isEmpty() && found.getFirst().equals(log.lines.getFirst())) {
        for (String line : found.subList(1, found.size())) {
          Trial trial = JSON.readValue(line, Trial.class);
          log.earlier.put(trial.settings(), trial);
          log.lines.add(line);
        }
      } else if (!found.isEmpty()) {
        Files.move(file, Path.of(file + ".old"), StandardCopyOption.REPLACE_EXISTING);
      }
      return log;
    } catch (IOException e) {
      throw BadInputException.cannot("read", file, e);
    } catch (JacksonException e) {
      throw new BadInputException(file + " is damaged. Delete it to start the search afresh.", e);
    }
  }

  /** The log of the search that makes a predictor, given everything that its scores depend on. */
  public static TrialLog beside(Path predictor, Object... search) {
    return open(Path.of(predictor + ".trials.jsonl"), List.of(search).toString());
  }

  /** How many trials were there already. */
  public int resumed() {
    return earlier.size();
  }

  public Optional<Trial> find(Map<String, String> settings) {
    return Optional.ofNullable(earlier.get(settings));
  }

  public void addAll(List<Trial> trials) {
    if (trials.isEmpty()) {
      return;
    }
    trials.forEach(trial -> lines.add(JSON.writeValueAsString(trial)));
    file.ifPresent(path -> AtomicFile.write(path, draft -> Files.write(draft, lines)));
  }
}
