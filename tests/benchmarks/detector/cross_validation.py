"""The detector on artists it was not trained on, in four folds. Needs the `train` extra.

Usage: cross_validation.py OUT_FOLDER POEMS.jsonl MCFLOW.jsonl...
Writes each fold's weights, reusing any already there, and predictions.jsonl to score against the MCFlow files.
"""

import json
from collections import Counter

from bot.render.analysis_json import analysis_json
from engine.detector.learned import Model
from engine.engine import Engine
from engine.training.gold import read_annotated
from tests.benchmarks.detector.common import arguments, records

FOLDS = 4

if __name__ == "__main__":
    out, poems, *rap = arguments(__doc__, 3)
    engine, verses = Engine(), [record for path in rap for record in records(path)]
    words = Counter(verse["artist"] for verse in verses for _ in verse["words"])
    snake = [*range(FOLDS), *reversed(range(FOLDS))]
    fold_of = {artist: snake[rank % len(snake)] for rank, (artist, _) in enumerate(words.most_common())}
    out.mkdir(exist_ok=True)
    with (out / "predictions.jsonl").open("w") as predictions:
        for fold in range(FOLDS):
            if not (weights := out / f"{fold}.npy").exists():
                from engine.training.detector import train_detector

                seen = [verse for verse in read_annotated([poems, *rap]) if fold_of.get(verse.artist) != fold]
                train_detector(seen, engine.ear, lambda: None).save(weights)
            engine.detector = Model.load(weights)
            for verse in (verse for verse in verses if fold_of[verse["artist"]] == fold):
                found = analysis_json(engine.analyse(verse["text"]), details=False)
                print(json.dumps({"id": verse["id"], **found}), file=predictions)
