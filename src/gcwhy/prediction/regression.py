"""Least squares for weights that must be positive and that one log only partly determines."""

import numpy as np

from gcwhy.analysis.columns import Numbers


def fit_positive(
    design: Numbers, observed: Numbers, prior: Numbers, covariance: Numbers, start: Numbers | None = None
) -> Numbers:
    """The most probable weights, where each row's error is 1 and their logarithms are normal around `log(prior)`."""
    gram, target = design.T @ design, design.T @ observed
    precision, centre = np.linalg.inv(covariance), np.log(prior)

    def loss(logs: Numbers) -> float:
        weights, off = np.exp(logs), logs - centre
        return float(weights @ (gram @ weights - 2 * target) + off @ precision @ off)

    logs = centre if start is None else np.log(start)
    best, damping = loss(logs), 1.0
    for _ in range(120):  # Levenberg and Marquardt's method
        weights = np.exp(logs)
        slope = weights * (gram @ weights - target) + precision @ (logs - centre)
        curvature = gram * np.outer(weights, weights) + precision + damping * np.eye(len(logs))
        trial = logs - np.linalg.solve(curvature, slope).clip(-3, 3)
        gain = best - loss(trial)
        if gain > 0:
            logs, best, damping = trial, best - gain, damping / 3
        else:
            damping *= 5
        if abs(gain) < 1e-3:
            break
    return np.exp(logs)
