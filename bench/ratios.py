"""Times the peers and Tokawatch one after the other, and prints how many times faster Tokawatch is.

    python ratios.py [GROUP...] --data FILE

Run it with the Python of environment.yml. A peer's latency is taken net of its call overhead.
"""

import subprocess
import sys
from collections import defaultdict
from pathlib import Path

HERE = Path(__file__).parent


def timings(command: list[str]) -> dict[str, dict[str, float]]:
    """Milliseconds by workload and by who ran it."""
    run = subprocess.run([*command, *sys.argv[1:]], stdout=subprocess.PIPE, text=True, check=False)
    if run.returncode != 0:
        sys.exit(run.returncode)
    found: dict[str, dict[str, float]] = defaultdict(dict)
    for workload, who, milliseconds in (line.split("\t") for line in run.stdout.splitlines() if line.count("\t") == 2):
        found[workload][who] = float(milliseconds)
    return found


def main() -> None:
    ours = timings([str(HERE / "run")])
    peers = timings([sys.executable, str(HERE / "peers.py")])
    overhead = min(peers["empty-latency"].values(), default=0.0)
    print("workload\ttokawatch ms\tfastest peer\tpeer ms\tratio")
    for workload, times in ours.items():
        row = f"{workload}\t{times['tokawatch']:.5g}"
        if rivals := peers.get(workload):
            peer = min(rivals, key=rivals.__getitem__)
            net = rivals[peer] - (overhead if workload.endswith("-latency") else 0)
            row += f"\t{peer}\t{net:.5g}\t{net / times['tokawatch']:.2f}"
        print(row)


if __name__ == "__main__":
    main()
