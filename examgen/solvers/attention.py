"""Dot-product attention. Every matrix holds one token per row."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from examgen.solvers.activations import softmax


def attention_weights(scores: ArrayLike, causal: bool = False) -> Any:
    """The softmax of each row. With `causal`, a token gives no weight to later tokens."""
    values = np.asarray(scores, dtype=float)
    return softmax(np.where(np.tri(*values.shape), values, -np.inf) if causal else values)


def attend(
    queries: ArrayLike,
    keys: ArrayLike,
    values: ArrayLike,
    scaled: bool = True,
    causal: bool = False,
) -> Any:
    """softmax(QKᵀ / √d) V, where d is the width of a key. `scaled=False` leaves out √d."""
    q, k, v = (np.asarray(matrix, dtype=float) for matrix in (queries, keys, values))
    return attention_weights(q @ k.T / (np.sqrt(k.shape[1]) if scaled else 1), causal) @ v
