"""From a DataFrame to alarms and back, through the command line and --json.

    python shots_to_alarms.py [TOKAWATCH]

TOKAWATCH is the launcher's path, if it is not on the PATH. The shots are simulated.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import pandas as pd

LAUNCHER = sys.argv[1] if len(sys.argv) > 1 else "tokawatch"


def tokawatch(*arguments: object) -> Any:
    """Runs a command and returns its result. Progress and errors go to standard error."""
    command = [LAUNCHER, *map(str, arguments), "--json"]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def main(folder: Path) -> None:
    # Put your own table here: the columns shot, time, time_until_disrupt and one for each signal.
    tokawatch("simulate", "--machine", "medium", "--shots", 150, "--out", folder / "shots.csv")
    shots = pd.read_csv(folder / "shots.csv")

    # Neighbouring shots are near repeats, so test on the latest ones.
    latest = shots.shot > shots.shot.quantile(0.7)
    old, new, predictor = folder / "old.csv", folder / "new.csv", folder / "predictor.tkw"
    shots[~latest].to_csv(old, index=False)
    shots[latest].to_csv(new, index=False)

    tokawatch("train", old, "--model", "boosting", "--step", "10ms", "--false-alarms", "10%", "--out", predictor)
    model = tokawatch("evaluate", predictor, new)["models"][0]
    for name in ("on_time", "false_alarms"):
        print(f"{name}: {model[name]['count']} of {model[name]['total']} simulated shots")
    print(pd.DataFrame(model["shots"]).outcome.value_counts().to_string())

    tokawatch("predict", predictor, new, "--out", folder / "scores.csv")
    scores = pd.read_csv(folder / "scores.csv")
    print("First alarms, in seconds:")
    print(scores[scores.alarm == 1].groupby("shot").time.min().head().to_string())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
