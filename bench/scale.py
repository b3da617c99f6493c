"""Times whole commands on simulated archives, with their peak memory: scale.py FOLDER [SHOTS ...]

TOKAWATCH_OPTS applies, so -Xmx512m makes the largest archive larger than the heap. It needs Linux, and
1 GB in FOLDER for 20,000 shots.
"""

import argparse
import os
import subprocess
import time
from pathlib import Path

TOKAWATCH = os.environ.get("TOKAWATCH", str(Path(__file__).parent.parent / "tokawatch"))


def measure(*arguments: object) -> str:
    """Wall seconds, processor seconds and peak resident megabytes, as cells of a table."""
    start = time.monotonic()
    with subprocess.Popen([TOKAWATCH, *map(str, arguments)], stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{arguments[0]} failed")
    return f"{time.monotonic() - start:.0f} | {usage.ru_utime + usage.ru_stime:.0f} | {usage.ru_maxrss / 1024:,.0f}"


def simulated(folder: Path, shots: int, seed: int) -> Path:
    path = folder / f"{shots}-{seed}.parquet"
    if not path.exists():
        measure("simulate", "--machine", "short-pulse", "--shots", shots, "--seed", seed, "--out", path)
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("shots", type=int, nargs="*", default=[200, 2000, 20000])
    parser.add_argument("--model", default="boosting")
    options = parser.parse_args()
    print("| Shots | Command | Seconds | Processor seconds | Peak MB | Output MB |\n|---|---|---|---|---|---|")
    for shots in options.shots:
        training, test = (simulated(options.folder, shots, seed) for seed in (0, 2))
        predictor = options.folder / f"{shots}-{options.model}.tkw"
        report = predictor.with_suffix("")
        for output, arguments in (
            (predictor, ("train", training, "--model", options.model, "--out", predictor)),
            (report / "report.html", ("evaluate", predictor, test, "--out", report)),
        ):
            cells = measure(*arguments)
            print(f"| {shots:,} | `{arguments[0]}` | {cells} | {output.stat().st_size / 1e6:.1f} |", flush=True)


if __name__ == "__main__":
    main()
