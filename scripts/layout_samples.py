"""Writes two made-up shots in each layout, and two ambiguous files, with the libraries that users have.

The readers' tests keep the two folders that it makes: layout_samples.py shots/src/test/resources
It needs numpy, pandas, pyarrow, pytables, openpyxl, xarray, netcdf4, zarr, h5py and scipy.
"""

import sys
from pathlib import Path

import h5py
import numpy as np
import pandas as pd
import scipy.io
import xarray as xr
import zarr

DISRUPTIONS = {1150805012: 0.015, 1150805013: np.nan}


def table() -> pd.DataFrame:
    times = np.arange(5) / 200
    parts = [
        pd.DataFrame(
            {
                "shot": shot,
                "time": times,
                "time_until_disrupt": (disruption - times).round(6),
                "ip": np.float32([1e5, 3e5, 3.5e5, 2e5, -500]) + 1000 * index,
                "n_e": np.float32([1e19, np.nan, 3e19, 4e19, 2e19]),
            }
        )
        for index, (shot, disruption) in enumerate(DISRUPTIONS.items())
    ]
    return pd.concat(parts, ignore_index=True)


def tables(out: Path, rows: pd.DataFrame) -> None:
    rows.to_csv(out / "expected.csv", index=False)
    rows.set_index("time").to_parquet(out / "indexed.parquet")
    rows.to_hdf(out / "pandas.h5", key="rows")
    with pd.ExcelWriter(out / "sheets.xlsx") as book:
        pd.DataFrame({"remarks": ["none"]}).to_excel(book, sheet_name="About")
        for shot, part in rows.groupby("shot"):
            sheet = part.drop(columns="shot").assign(ip=part.ip / 1e3)
            sheet = sheet.rename(columns={"ip": "Ip (kA)"})
            sheet.to_excel(book, sheet_name=f"Shot {shot}", startrow=2, index=False)


def arrays(out: Path, rows: pd.DataFrame) -> None:
    columns = {name: rows[name].to_numpy() for name in rows}
    pickled = np.array([{}] * len(rows))
    np.savez_compressed(out / "columns.npz", pickled=pickled, **columns)
    scipy.io.savemat(out / "columns.mat", columns, do_compression=True)
    with h5py.File(out / "version-7.3.mat", "w", userblock_size=512) as file:
        file.update({name: values[np.newaxis] for name, values in columns.items()})
    with open(out / "version-7.3.mat", "r+b") as raw:
        raw.write(b"MATLAB 7.3 MAT-file")
    structs = np.empty(2, [(name, object) for name in ("shot", "t_disrupt", "t", "Ip", "ne")])
    for index, (shot, part) in enumerate(rows.groupby("shot")):
        signals = (part[name].to_numpy() for name in ("time", "ip", "n_e"))
        structs[index] = (shot, DISRUPTIONS[shot], *signals)
    scipy.io.savemat(out / "structs.mat", {"shots": structs})

    flat = xr.Dataset({name: ("idx", values) for name, values in columns.items()})
    flat["time"] = flat.time.astype("float32")
    flat["ip"] = (flat.ip / 1e3).assign_attrs(units="kA")
    packed = {"ip": {"dtype": "int16", "scale_factor": 0.5}, "n_e": {"_FillValue": -9.0}}
    flat.to_netcdf(out / "flat.nc", encoding={"n_e": {"zlib": True, "_FillValue": -9.0}})
    flat.to_netcdf(out / "classic.nc", format="NETCDF3_64BIT", encoding=packed)
    grid = rows.set_index(["shot", "time"]).to_xarray()
    grid["n_e"] = grid.n_e.T
    grid.to_netcdf(out / "grid.nc")
    grid.to_zarr(out / "version-2.zarr", zarr_format=2, consolidated=False)
    radii = np.linspace(0, 1, len(rows))
    flat.assign(area=("radius", radii**2), radius=radii).to_netcdf(out / "radius.nc")


def references(out: Path, rows: pd.DataFrame) -> None:
    """A struct array as MATLAB 7.3 lays it out: each field refers to its elements' values."""
    with h5py.File(out / "structs-7.3.mat", "w", userblock_size=512) as file:
        struct = file.create_group("shots")
        struct.attrs["MATLAB_class"] = np.bytes_("struct")
        for name in ("shot", "t_disrupt", "time", "ip", "n_e"):
            field = struct.create_dataset(name, (len(DISRUPTIONS), 1), h5py.ref_dtype)
            for index, (shot, part) in enumerate(rows.groupby("shot")):
                values = {**part, "shot": shot, "t_disrupt": DISRUPTIONS[shot]}[name]
                empty = np.isnan(values).all()
                data = np.zeros(2, "u8") if empty else np.atleast_2d(values)
                value = file.create_dataset(f"#refs#/{name}{index}", data=data)
                value.attrs["MATLAB_class"] = np.bytes_("double")
                if empty:
                    value.attrs["MATLAB_empty"] = np.uint8(1)
                field[index, 0] = value.ref
    with open(out / "structs-7.3.mat", "r+b") as raw:
        raw.write(b"MATLAB 7.3 MAT-file")


def per_shot(out: Path, shot: int, part: pd.DataFrame) -> None:
    (out / "jddb").mkdir(exist_ok=True)
    disrupts = not np.isnan(DISRUPTIONS[shot])
    with h5py.File(out / "jddb" / f"{shot}.hdf5", "w") as file:
        signals = {"ip": part.ip, "n_e": part.n_e, "bolometer": np.ones((20, 30), "f4")}
        for name, values in signals.items():
            file[f"data/{name}"] = values
            file[f"data/{name}"].attrs.update(SampleRate=200, StartTime=0.0)
        file["meta/IsDisrupt"] = disrupts
        file["meta/DownTime"] = DISRUPTIONS[shot] if disrupts else 0.02
        file["data/elsewhere"] = h5py.ExternalLink("../flat.nc", "/ip")

    with h5py.File(out / "attributes.h5", "a") as file:
        own = file.create_group(str(shot))
        own.update({name: part[name] for name in ("time", "ip", "n_e")})
        own.attrs.update(IsDisrupt=disrupts, DownTime=DISRUPTIONS[shot] if disrupts else 0.02)
    part.drop(columns="shot").to_hdf(out / "keys.h5", key=f"shot_{shot}")

    root = zarr.open_group(out / "version-3" / f"{shot}.zarr")
    root.attrs["t_disrupt"] = DISRUPTIONS[shot] if disrupts else -1
    for group, name in (("summary", "ip"), ("interferometer", "n_e")):
        present = part.dropna(subset=name)
        inner = root.create_group(group)
        for key in ("time", name):
            inner.create_array(key, data=present[key].to_numpy(), chunks=(3,))


def ambiguous(out: Path) -> None:
    out.mkdir(parents=True)
    scipy.io.savemat(
        out / "empty-label.mat",
        {"shot": 30421.0, "time": [0.1, 0.2], "ip": [5.0, 6.0], "t_disrupt": np.empty((0, 0))},
    )
    with pd.ExcelWriter(out / "untimed-sheet.xlsx") as book:
        for shot, clock in (("30421", "Time (ms)"), ("30422", "Zeit (ms)")):
            pd.DataFrame({clock: [100], "ip": [5]}).to_excel(book, sheet_name=shot, index=False)


def layouts(out: Path) -> None:
    out.mkdir(parents=True)
    rows = table()
    tables(out, rows)
    arrays(out, rows)
    references(out, rows)
    for shot, part in rows.groupby("shot"):
        per_shot(out, shot, part)


if __name__ == "__main__":
    layouts(Path(sys.argv[1], "layouts"))
    ambiguous(Path(sys.argv[1], "ambiguous"))
