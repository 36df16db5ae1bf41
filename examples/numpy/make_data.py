#!/usr/bin/env python3
"""Writes the inputs of matmul.cl, and NumPy's result, beside this script."""

from pathlib import Path

import numpy as np

random = np.random.default_rng(1)
left = random.uniform(-1, 1, (32, 64)).astype(np.float32)
right = random.uniform(-1, 1, (64, 48)).astype(np.float32)
for name, matrix in (("left", left), ("right", right), ("product", left @ right)):
    np.save(Path(__file__).with_name(f"{name}.npy"), matrix)
