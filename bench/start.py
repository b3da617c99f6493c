"""Times whole processes, start-up included.

    python start.py SHOTS.parquet FOLDER [--launcher FILE] [--runs N]

FOLDER keeps the predictors between runs. Times are medians, after one run that is not counted.
"""

import argparse
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd

HERE = Path(__file__).parent
WINDOW = "--warning=10ms..100ms"


def seconds(command: list[object]) -> tuple[float, float]:
    """Wall time, and processor time on all threads."""
    before, started = os.times(), time.perf_counter()
    subprocess.run(list(map(str, command)), check=True, capture_output=True)
    after = os.times()
    processor = after.children_user + after.children_system - before.children_user - before.children_system
    return time.perf_counter() - started, processor


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shots", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--launcher", type=Path, default=HERE.parent / "tokawatch")
    parser.add_argument("--runs", type=int, default=9)
    arguments = parser.parse_args()
    shots, folder, ours = arguments.shots, arguments.folder, arguments.launcher.absolute()
    folder.mkdir(parents=True, exist_ok=True)

    table = pd.read_parquet(shots)
    last = table[table.shot == table.shot.max()]
    last.to_csv(folder / "shot.csv", index=False)
    last.to_parquet(folder / "shot.parquet")
    jobs: dict[str, list[object]] = {"--help": [ours, "--help"], "train --help": [ours, "train", "--help"]}
    for model in ("boosting", "auto"):
        predictor = folder / f"{model}.tkw"
        if not predictor.exists():
            seconds([ours, "train", shots, WINDOW, "--model", model, "--out", predictor])
        for shot in (folder / "shot.csv", folder / "shot.parquet"):
            jobs[f"predict, {model}, {shot.name}"] = [ours, "predict", predictor, shot, "--out", folder / "scores.csv"]
    jobs["train, boosting"] = [ours, "train", shots, WINDOW, "--model", "boosting", "--out", folder / "timed.tkw"]
    jobs["pandas and LightGBM"] = [
        sys.executable,
        HERE / "lightgbm_job.py",
        shots,
        0.005,
        0.01,
        0.1,
        folder / "lgb.txt",
    ]

    # The jobs take turns, so that a busy spell falls on all of them.
    rounds = [[seconds(command) for command in jobs.values()] for _ in range(arguments.runs + 1)][1:]
    for name, runs in zip(jobs, zip(*rounds, strict=True), strict=True):
        wall, processor = map(statistics.median, zip(*runs, strict=True))
        print(f"{name:36}{wall:7.2f} s{processor:7.2f} s of processor time")


if __name__ == "__main__":
    main()
