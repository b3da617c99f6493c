"""Runs model.onnx on recorded features, and compares its scores with Java's. It needs numpy and onnxruntime."""

from pathlib import Path

import numpy as np
import onnxruntime

folder = Path(__file__).parent
session = onnxruntime.InferenceSession(folder / "model.onnx")
width, state_size = (given.shape[-1] for given in session.get_inputs())

# A row is an armed tick: whether the state starts afresh, the shot, the time, the features, then Java's scores.
rows = np.genfromtxt(folder / "features.csv", delimiter=",", skip_header=1, dtype=np.float32, ndmin=2)
differences = []
for row in rows:
    if row[0]:
        state = np.zeros(state_size, np.float32)
    score, state = session.run(["score", "next_state"], {"features": row[None, 3 : 3 + width], "state": state})
    differences.append(score[0] - row[3 + width :])
largest = np.abs(differences).max()
print(f"{len(rows)} ticks; the largest difference from Java's scores is {largest:.2g}")
raise SystemExit(0 if largest <= 1e-4 else 1)
