"""Precompiles the tables that the phonetics layer reads, from pronouncing, inflect and wordfreq."""

import re
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from data import DATA
from engine.phonetics.dictionary import Dictionary
from engine.phonetics.syllables import syllabify

MAX_CODA = 4
LANGUAGES = {
    "ca": "Catalan", "cs": "Czech", "da": "Danish", "de": "German", "es": "Spanish", "fi": "Finnish",
    "fil": "Filipino", "fr": "French", "hu": "Hungarian", "id": "Indonesian", "is": "Icelandic", "it": "Italian",
    "lt": "Lithuanian", "lv": "Latvian", "nb": "Norwegian", "nl": "Dutch", "pl": "Polish", "pt": "Portuguese",
    "ro": "Romanian", "sh": "Serbo-Croatian", "sk": "Slovak", "sl": "Slovene", "sv": "Swedish", "tr": "Turkish",
    "vi": "Vietnamese",
}  # fmt: skip


def _write(name: str, lines: Iterable[str]) -> None:
    (DATA / name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8", newline="\n")


def build_dictionary(word_list: Path) -> None:
    """`word_list` is a spelling list that capitalises names, which tells ordinary words from them."""
    import pronouncing
    from wordfreq import zipf_frequency

    pronouncing.init_cmu()
    variants: dict[str, list[str]] = defaultdict(list)
    for word, phones in pronouncing.pronunciations:
        variants[word].append(phones.partition("#")[0].strip())
    ordinary = set(word_list.read_text(encoding="utf-8").split())
    rows = (
        f"{word}\t{zipf_frequency(word, 'en'):.1f}\t{int(word in ordinary)}\t{'|'.join(found)}"
        for word, found in variants.items()
        if word.isascii()
    )
    _write("lexicon.tsv", sorted(rows))
    codas = Counter(s.coda for found in variants.values() for phones in found for s in syllabify(phones))
    usual = (coda for coda, count in codas.most_common() if 0 < len(coda) <= MAX_CODA and count >= 3)
    _write("codas.txt", map(" ".join, usual))


def build_numbers() -> None:
    import inflect

    to_words = inflect.engine().number_to_words
    ordinal = inflect.engine().ordinal
    rows = []
    for number in [*range(1000), *(1000**power for power in range(1, 5))]:
        words = str(to_words(number, andword="")).replace("-", " ").split()
        rows.append(f"{number}\t{' '.join(words)}\t{ordinal(words[-1])}")
    _write("numbers.tsv", rows)


def build_foreign_words() -> None:
    """For each language, its commonest words that are at least thirty times rarer in English."""
    from wordfreq import top_n_list, zipf_frequency

    from engine.phonetics.lexicon import Lexicon, spell

    slang, rows = Lexicon().slang_words(), []
    for code, name in LANGUAGES.items():
        common = (word for word in top_n_list(code, 500) if word.isalpha())
        telling = {spell(word) for word in common if zipf_frequency(word, code) - zipf_frequency(word, "en") > 1.5}
        telling -= {*slang, *(word for word in telling if len(word) < 2)}
        rows.append(f"{name}\t{' '.join(sorted(word for word in telling if zipf_frequency(word, 'en') < 5.3))}")
    _write("foreign_words.tsv", rows)


def build_guesser() -> None:
    """Train the letter-to-sound model, a joint 4-gram. Slang is spelled like English, so rare surnames are left out."""
    import phonetisaurus

    known = (w for w in Dictionary() if re.fullmatch("[a-z]{2,}", w.word) and (w.ordinary or w.zipf >= 2))
    entries = (f"{w.word}\t{w.variants[0]}\n" for w in known)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "words.txt").write_text("".join(entries))
        command = ["phonetisaurus-train", "--lexicon", "words.txt", "--seq2_del", "--ngram_order", "4"]
        subprocess.run(command, cwd=folder, env=phonetisaurus.guess_environment(), check=True)
        (DATA / "guesser.fst").write_bytes(Path(folder, "train", "model.fst").read_bytes())
