"""Runs model.onnx on recorded features, and compares its scores with Java's. It needs numpy and onnxruntime."""

from pathlib import Path

import numpy as np
import onnxruntime

folder = Path(__file__).parent
session = onnxruntime.InferenceSession(folder / "model.onnx")
width, state_size = (given.shape[-1] for given in session.get_inputs())

# A row is an armed tick: whether the state starts afresh, the shot, the time, the features, then Java's scores.
rows = np.genfromtxt(folder / "features.csv", delimiter=",", skip_header=1, dtype=np.float32, ndmin=2)
largest = 0.0
for row in rows:
    if row[0]:
        state = np.zeros(state_size, np.float32)
    score, state = session.run(["score", "next_state"], {"features": row[None, 3 : 3 + width], "state": state})
    largest = max(largest, float(np.abs(score[0] - row[3 + width :]).max()))
print(f"{len(rows)} ticks; the largest difference from Java's scores is {largest:.2g}")
