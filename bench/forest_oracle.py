"""Prints scikit-learn's held-out AUC on the synthetic rows that ForestTest makes."""

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import roc_auc_score

WIDTH = 6


def rows(count: int, state: int) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    x = np.empty((count, WIDTH + 1))
    for place in np.ndindex(x.shape):
        state = state * 48271 % 2147483647
        x[place] = 4.0 * state / 2147483647 - 2
    return x[:, :WIDTH], x[:, 0] * x[:, 1] + np.sin(2 * x[:, 2]) + 0.5 * x[:, 3] + x[:, WIDTH] > 1


if __name__ == "__main__":
    features, positive = rows(5000, 2)
    forest = RandomForestClassifier(200, random_state=0).fit(*rows(5000, 1))
    print(round(roc_auc_score(positive, forest.predict_proba(features)[:, 1]), 4))
