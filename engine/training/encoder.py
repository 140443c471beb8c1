"""The starting point for the word vectors: a sentence encoder run on each common word."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from engine.generator.neural.spelling import load_tokenizer
from engine.generator.vectors import unit
from engine.phonetics.lexicon import Lexicon

ENCODER = "Xenova/all-MiniLM-L6-v2"
DIMENSIONS = 128
ORDINARY_ZIPF = 2.5
NAME_ZIPF = 3.0  # also for words newer than CMUdict, which make good topics
BATCH = 256


def common_words(lexicon: Lexicon, extra: Iterable[str]) -> list[str]:
    from wordfreq import top_n_list, zipf_frequency

    found = {entry.word for entry in lexicon.dictionary if entry.ordinary and entry.zipf >= ORDINARY_ZIPF}
    found |= {word for word in top_n_list("en", 50_000) if zipf_frequency(word, "en") >= NAME_ZIPF}
    return sorted({word for word in found if re.fullmatch("[a-z]{2,}(n't|'ll|'re|'ve|'d)?", word)} | set(extra))


def encode_words(words: Sequence[str]) -> np.ndarray:
    """Unit vectors: the encoder's mean states, centred and cut down by PCA."""
    import onnxruntime
    from huggingface_hub import hf_hub_download

    tokenizer = load_tokenizer(hf_hub_download(ENCODER, "tokenizer.json"))
    model = onnxruntime.InferenceSession(hf_hub_download(ENCODER, "onnx/model.onnx"))
    tokens = [[token for token in tokenizer.encode(word).ids if token] for word in words]
    lengths = np.array([len(ids) for ids in tokens])
    states = np.zeros((len(words), 384), np.float32)
    for length in set(lengths):
        alike = np.flatnonzero(lengths == length)
        for batch in np.array_split(alike, 1 + len(alike) // BATCH):
            ids = np.array([tokens[index] for index in batch])
            inputs: dict[str, Any] = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
            states[batch] = model.run(None, inputs)[0].mean(axis=1)
    states = unit(states)
    states -= states.mean(axis=0)
    directions = np.linalg.eigh(states.T @ states)[1][:, ::-1]
    return unit(states @ directions[:, :DIMENSIONS])
