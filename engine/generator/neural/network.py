"""Runs the language model. All the drafts of a verse share one cache, in which each token sees only its ancestors."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

GRAPH_FILE = "graph.onnx"
EMBEDDINGS_FILE = "embeddings.npy"
MAX_POSITIONS = 2048
ROOT = -1  # the parent of a token that follows the settled text directly
HIDDEN = np.float32(-1e9)
GROWTH = 512


class Network:
    """The loaded model. It holds no state, so threads may share it."""

    def __init__(self, folder: Path, threads: int | None) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads or 0
        options.log_severity_level = 3
        self.session = onnxruntime.InferenceSession(folder / GRAPH_FILE, options, ["CPUExecutionProvider"])
        self.embeddings: np.ndarray = np.load(folder / EMBEDDINGS_FILE, mmap_mode="r")
        self.caches = [given for given in self.session.get_inputs() if "capacity" in given.shape]


class TokenTree:
    """Settled text, and a tree of the tokens tried after it. A token is known by its slot in the cache."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._binding = network.session.io_binding()
        self.settled = 0
        self._used = 0
        _, heads, _, width = network.caches[0].shape
        self._cache = np.zeros((len(network.caches), heads, 0, width), np.float32)
        self._masks = np.zeros((0, 0), np.float32)
        self._positions = np.zeros(0, np.int64)

    def grow(self, tokens: Sequence[int], parents: Sequence[int], wanted: Sequence[int] | None = None) -> np.ndarray:
        """Put tokens in the next slots. Returns log-probabilities of what follows each, or each `wanted` one."""
        start, end = self._used, self._used + len(tokens)
        self._reserve(end)
        for slot, parent in enumerate(parents, start):
            if parent == ROOT:
                self._masks[slot, : self.settled] = 0
                self._masks[slot, self.settled :] = HIDDEN
                self._positions[slot] = self.settled
            else:
                self._masks[slot] = self._masks[parent]
                self._positions[slot] = self._positions[parent] + 1
            self._masks[slot, slot] = 0
        self._used = end
        inputs = {
            "embeddings": self._network.embeddings[list(tokens)].astype(np.float32)[None],
            "positions": self._positions[None, start:end],
            "mask": np.ascontiguousarray(self._masks[None, None, start:end, :end]),
            "last": np.array([end - 1], np.int32),
            "total": np.array(end, np.int32),
            "wanted": np.array(range(len(tokens)) if wanted is None else wanted, np.int64),
        }
        for name, array in inputs.items():
            self._binding.bind_cpu_input(name, array)
        self._binding.bind_output("log_probabilities")
        self._network.session.run_with_iobinding(self._binding)
        return np.array(self._binding.get_outputs()[0].numpy()[0])

    @property
    def next_slot(self) -> int:
        return self._used

    def settle(self, slot: int) -> None:
        """Make the path to `slot` settled text, and forget every other branch."""
        path = self.settled + np.flatnonzero(self._masks[slot, self.settled : self._used] == 0)
        self._cache[:, :, self.settled : self.settled + len(path)] = self._cache[:, :, path]
        self.settled = self._used = self.settled + len(path)

    def prune(self) -> None:
        """Forget every branch."""
        self._used = self.settled

    def read(self, tokens: Sequence[int]) -> np.ndarray:
        """Add settled text. Returns log-probabilities of what follows it."""
        self.prune()
        parents = [ROOT, *range(self._used, self._used + len(tokens) - 1)]
        following = self.grow(tokens, parents, [len(tokens) - 1])
        self.settle(self._used - 1)
        return np.asarray(following[0])

    def _reserve(self, slots: int) -> None:
        capacity = len(self._positions)
        if slots <= capacity:
            return
        extra = slots - capacity + GROWTH
        layers, heads, _, width = self._cache.shape
        smaller, self._cache = self._cache, np.zeros((layers, heads, capacity + extra, width), np.float32)
        self._cache[:, :, :capacity] = smaller
        self._masks = np.pad(self._masks, (0, extra), constant_values=HIDDEN)
        self._positions = np.pad(self._positions, (0, extra))
        # The model writes into the very arrays that it reads, so the cache is never copied.
        self._binding.bind_output("log_probabilities")
        for described, layer in zip(self._network.caches, self._cache, strict=True):
            place = ("cpu", 0, np.float32, (1, *layer.shape), layer.ctypes.data)
            self._binding.bind_input(described.name, *place)
            self._binding.bind_output(f"new_{described.name}", *place)
