"""Trains the low-rank adapter that teaches the language model the corpus's style. Needs the `train` extra."""

import random
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from safetensors.numpy import save

from engine.generator.corpus import CorpusVerse
from engine.generator.neural.family import prompt

RANK = 12
SCALE = 2
STRENGTH = 0.7  # at full strength the model reaches for the corpus's wit, and loses more sense than it gains
LEARNING_RATE = 6e-4
VERSES_A_STEP = 3
PAD_TO = 16  # few distinct shapes keep the CPU's matrix kernels cached
VOICELESS_SHARE = 0.3
HELD_OUT = 18
IGNORED = -100

Example = tuple[list[int], int]  # tokens, and how many of them are the heading


def train_adapter(
    repository: str, verses: Sequence[CorpusVerse], out: Path, epochs: int, report: Callable[[str], None]
) -> None:
    import torch
    from peft import LoraConfig, get_peft_model
    from transformers import AutoModelForCausalLM, AutoTokenizer, get_linear_schedule_with_warmup

    torch.manual_seed(0)
    rng = random.Random(0)
    tokenizer = AutoTokenizer.from_pretrained(repository)
    config = LoraConfig(r=RANK, lora_alpha=RANK * SCALE, target_modules="all-linear")
    model = get_peft_model(AutoModelForCausalLM.from_pretrained(repository, dtype=torch.bfloat16), config)

    def encode(verse: CorpusVerse) -> Example:
        voice = None if rng.random() < VOICELESS_SHARE else verse.voice
        heading = len(tokenizer.encode(prompt(verse.topic, voice)))
        return tokenizer.encode(prompt(verse.topic, voice, verse.bars)), heading

    def loss(batch: Sequence[Example]) -> Any:
        width = -(-max(len(tokens) for tokens, _ in batch) // PAD_TO) * PAD_TO
        inputs = [tokens + [0] * (width - len(tokens)) for tokens, _ in batch]
        labels = [[IGNORED] * start + tokens[start:] + [IGNORED] * (width - len(tokens)) for tokens, start in batch]
        with torch.autocast("cpu", torch.bfloat16):
            return model(torch.tensor(inputs), labels=torch.tensor(labels), use_cache=False).loss

    def report_held_out(when: str) -> None:
        with torch.no_grad():
            report(f"{when}: held-out loss {sum(float(loss(batch)) for batch in held_out) / len(held_out):.3f}")

    shuffled = rng.sample(verses, len(verses))
    held_out = _batches([encode(verse) for verse in shuffled[:HELD_OUT]], rng)
    rounds = [_batches([encode(verse) for verse in shuffled[HELD_OUT:]], rng) for _ in range(epochs)]
    trained = [parameter for parameter in model.parameters() if parameter.requires_grad]
    optimiser = torch.optim.AdamW(trained, LEARNING_RATE, fused=True)
    schedule = get_linear_schedule_with_warmup(optimiser, 10, sum(map(len, rounds)))
    report_held_out("before training")
    for epoch, batches in enumerate(rounds, 1):
        for step, batch in enumerate(batches, 1):
            loss(batch).backward()
            torch.nn.utils.clip_grad_norm_(trained, 1.0)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
            if step % 20 == 0:
                report(f"epoch {epoch}: step {step} of {len(batches)}")
        report_held_out(f"epoch {epoch}")
        _save(model, repository, out)


def _batches(examples: list[Example], rng: random.Random) -> list[list[Example]]:
    """Verses of like length together, in random order."""
    examples.sort(key=lambda example: len(example[0]))
    batches = [examples[start : start + VERSES_A_STEP] for start in range(0, len(examples), VERSES_A_STEP)]
    return rng.sample(batches, len(batches))


def _save(model: Any, repository: str, out: Path) -> None:
    """Each adapted matrix gets `NAME.up` and `NAME.down`, whose product is its change."""
    halves = {}
    for path, module in model.named_modules():
        if hasattr(module, "lora_A"):
            name = path[path.index("layers.") :]
            halves[f"{name}.down"] = module.lora_A["default"].weight.detach().half().numpy()
            halves[f"{name}.up"] = (module.lora_B["default"].weight.detach() * SCALE * STRENGTH).half().numpy()
    out.write_bytes(save(halves, {"base_model": repository}))
