"""Compares each predictor's C and ONNX exports with Java, and times them.

    python exports.py SHOTS PREDICTOR.tkw...

The C program scores every shot, as `predict` does. ONNX Runtime scores the recorded features on one
thread, and its time is net of the call overhead of a model that does nothing.
"""

import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
import pandas as pd

TOKAWATCH = Path(__file__).parents[1] / "tokawatch"


def output(*command: object) -> str:
    return subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, check=True, text=True).stdout


def session(model: bytes) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(model, options)


def empty_twin(model: onnx.ModelProto) -> bytes:
    """A model with the same inputs, which it hands back."""
    names = {"features": "score", "state": "next_state"}
    nodes = [onnx.helper.make_node("Identity", [given], [result]) for given, result in names.items()]
    outputs = [onnx.helper.make_value_info(names[given.name], given.type) for given in model.graph.input]
    graph = onnx.helper.make_graph(nodes, "empty", model.graph.input, outputs)
    twin = onnx.helper.make_model(graph, ir_version=model.ir_version, opset_imports=model.opset_import)
    return bytes(twin.SerializeToString())


def play(model: bytes, rows: Any) -> tuple[Any, float]:
    """Returns the scores, and a call's median microseconds."""
    runner = session(model)
    width, size = (given.shape[-1] for given in runner.get_inputs())
    scores, seconds = [], []
    for row in rows:
        if row[0]:
            state = np.zeros(size, np.float32)
        inputs = {"features": row[None, 3 : 3 + width], "state": state}
        start = time.perf_counter()
        score, state = runner.run(["score", "next_state"], inputs)
        seconds.append(time.perf_counter() - start)
        scores.append(score[0])
    return np.array(scores), 1e6 * float(np.median(seconds))


def in_onnx(predictor: Path, table: Path, folder: Path) -> dict[str, float]:
    output(TOKAWATCH, "export", predictor, table, "--to", "onnx", "--out", folder)
    rows = pd.read_csv(folder / "features.csv").to_numpy(np.float32)[:10_000]
    model = onnx.load(folder / "model.onnx")
    onnx.checker.check_model(model)
    scores, micros = play(model.SerializeToString(), rows)
    largest = np.abs(scores - rows[:, -scores.shape[1] :]).max()
    return {"ONNX: largest difference": largest, "ONNX: us": micros - play(empty_twin(model), rows)[1]}


def in_c(predictor: Path, table: Path, folder: Path) -> dict[str, float]:
    output(TOKAWATCH, "export", predictor, table, "--to", "c", "--out", folder)
    output(TOKAWATCH, "predict", predictor, table, "--out", folder / "java.csv")
    micros = re.findall(r"took (\S+) us", output("make", "-C", folder, "predictor", "check"))
    with table.open() as given, (folder / "c.csv").open("w") as result:
        subprocess.run([folder / "predictor"], stdin=given, stdout=result, check=True)
    java, c = (pd.read_csv(folder / name) for name in ("java.csv", "c.csv"))
    differences = (java.score.fillna(-1) - c.score.fillna(-1)).abs()
    return {
        "C: scores": java.score.count(),
        "C: off by over 1e-4": (differences > 1e-4).sum(),
        "C: largest difference": differences.max(),
        "C: other alarms": (java.alarm != c.alarm).sum(),
        "C: us": float(micros[0]),
    }


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        table = Path(name) / "shots.csv"
        output(TOKAWATCH, "convert", sys.argv[1], "--out", table)
        for predictor in map(Path, sys.argv[2:]):
            folder = Path(name) / predictor.stem
            figures = in_c(predictor, table, folder) | in_onnx(predictor, table, folder)
            print(predictor.stem, *(f"{key} {value:.5g}" for key, value in figures.items()), sep="\t", flush=True)


if __name__ == "__main__":
    main()
