package org.tokawatch.bench;

import java.nio.file.Path;
import org.tokawatch.dataset.Shots;
import org.tokawatch.work.Workers;

/**
 * Reads a file and loads each of its shots, and prints the seconds that took and a sum of the
 * values.
 */
public final class Reading {
  private Reading() {}

  public static void main(String[] arguments) {
    long start = System.nanoTime();
    Shots shots = Shots.read(Path.of(arguments[0]));
    double sum =
        Workers.all()
            .map(
                "",
                shots.ids(),
                id ->
                    shots.load(id).signals().values().stream()
                        .mapToDouble(signal -> signal.values()[0])
                        .sum())
            .stream()
            .mapToDouble(part -> part)
            .sum();
    System.out.println((System.nanoTime() - start) / 1e9 + " " + sum);
  }
}
