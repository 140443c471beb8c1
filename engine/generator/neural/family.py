"""The models that the neural writer can use, and how they are addressed."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from data import DATA

ADAPTER = DATA / "adapter.safetensors"
# The adapter is trained on the base model. Merged into its instruction-tuned sibling, it keeps to the point better.
ADAPTER_BASE = "HuggingFaceTB/SmolLM2-360M"


class Model(NamedTuple):
    repository: str
    adapter: Path | None  # teaches it the corpus; a model without one is shown verses from the corpus instead


MODELS = {
    "small": Model("HuggingFaceTB/SmolLM2-135M-Instruct", None),
    "default": Model("HuggingFaceTB/SmolLM2-360M-Instruct", ADAPTER),
    "large": Model("HuggingFaceTB/SmolLM2-1.7B-Instruct", None),
}
NO_MODEL = "none"


def prompt(topic: str, voice: str | None, bars: Sequence[str] = ()) -> str:
    """A verse as the model reads it, in training and in use."""
    return "".join(f"{line}\n" for line in (f"Rap lyrics{f' ({voice})' if voice else ''} about {topic}:", *bars))
