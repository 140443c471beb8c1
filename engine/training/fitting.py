"""Fits the detector's graph network with torch. Import this only where the `train` extra is installed."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from engine.detector.graphs import EDGE_CATEGORIES, NODE_CATEGORIES, Graph
from engine.detector.network import SYLLABLE_HEAD, WORD_HEAD, Operations, Weights, forward

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
_WARM_UP = 0.1  # of the steps: every edge is kept until the first sight means something


class Design(NamedTuple):
    width: int  # of an edge's state
    messages: int
    node_width: int
    rounds: int
    first_window: int  # nodes seen at once, at first sight and then in each round
    window: int
    dropout: float
    cut_off: float  # an edge whose first logit is lower goes no further
    steps: int


class Batch(NamedTuple):
    graph: Graph
    pair: Tensor  # for each edge, its pair of words: the likeliest edge speaks for the pair
    pair_target: Tensor
    edge_target: Tensor | None  # whether the edge's own syllables rhyme
    pair_weight: Tensor | None = None


class _TorchOperations(Operations):
    def __init__(self, dropout: float) -> None:
        self._dropout = dropout

    def rows(self, table: Tensor, numbers: Tensor) -> Tensor:
        return table.index_select(0, numbers)

    def zeros(self, rows: int, like: Tensor) -> Tensor:
        return like.new_zeros((rows, *like.shape[1:]))

    def join(self, parts: list[Tensor], axis: int) -> Tensor:
        return torch.cat(parts, axis)

    def where(self, flags: Tensor) -> Tensor:
        return flags.nonzero()[:, 0]

    def relu(self, values: Tensor) -> Tensor:
        return functional.dropout(values.relu(), self._dropout) if self._dropout else values.relu()

    def strongest(self, messages: Tensor, slots: Tensor, size: int) -> Tensor:
        return self.zeros(size, messages).scatter_reduce(0, slots[:, None].expand_as(messages), messages, "amax")


def tensor(values: Any) -> Tensor:
    array = np.ascontiguousarray(values)
    return torch.as_tensor(array if array.dtype.kind == "i" else array.astype(np.float32), device=DEVICE)


def on_device(graph: Graph) -> Graph:
    return Graph._make(map(tensor, graph))


def per_pair(logits: Tensor, pair: Tensor) -> Tensor:
    return logits.new_zeros(len(logits)).scatter_reduce(0, pair, logits, "amax", include_self=False)


def predict(weights: Weights, graph: Graph) -> Tensor:
    """`graph` and the logits are on the device."""
    with torch.no_grad():
        return forward({name: tensor(array) for name, array in weights.items()}, graph, _TorchOperations(0))[1]


def _initial(design: Design, features: int) -> dict[str, Tensor]:
    width, messages, node_width, rounds = design[:4]
    shapes = {
        "features": (features, width),
        "nodes": (node_width * design.first_window, 2 * width),
        "first_sight": (width, 2),
        "speak": (rounds, width, messages),
        "from_nodes": (rounds, 2 * messages * design.window, 2 * width),
        "from_self": (rounds, width, width),
        "from_neighbours": (rounds, 2 * messages, width),
        "verdict": (width, 2),
    }
    weights = {name: torch.randn(shape) * (3 * shape[-2]) ** -0.5 for name, shape in shapes.items()}
    weights |= {
        "node_table": torch.randn(NODE_CATEGORIES, node_width) * 0.1,
        "edge_table": torch.randn(EDGE_CATEGORIES, width) * 0.03,
        "bias": torch.zeros(rounds, width),
        "first_bias": torch.full((2,), -2.0),
        "verdict_bias": torch.full((2,), -2.0),
    }
    return {name: values.to(DEVICE).requires_grad_() for name, values in weights.items()}


def _loss(logits: Tensor, batch: Batch) -> Tensor:
    cross_entropy = functional.binary_cross_entropy_with_logits
    by_pair = per_pair(logits[:, WORD_HEAD], batch.pair)[: len(batch.pair_target)]
    loss = cross_entropy(by_pair, batch.pair_target, batch.pair_weight)
    return loss if batch.edge_target is None else loss + cross_entropy(logits[:, SYLLABLE_HEAD], batch.edge_target) / 2


def fit(design: Design, batches: Sequence[Batch], seed: int, on_step: Callable[[], None]) -> Weights:
    torch.manual_seed(seed)
    torch.set_flush_denormal(True)
    rng, operations = Random(seed), _TorchOperations(design.dropout)
    weights = _initial(design, len(batches[0].graph.edge_features))
    optimiser = torch.optim.AdamW(weights.values(), weight_decay=0.1 if design.dropout else 0.02, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.01, total_steps=design.steps, pct_start=0.15)
    for step in range(design.steps):
        batch = rng.choice(batches)
        cut_off = design.cut_off if step > _WARM_UP * design.steps else -30.0
        first_sight, logits = forward({**weights, "cut_off": cut_off}, batch.graph, operations)
        optimiser.zero_grad()
        (_loss(logits, batch) + _loss(first_sight, batch) / 4).backward()
        optimiser.step()
        schedule.step()
        on_step()
    fitted = {name: values.detach().cpu().numpy() for name, values in weights.items()}
    return fitted | {"cut_off": np.array(design.cut_off, np.float32)}
