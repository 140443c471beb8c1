"""The models that the neural writer can use, and how they are addressed."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from data import DATA

ADAPTERS = DATA / "adapters"


class Model(NamedTuple):
    base: str  # the repository that its adapter is trained on
    adapter: Path | None  # teaches it the corpus; a model without one is shown verses from the corpus instead

    @property
    def repository(self) -> str:
        """The base's instruction-tuned sibling, which keeps to the point better with the same adapter."""
        return f"{self.base}-Instruct"


MODELS = {
    "small": Model("HuggingFaceTB/SmolLM2-135M", ADAPTERS / "small.safetensors"),
    "default": Model("HuggingFaceTB/SmolLM2-360M", ADAPTERS / "default.safetensors"),
    "large": Model("HuggingFaceTB/SmolLM2-1.7B", None),
}
NO_MODEL = "none"


def prompt(topic: str, voice: str | None, bars: Sequence[str] = ()) -> str:
    """A verse as the model reads it, in training and in use."""
    return "".join(f"{line}\n" for line in (f"Rap lyrics{f' ({voice})' if voice else ''} about {topic}:", *bars))
