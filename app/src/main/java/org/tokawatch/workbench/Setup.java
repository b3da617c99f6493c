package org.tokawatch.workbench;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.tokawatch.audit.Finding;
import org.tokawatch.dataset.Shots;
import org.tokawatch.predictor.Stored;

/**
 * What the workbench is opened on.
 *
 * @param shots with the labels that came with them
 * @param unreadable the files that could not be read, each with its error
 * @param detect whether shots that have no label start from the quench detector's
 * @param author who is labelling
 * @param audit finds what could mislead in the labelled shots
 */
public record Setup(
    Shots shots,
    Map<Path, String> unreadable,
    Path labels,
    boolean detect,
    Optional<Stored> predictor,
    String author,
    Commands train,
    Function<Shots, List<Finding>> audit) {
  /** The command lines that train from the label file. */
  public record Commands(String disruptions, String states) {}
}
