"""Turns a Llama checkpoint into an 8-bit ONNX graph, one matrix at a time and without torch.

Plain 8-bit products are the fastest that onnxruntime has, but a few huge channels would swamp their single scale.
So the residual stream is rotated at random, which spreads those channels out and changes no output
(Ashkboos et al. 2024, QuaRot).
"""

import json
from collections.abc import Mapping, Sequence
from functools import reduce
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401  (teaches numpy the checkpoint's bfloat16)
import numpy as np
import onnx
from onnx import TensorProto, external_data_helper, helper, numpy_helper
from safetensors import safe_open

from engine.generator.neural.network import EMBEDDINGS_FILE, GRAPH_FILE, MAX_POSITIONS

WEIGHTS_FILE = "weights.bin"
CONTRIB = "com.microsoft"
ROWS_AT_ONCE = 4096


class Checkpoint:
    """The model's matrices in single precision, with the adapter's low-rank change added."""

    def __init__(self, path: Path, adapter: Mapping[str, np.ndarray]) -> None:
        self._path = path
        self._adapter = adapter

    def stored(self, name: str) -> np.ndarray:
        # Opened afresh each time, so that the pages already read leave this process's memory.
        with safe_open(self._path, framework="np") as file:
            return np.asarray(file.get_tensor(f"model.{name}.weight"))

    def __getitem__(self, name: str) -> np.ndarray:
        weight = self.stored(name).astype(np.float32)
        if f"{name}.up" in self._adapter:
            up, down = (self._adapter[f"{name}.{half}"].astype(np.float32) for half in ("up", "down"))
            weight += up @ down
        return weight


class GraphBuilder:
    """Collects nodes, and writes each large constant straight to disk."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def constant(self, array: np.ndarray) -> str:
        tensor = numpy_helper.from_array(np.ascontiguousarray(array), f"constant{len(self.constants)}")
        if array.nbytes > 1024:
            external_data_helper.set_external_data(tensor, WEIGHTS_FILE)
            external_data_helper.save_external_data(tensor, str(self._folder))
            tensor.ClearField("raw_data")
            tensor = TensorProto.FromString(tensor.SerializeToString())  # only a fresh message frees the bytes
        self.constants.append(tensor)
        return tensor.name

    def add(self, operator: str, *inputs: str, outputs: Sequence[str] = (), **attributes: Any) -> str:
        outputs = outputs or [f"value{len(self.nodes)}"]
        self.nodes.append(helper.make_node(operator, inputs, outputs, **attributes))
        return outputs[0]

    def project(self, values: str, weight: np.ndarray) -> str:
        """values @ weight.T, for values without outliers."""
        scales = np.maximum(np.abs(weight).max(axis=1), np.float32(1e-12)) / np.float32(127)
        levels = np.rint(weight / scales[:, None]).astype(np.int8)
        return self.add("DynamicQuantizeMatMul", values, self.constant(levels.T), self.constant(scales), domain=CONTRIB)

    def project_with_outliers(self, values: str, weight: np.ndarray) -> str:
        """values @ weight.T, after spreading each value over its block of channels."""
        spread = reduce(np.kron, [np.array([[1, 1], [1, -1]], np.float32)] * 6) / np.float32(8)  # Hadamard, 64 wide
        blocks = self.add("Reshape", values, self.constant(np.array([-1, len(spread)])))
        blocks = self.add("MatMul", blocks, self.constant(spread))
        values = self.add("Reshape", blocks, self.constant(np.array([1, -1, weight.shape[1]])))
        return self.project(values, (weight.reshape(-1, len(spread)) @ spread).reshape(weight.shape))


def _rotation(size: int) -> np.ndarray:
    return np.linalg.qr(np.random.default_rng(0).standard_normal((size, size)))[0].astype(np.float32)


def build_graph(checkpoint: Checkpoint, config_file: Path, outputs: Sequence[int], folder: Path) -> None:
    """Write the graph and the embeddings into `folder`. The graph scores only the tokens in `outputs`."""
    config = json.loads(config_file.read_text(encoding="utf-8"))
    width, heads, shared_heads = config["hidden_size"], config["num_attention_heads"], config["num_key_value_heads"]
    head_width = width // heads
    rotation = _rotation(width)
    graph = GraphBuilder(folder)
    ones = graph.constant(np.ones(width, np.float32))
    angles = np.outer(np.arange(MAX_POSITIONS), config["rope_theta"] ** -(np.arange(0, head_width, 2) / head_width))
    rotary = [graph.constant(wave(angles).astype(np.float32)) for wave in (np.cos, np.sin)]

    def normalise(values: str) -> str:
        return graph.add("SimplifiedLayerNormalization", values, ones, epsilon=config["rms_norm_eps"])

    def reading(norm: str, *names: str) -> np.ndarray:
        """Matrices that read the stream, stacked, with the gain of the norm before them folded in."""
        return np.asarray((np.concatenate([checkpoint[name] for name in names]) * checkpoint[norm]) @ rotation)

    stream = "embeddings"
    caches = []
    for index in range(config["num_hidden_layers"]):
        layer = f"layers.{index}"
        names = [f"keys{index}", f"values{index}"]
        caches += names
        mixing = reading(f"{layer}.input_layernorm", *(f"{layer}.self_attn.{part}_proj" for part in "qkv"))
        attended = graph.add(
            "GroupQueryAttention",
            *(graph.project(normalise(stream), mixing), "", "", *names, "last", "total", *rotary, "positions", "mask"),
            outputs=[f"attended{index}", *(f"new_{name}" for name in names)],
            domain=CONTRIB,
            num_heads=heads,
            kv_num_heads=shared_heads,
            do_rotary=1,
        )
        change = graph.project(attended, rotation.T @ checkpoint[f"{layer}.self_attn.o_proj"])
        stream = graph.add("Add", stream, change)
        normal = normalise(stream)
        gate, up = (
            graph.project(normal, reading(f"{layer}.post_attention_layernorm", f"{layer}.mlp.{part}_proj"))
            for part in ("gate", "up")
        )
        hidden = graph.add("Mul", graph.add("QuickGelu", gate, domain=CONTRIB, alpha=1.0), up)
        change = graph.project_with_outliers(hidden, rotation.T @ checkpoint[f"{layer}.mlp.down_proj"])
        stream = graph.add("Add", stream, change)

    table = checkpoint.stored("embed_tokens")
    parts = np.array_split(table, len(table) // ROWS_AT_ONCE)
    np.save(
        folder / EMBEDDINGS_FILE, np.concatenate([(p.astype(np.float32) @ rotation).astype(np.float16) for p in parts])
    )
    head = table[list(outputs)].astype(np.float32) * checkpoint["norm"]
    head -= head.mean(axis=0)  # shifts every score alike, and leaves more of the 8 bits for the differences
    wanted = graph.add("Gather", normalise(stream), "wanted", axis=1)
    graph.add("LogSoftmax", graph.project(wanted, head @ rotation), outputs=["log_probabilities"])
    _save(graph, caches, [1, shared_heads, "capacity", head_width], width, folder)


def _save(graph: GraphBuilder, caches: list[str], cache_shape: list[int | str], width: int, folder: Path) -> None:
    describe = helper.make_tensor_value_info
    inputs = [
        describe("embeddings", TensorProto.FLOAT, [1, "fed", width]),
        describe("positions", TensorProto.INT64, [1, "fed"]),
        describe("mask", TensorProto.FLOAT, [1, 1, "fed", "seen"]),
        describe("last", TensorProto.INT32, [1]),
        describe("total", TensorProto.INT32, []),
        describe("wanted", TensorProto.INT64, ["wanted"]),
        *(describe(name, TensorProto.FLOAT, cache_shape) for name in caches),
    ]
    outputs = [describe(name, TensorProto.FLOAT, None) for name in ("log_probabilities", *(f"new_{n}" for n in caches))]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "writer", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 21), helper.make_opsetid(CONTRIB, 1)],
        ir_version=10,
    )
    (folder / GRAPH_FILE).write_bytes(model.SerializeToString())
