"""The job of `tokawatch train --model boosting`, as a careful user writes it in pandas and LightGBM.

    python lightgbm_job.py SHOTS.parquet STEP_S MIN_WARNING_S MAX_WARNING_S MODEL.txt

It builds the features once, fits without the latest quarter of the shots and scores those, then fits on
all the shots and saves that model. It prints the scores, and the seconds that each part took.
"""

import json
import sys
import time

import lightgbm as lgb
import numpy as np
import pandas as pd

LAGS = (1, 4, 16)
SETTINGS = {"objective": "binary", "learning_rate": 0.03, "feature_fraction": 0.5, "verbose": -1}
TREES = 400


def resample(table: pd.DataFrame, step: float) -> pd.DataFrame:
    """The last value at each step, while there is a plasma."""
    table = table.sort_values(["shot", "time"], ignore_index=True)
    times = table.time.to_numpy("float64")
    rows, ticks = [], []
    for own in table.groupby("shot").indices.values():
        ticks.append(np.arange(times[own[0]], times[own[-1]] + 1e-6, step))
        rows.append(own[np.searchsorted(times[own], ticks[-1] + 1e-6, "right") - 1])
    held = table.iloc[np.concatenate(rows)].assign(time=np.concatenate(ticks))
    held = held.assign(ip=held.ip.abs(), time_until_disrupt=held.shot.map(disruption_times(table)) - held.time)
    plasma = (held.ip > 0.15 * held.ip.quantile(0.9)) & ~(held.time_until_disrupt < 0)
    return held[plasma].reset_index(drop=True)


def disruption_times(table: pd.DataFrame) -> pd.Series:
    return (table.time + table.time_until_disrupt).groupby(table.shot).median()


def features(table: pd.DataFrame) -> np.ndarray:
    """Each signal; and over each lag its change, its spread and its distance from its mean."""
    signals = table.drop(columns=["shot", "time", "time_until_disrupt"]).astype("float64")
    signals /= signals.abs().median().clip(lower=1)
    shots = signals.groupby(table.shot)
    columns = [signals]
    for lag in LAGS:
        recent = shots.rolling(lag + 1, min_periods=1)
        columns += [shots.diff(lag), recent.std().droplevel(0), signals - recent.mean().droplevel(0)]
    return pd.concat(columns, axis=1).to_numpy("float32")


def score(ticks: pd.DataFrame, shortest: float, longest: float) -> dict[str, float]:
    """The AUC of the shots' peak scores, and the best on-time rate at 10% false alarms."""

    def peaks(wanted: pd.Series) -> np.ndarray:
        return ticks.score.where(wanted).groupby(ticks.shot).max().fillna(-1).to_numpy()

    disruptive = disruption_times(ticks).notna().to_numpy()
    in_time = peaks(~(ticks.time_until_disrupt < shortest - 1e-5))
    early = peaks(ticks.time_until_disrupt > longest + 1e-5)
    thresholds = np.unique(in_time)[:, None]
    allowed = (in_time[~disruptive] >= thresholds).mean(axis=1) <= 0.1
    on_time = ((in_time >= thresholds) & (early < thresholds))[:, disruptive].mean(axis=1)
    auc = (1 + np.sign(in_time[disruptive, None] - in_time[~disruptive]).mean()) / 2
    return {"auc": auc, "on_time_at_10pc": on_time[allowed].max(initial=0)}


def main(shots: str, step: float, shortest: float, longest: float, out: str) -> None:
    started = time.perf_counter()
    ticks = resample(pd.read_parquet(shots), step)
    x, y = features(ticks), (ticks.time_until_disrupt <= longest / 2).to_numpy()
    test = (ticks.shot > ticks.shot.drop_duplicates().quantile(0.75)).to_numpy()
    prepared = time.perf_counter()
    twin = lgb.train(SETTINGS, lgb.Dataset(x[~test], y[~test]), TREES)
    figures = score(ticks[test].assign(score=twin.predict(x[test])), shortest, longest)
    tested = time.perf_counter()
    lgb.train(SETTINGS, lgb.Dataset(x, y), TREES).save_model(out)
    seconds = {"features": prepared - started, "test": tested - prepared, "refit": time.perf_counter() - tested}
    print(json.dumps(figures | {"seconds": seconds}))


if __name__ == "__main__":
    main(sys.argv[1], float(sys.argv[2]), float(sys.argv[3]), float(sys.argv[4]), sys.argv[5])
