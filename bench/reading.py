"""Times the reading of large files by Tokawatch and by pandas or xarray: reading.py FOLDER [MEGABYTES]

Each side is a process of its own, timed from its first call to having every value in hand.
"""

import os
import statistics
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import xarray as xr

SIGNALS = 16
ROWS_A_SHOT = 5000
BYTES_A_ROW = {"csv": 197, "parquet": 66, "nc": 84}
PEERS = {
    "csv": {"pandas": "pd.read_csv(path)", "pandas with pyarrow": "pd.read_csv(path, engine='pyarrow')"},
    "parquet": {"pandas": "pd.read_parquet(path)"},
    "nc": {"xarray": "xr.load_dataset(path)"},
}
PEER = "import sys, time, pandas as pd, xarray as xr; path = sys.argv[1]; t = time.time(); {}; print(time.time() - t)"


def write(path: Path, rows: int) -> None:
    row = np.arange(rows)
    shot, time = (row // ROWS_A_SHOT).astype("int32"), row % ROWS_A_SHOT / 1000
    columns = {"shot": shot, "time": time, "time_until_disrupt": np.where(shot % 3 == 0, (5 - time).round(3), np.nan)}
    random = np.random.default_rng(0)
    columns |= {f"signal_{i}": random.standard_normal(rows, dtype="float32") for i in range(SIGNALS)}
    if path.suffix == ".nc":
        xr.Dataset({name: ("idx", values) for name, values in columns.items()}).to_netcdf(path)
    elif path.suffix == ".csv":
        import pyarrow.csv

        pyarrow.csv.write_csv(pyarrow.Table.from_pandas(pd.DataFrame(columns)), path)
    else:
        pd.DataFrame(columns).to_parquet(path)


def seconds(command: list[str]) -> float:
    environment = os.environ | {"BENCH_MAIN": "Reading"}
    return statistics.median(float(subprocess.check_output(command, env=environment).split()[0]) for _ in range(3))


def main(folder: Path, megabytes: int) -> None:
    for kind, peers in PEERS.items():
        path = folder / f"{megabytes}.{kind}"
        if not path.exists():
            write(path, megabytes * 1_000_000 // BYTES_A_ROW[kind])
        ours = seconds([str(Path(__file__).with_name("run")), str(path)])
        for name, call in peers.items():
            theirs = seconds([sys.executable, "-c", PEER.format(call), str(path)])
            size = path.stat().st_size / 1e6
            print(f"{kind}\t{size:.0f} MB\ttokawatch {ours:.2f} s\t{name} {theirs:.2f} s\t{theirs / ours:.2f} times")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 1000)
