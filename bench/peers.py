"""Times the fastest peers on fixed workloads. Run it beside the product's benchmark and quote ratios.

    python peers.py [svm forest boosting nets latency] --data FILE

Each line printed is: workload, who ran it, median milliseconds, separated by tabs.
Training uses every core and is timed in-process, without start-up or reading. Latency is one
sample on one thread, and includes Python's call overhead, printed as empty-latency: take it off.
"""

import argparse
import io
import os
import statistics
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

os.environ["ORT_DISABLE_TELEMETRY"] = "1"


def rows(data: Path) -> tuple[NDArray[Any], NDArray[Any]]:
    """Samples with a plasma in them: standardised signals; positive in the last 50 ms."""
    table = pd.read_parquet(data)
    table = table[(table.ip.abs() > 1e5) & ~(table.time_until_disrupt < 0)]
    x = table.drop(columns=["shot", "time", "time_until_disrupt"]).astype("float64").assign(ip=table.ip.abs())
    x = x.clip(x.quantile(0.005), x.quantile(0.995), axis=1)
    return ((x - x.mean()) / x.std()).fillna(0).to_numpy("float32"), (table.time_until_disrupt <= 0.05).to_numpy(int)


def report(workload: str, who: str, work: Callable[[], object], runs: int = 3, warm_up: int = 0) -> None:
    seconds = []
    for _ in range(warm_up + runs):
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    print(f"{workload}\t{who}\t{statistics.median(seconds[warm_up:]) * 1e3:.4f}", flush=True)


def svm(data: Path) -> None:
    import sklearn.svm
    import sklearnex.svm

    x, y = rows(data)
    for name, module, runs in (("scikit-learn", sklearn.svm, 1), ("oneDAL", sklearnex.svm, 3)):
        report("svm-fit", name, partial(module.SVC(C=0.33, gamma=0.1).fit, x, y), runs)


def forest(data: Path) -> None:
    import sklearn.ensemble
    import sklearnex.ensemble

    x, y = rows(data)
    for name, module, runs in (("scikit-learn", sklearn.ensemble, 1), ("oneDAL", sklearnex.ensemble, 3)):
        report("forest-fit", name, partial(module.RandomForestClassifier(200, n_jobs=-1).fit, x, y), runs)


def boosting(data: Path) -> None:
    from lightgbm import LGBMClassifier
    from xgboost import XGBClassifier

    x, y = rows(data)
    report(
        "boosting-fit",
        "LightGBM",
        lambda: LGBMClassifier(n_estimators=1000, max_depth=6, num_leaves=64, verbose=-1).fit(x, y),
    )
    report(
        "boosting-fit", "XGBoost", lambda: XGBClassifier(n_estimators=1000, max_depth=6, learning_rate=0.1).fit(x, y)
    )


def networks() -> dict[str, tuple[Any, tuple[int, int, int]]]:
    import torch
    from torch import nn

    class Lstm(nn.Module):
        def __init__(self, signals: int, hidden: int) -> None:
            super().__init__()
            self.lstm, self.head = nn.LSTM(signals, hidden, 2, batch_first=True), nn.Linear(hidden, 1)

        def forward(self, x: torch.Tensor) -> Any:
            return self.head(self.lstm(x)[0])

    class Transformer(nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.embed, self.head = nn.Linear(6, 64), nn.Linear(64, 1)
            self.encoder = nn.TransformerEncoder(nn.TransformerEncoderLayer(64, 4, 128, 0.0, batch_first=True), 2)

        def forward(self, x: torch.Tensor) -> Any:
            mask = nn.Transformer.generate_square_subsequent_mask(x.shape[1], x.device)
            return self.head(self.encoder(self.embed(x), mask=mask, is_causal=True))

    class Hybrid(nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.conv = nn.Sequential(
                nn.Conv1d(7, 32, 5, padding=2), nn.ReLU(), nn.Conv1d(32, 64, 3, padding=1), nn.ReLU()
            )
            self.lstm = nn.LSTM(64, 64, 2, batch_first=True, bidirectional=True)
            self.attend, self.head = nn.Linear(128, 1), nn.Linear(128, 4)

        def forward(self, x: torch.Tensor) -> Any:
            h = self.lstm(self.conv(x.transpose(1, 2)).transpose(1, 2))[0]
            return self.head((torch.softmax(self.attend(h), 1) * h).sum(1))

    return {
        "lstm22": (Lstm(10, 22), (256, 20, 10)),
        "lstm64": (Lstm(6, 64), (32, 520, 6)),
        "transformer": (Transformer(), (32, 520, 6)),
        "cnn-bilstm": (Hybrid(), (64, 150, 7)),
    }


def nets(data: Path) -> None:
    import torch

    def step(net: Any, adam: Any, x: torch.Tensor, y: torch.Tensor) -> None:
        adam.zero_grad()
        torch.nn.functional.binary_cross_entropy_with_logits(net(x), y).backward()
        adam.step()

    for name, (net, shape) in networks().items():
        x = torch.randn(shape)
        y = (torch.rand_like(net(x)) > 0.5).float()
        report(f"{name}-step", "PyTorch", partial(step, net, torch.optim.Adam(net.parameters()), x, y), 15, 5)


def latency(data: Path) -> None:
    import onnxruntime
    import torch
    from skl2onnx import to_onnx
    from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
    from sklearn.svm import SVC

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1

    def run(name: str, model: bytes, samples: NDArray[Any]) -> None:
        session = onnxruntime.InferenceSession(model, options)
        key, turn = session.get_inputs()[0].name, iter(range(10**9))
        report(
            f"{name}-latency",
            "ONNX Runtime",
            lambda: session.run(None, {key: samples[next(turn) % len(samples)]}),
            3000,
            300,
        )

    def exported(net: torch.nn.Module, sample: NDArray[Any]) -> bytes:
        file = io.BytesIO()
        torch.onnx.export(net, torch.from_numpy(sample), file, dynamo=False)
        return file.getvalue()

    x, y = rows(data)
    one, window = (np.random.default_rng(0).normal(size=(50, 1, n, 6)).astype("float32") for n in (1, 80))
    run("empty", exported(torch.nn.ReLU(), one[0]), one)
    run("lstm64", exported(networks()["lstm64"][0], one[0]), one)
    run("transformer", exported(networks()["transformer"][0], window[0]), window)
    for name, model in (
        ("forest", RandomForestClassifier(200, n_jobs=-1)),
        (
            "boosting",
            HistGradientBoostingClassifier(max_iter=1000, max_depth=6, max_leaf_nodes=64, early_stopping=False),
        ),
        ("svm", SVC(C=0.33, gamma=0.1)),
    ):
        model.fit(x, y)
        plain = None if name == "svm" else {"zipmap": False}
        run(name, to_onnx(model, x[:1], options=plain).SerializeToString(), x[:, None])


if __name__ == "__main__":
    jobs = {job.__name__: job for job in (svm, forest, boosting, nets, latency)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*")
    parser.add_argument("--data", type=Path, required=True)
    arguments = parser.parse_args()
    for chosen in arguments.groups or jobs:
        jobs[chosen](arguments.data)
