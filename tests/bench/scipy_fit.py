"""The peer of `scalefit fit`: the USL through SciPy, for each series of a name,n,throughput table."""
import sys

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import curve_fit


def usl(n: NDArray[np.float64], alpha: float, beta: float, gamma: float) -> NDArray[np.float64]:
    return gamma * n / (1 + alpha * (n - 1) + beta * n * (n - 1))


table = np.loadtxt(sys.argv[1], delimiter=",", skiprows=1)
for rows in np.split(table, np.flatnonzero(np.diff(table[:, 0])) + 1):
    found, covariance = curve_fit(usl, rows[:, 1], rows[:, 2], p0=(0.05, 0.001, rows[0, 2]))
    print(found, np.sqrt(np.diag(covariance)))
