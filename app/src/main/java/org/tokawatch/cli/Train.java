package org.tokawatch.cli;

import java.util.List;
import java.util.Map;
import org.tokawatch.dataset.Shots;
import org.tokawatch.train.auto.Auto;
import org.tokawatch.work.Workers;
import picocli.CommandLine.Command;

@Command(
    name = "train",
    header = "Train a predictor, and test it on held-out shots.",
    description =
        "It prints and stores the figures of a twin that was fitted without a quarter of the shots. The predictor itself is fitted on all of them.",
    footer = "  tokawatch train shots.parquet --warning 10ms..100ms --out predictor.tkw")
final class Train extends Fit {
  Train() {
    super(Auto.NAME);
  }

  @Override
  Choice choose(Shots shots, Workers workers) {
    return new Choice(Map.of(), List.of(), List.of());
  }
}
