package org.tokawatch.dataset;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Everything that it takes to open some shots, so that another process can open the same ones.
 *
 * @param labels empty for those in the data, {@code detect}, or the path of a label file
 * @param keepIntentional whether disruptions that are marked intentional count as any other
 */
public record ReadRequest(List<Path> paths, String labels, boolean keepIntentional) {
  public Shots open() {
    return open(DataSet.REFUSE);
  }

  /** The same, but a doubt about the unit of time is passed on, and need not stop it. */
  public Shots open(Consumer<String> doubts) {
    return labelled(DataSet.read(paths, doubts)).openedBy(this);
  }

  /** Any shots, labelled in this way. */
  public Shots labelled(Shots given) {
    Shots labelled =
        labels.isEmpty()
            ? given
            : hasLabelFile() ? Labelling.fromFile(given, Path.of(labels)) : Labelling.detect(given);
    return keepIntentional ? labelled.relabelled(id -> labelled.label(id).unprovoked()) : labelled;
  }

  /** The data and the label file. */
  public List<Path> files() {
    return hasLabelFile()
        ? Stream.concat(paths.stream(), Stream.of(Path.of(labels))).toList()
        : paths;
  }

  /** The same, for a process with another working folder. */
  public ReadRequest absolute() {
    return new ReadRequest(
        paths.stream().map(Path::toAbsolutePath).toList(),
        hasLabelFile() ? Path.of(labels).toAbsolutePath().toString() : labels,
        keepIntentional);
  }

  private boolean hasLabelFile() {
    return !labels.isEmpty() && !labels.equalsIgnoreCase(Labelling.DETECT);
  }
}
