"""A small graph network. The one forward pass runs on numpy here and on torch in training."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from engine.detector.graphs import Graph

Array = Any
Weights = Mapping[str, Array]
WORD_HEAD, SYLLABLE_HEAD = 0, 1  # the logits that an edge's two words are of one family, and that its syllables rhyme


class Operations:
    """What numpy and torch spell differently."""

    def rows(self, table: Array, numbers: Array) -> Array:
        return table.take(numbers, axis=0)

    def zeros(self, rows: int, like: Array) -> Array:
        return np.zeros((rows, *like.shape[1:]), like.dtype)

    def join(self, parts: list[Array], axis: int) -> Array:
        return np.concatenate(parts, axis)

    def where(self, flags: Array) -> Array:
        return flags.nonzero()[0]

    def relu(self, values: Array) -> Array:
        return np.maximum(values, np.zeros(values.shape, np.float32), out=values)

    def strongest(self, messages: Array, slots: Array, size: int) -> Array:
        """For each of `size` slots, the greatest of each channel sent to it, and at least 0."""
        channels = messages.shape[1]
        greatest = np.zeros(size * channels, np.float32)
        cells = np.arange(size * channels).reshape(size, channels).take(slots, axis=0)
        np.maximum.at(greatest, cells.ravel(), messages.ravel())
        return greatest.reshape(size, channels)


def _embed(table: Array, categories: Array, ops: Operations) -> Array:
    total = ops.rows(table, categories[0])
    for kind in categories[1:]:
        total += ops.rows(table, kind)
    return total


def _add_node_terms(total: Array, nodes: Array, weight: Array, slots: Array, ops: Operations) -> Array:
    """Add to each edge what its two nodes, seen among the nodes beside them, say of it."""
    count, width = len(nodes), len(weight) // nodes.shape[1]
    padding = ops.zeros(width // 2, nodes)
    padded = ops.join([padding, nodes, padding], 0)
    terms = (ops.join([padded[at : at + count] for at in range(width)], 1) @ weight).reshape(2 * count, -1)
    total += ops.rows(terms, slots[0])
    total += ops.rows(terms, slots[1])
    return total


def forward(weights: Weights, graph: Graph, ops: Operations) -> tuple[Array, Array]:
    """Each edge's logits at first sight, and after the promising edges have heard from the edges around them."""
    nodes = ops.relu(_embed(weights["node_table"], graph.node_categories, ops))
    slots = graph.ends * 2  # a node has one slot as an edge's earlier end and one as its later
    slots[1] += 1
    state = _embed(weights["edge_table"], graph.edge_categories, ops)
    state += graph.edge_features.T @ weights["features"]
    state = ops.relu(_add_node_terms(state, nodes, weights["nodes"], slots, ops))
    first_sight = state @ weights["first_sight"] + weights["first_bias"]

    kept = ops.where(first_sight[:, WORD_HEAD] > weights["cut_off"])
    state, slots = ops.rows(state, kept), slots[:, kept]
    renumbered = ops.zeros(len(first_sight) + 1, kept)  # from 1, leaving 0 for an edge that is absent or cut
    renumbered[kept] = 1
    renumbered *= renumbered.cumsum(0)
    neighbours = ops.rows(renumbered, graph.neighbours.T[kept].reshape(-1))
    both_slots = slots.reshape(-1)
    for speak, from_nodes, from_self, from_neighbours, bias in zip(
        *(weights[name] for name in ("speak", "from_nodes", "from_self", "from_neighbours", "bias")), strict=True
    ):
        messages = ops.relu(state @ speak)
        heard = ops.strongest(ops.join([messages, messages], 0), both_slots, 2 * len(nodes))
        along = ops.rows(ops.join([ops.zeros(1, messages), messages], 0), neighbours)
        update = state @ from_self
        update += along.reshape(len(kept), len(from_neighbours)) @ from_neighbours
        update += bias
        state = state + ops.relu(_add_node_terms(update, heard.reshape(len(nodes), -1), from_nodes, slots, ops))
    logits = first_sight + 0
    logits[kept] = state @ weights["verdict"] + weights["verdict_bias"]
    return first_sight, logits
