"""Measures prediction skill through the command line, over five blocks of consecutive shots.

    python skill.py SHOTS.parquet MIN_WARNING_S MAX_WARNING_S [--seeds N] [--scorer SCRIPT] [TRAIN OPTIONS...]

It trains on four blocks and predicts the fifth. `tokawatch score` judges the predictions. So does
SCRIPT, if given: it is run as `SCRIPT SHOTS.parquet SCORES.csv MIN MAX`, and prints one JSON object.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

TOKAWATCH = Path(__file__).parents[1] / "tokawatch"


def output(*command: object) -> Any:
    return json.loads(subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, check=True).stdout)


def fold(folder: Path, arguments: argparse.Namespace, options: list[str]) -> dict[str, float]:
    train, test, predictor, scores = (folder / name for name in ("train.parquet", "test.parquet", "p.tkw", "s.csv"))
    window = f"--warning={arguments.min}s..{arguments.max}s"
    output(TOKAWATCH, "train", train, window, *options, "--out", predictor, "--json")
    output(TOKAWATCH, "predict", predictor, test, "--out", scores, "--json")
    ours = output(TOKAWATCH, "score", scores, test, window, "--json")["models"][0]
    figures = {key: ours[key] for key in ("auc", "on_time_at_10pc")}
    figures |= {f"own threshold: {key}": ours[key]["rate"] for key in ("on_time", "false_alarms")}
    if arguments.scorer:
        theirs = output(sys.executable, arguments.scorer, test, scores, arguments.min, arguments.max)
        figures |= {f"scorer: {key}": value for key, value in theirs.items()}
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("shots", type=Path)
    parser.add_argument("min", type=float)
    parser.add_argument("max", type=float)
    parser.add_argument("--seeds", type=int, default=1)
    parser.add_argument("--scorer", type=Path)
    arguments, options = parser.parse_known_args()
    table = pd.read_parquet(arguments.shots)
    results = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for block in np.array_split(np.unique(table.shot), 5):
            table[~table.shot.isin(block)].to_parquet(folder / "train.parquet")
            table[table.shot.isin(block)].to_parquet(folder / "test.parquet")
            for seed in range(arguments.seeds):
                results.append({"seed": seed, **fold(folder, arguments, [*options, f"--seed={seed}"])})
    by_seed = pd.DataFrame(results).groupby("seed").mean().T
    print(by_seed.assign(mean=by_seed.mean(axis=1)).round(3).to_string())


if __name__ == "__main__":
    main()
