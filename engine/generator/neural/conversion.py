"""Downloads a model and turns it into the files that the writer loads."""

import shutil
from pathlib import Path

from rich.console import Console
from safetensors.numpy import load_file

from engine.generator.neural.family import Model
from engine.generator.neural.graph import Checkpoint, build_graph
from engine.generator.neural.spelling import TOKENIZER_FILE, write_spellings
from engine.generator.vectors import WordVectors
from engine.limits import Refusal

SOURCE_FILES = ("config.json", TOKENIZER_FILE, "model.safetensors")


def convert(model: Model, folder: Path, show_progress: bool) -> None:
    config, tokenizer, weights = (_download(model.repository, name, show_progress) for name in SOURCE_FILES)
    with Console(stderr=True, quiet=not show_progress).status("Preparing the language model, once only"):
        shutil.copyfile(tokenizer, folder / TOKENIZER_FILE)
        outputs = write_spellings(folder, WordVectors.load().rows)
        build_graph(Checkpoint(weights, load_file(model.adapter) if model.adapter else {}), config, outputs, folder)


def _download(repository: str, name: str, show_progress: bool) -> Path:
    """Into Hugging Face's own cache, which never holds a half-fetched file under its real name."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url, try_to_load_from_cache
    from huggingface_hub.utils.tqdm import disable_progress_bars

    if isinstance(cached := try_to_load_from_cache(repository, name), str):
        return Path(cached)
    if not show_progress:
        disable_progress_bars()
    try:
        get_hf_file_metadata(hf_hub_url(repository, name))  # offline, this fails at once; a download would retry
        return Path(hf_hub_download(repository, name))
    except Exception as error:  # the hub's errors share no base class with those of its HTTP clients
        raise Refusal(
            f"I could not download the language model {repository}: check the disk space and the connection to "
            "huggingface.co."
        ) from error
