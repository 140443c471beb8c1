import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from tests.verses import DENSE, PLAIN


@pytest.fixture
def barsmith(tmp_path):
    def run(*arguments, stdin=b"", **variables):
        command = [Path(sys.executable).with_name("barsmith"), *arguments]
        environment = os.environ | {"BARSMITH_MODELS": str(tmp_path / "models"), "PYTHONUTF8": "1"} | variables
        done = subprocess.run(command, input=stdin, capture_output=True, cwd=tmp_path, env=environment)
        return done.returncode, done.stdout.decode(), done.stderr.decode()

    return run


def test_the_demo_shows_all_three_jobs_without_a_download(barsmith, tmp_path):
    code, out, _ = barsmith("demo")
    assert code == 0 and all(part in out for part in ("Scheme A", "!verse sunset", "Density without repeats"))
    assert not (tmp_path / "models").exists()


def test_rhymes_are_bracketed_in_a_pipe_and_coloured_on_request(barsmith):
    bars = b"I have a cat\x1b[2J\x07\nHe wears a hat"
    assert barsmith("rhymes", stdin=bars)[1].startswith("A  4  I have a [cat]1\nA  4  He wears a [hat]1\n")
    coloured = barsmith("rhymes", stdin=bars, FORCE_COLOR="1", NO_COLOR="")[1]
    assert "mcat\x1b[0m" in coloured and "[2J" not in coloured and "\x07" not in coloured


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_notepad_file_reads_the_same(barsmith, tmp_path, encoding):
    text = PLAIN.replace("'", "’")
    (tmp_path / "bars.txt").write_text(text, encoding=encoding, newline="\r\n")
    assert barsmith("rhymes", "bars.txt") == barsmith("rhymes", stdin=text.encode())


def test_json_spans_point_into_the_text(barsmith):
    text = "🔥 I have a cat\r\nHe wears a hat"
    analysis = json.loads(barsmith("rhymes", "--json", stdin=text.encode())[1])
    assert [text[slice(*analysis["rhymes"][0][side])] for side in "ab"] == ["cat", "hat"]
    assert analysis["bars"][1]["ending"] == {"rhymes_with": 0, "how": "perfect", "cadence": "masculine"}


def test_a_batch_answers_every_line_in_order(barsmith):
    lines = [{"id": "a", "text": PLAIN}, {"id": 2**70, "text": ""}, [1], {"id": "\ud800", "text": "go \ud800 slow"}]
    code, out, _ = barsmith("rhymes", "--jsonl", "-", stdin=("\n".join(map(json.dumps, lines)) + "\n\n{oops").encode())
    answers = [(answer["id"], answer.get("scheme", "error")) for answer in map(json.loads, out.splitlines())]
    assert (code, answers) == (0, [("a", "AABB"), (2**70, "error"), (None, "error"), ("\ud800", "A"), (None, "error")])


def test_png_saves_every_page(barsmith, tmp_path):
    barsmith("rhymes", "--png", "card.png", "--details", stdin="\n".join([PLAIN] * 10).encode())
    assert [Image.open(path).width for path in sorted(tmp_path.glob("card*.png"))] == [1080, 1080]


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        (["rhymes", "missing.txt"], b"", "missing.txt"),
        (["rhymes"], b"go " * 50_000, "128 KiB"),
        (["rhymes", "--png", "nowhere/card.png"], b"go slow", "Cannot save"),
        (["suggest", "!!!"], b"", "no word"),
        (["train", "matrices", "."], b"", "no .txt files"),
    ],
    ids=range(5),
)
def test_a_fault_is_one_sentence(barsmith, arguments, stdin, cause):
    code, _, error = barsmith(*arguments, stdin=stdin)
    assert code == 1 and cause in error and len(error.strip().splitlines()) == 1


def test_compare_ranks_the_denser_file_first(barsmith, tmp_path):
    for name, text in {"plain.txt": PLAIN, "[bold]dense.txt": DENSE, "tiny.txt": "cat hat"}.items():
        (tmp_path / name).write_text(text)
    board = barsmith("compare", "tiny.txt", "plain.txt", "[bold]dense.txt")[1].splitlines()
    assert [line.split()[:2] for line in board[1:4]] == [
        ["1", "[bold]dense.txt"],
        ["2", "plain.txt"],
        ["-", "tiny.txt"],
    ]


def test_suggest_and_pronounce(barsmith):
    answer = json.loads(barsmith("suggest", "paper", "route", "--json", "--limit", "3")[1])
    assert answer["query"] == "paper route" and [[*found] for found in answer["suggestions"]] == (
        [["text", "syllables", "score", "perfect"]] * 3
    )
    assert barsmith("pronounce", "mic")[1].startswith("MYK")


def test_trained_matrices_load_through_a_dotenv_setting(barsmith, tmp_path):
    (tmp_path / "couplets.txt").write_text((PLAIN + "\n") * 30)
    assert "60 couplets" in barsmith("train", "matrices", ".", "--out", "own")[1]
    published = barsmith("rhymes", "--json", stdin=PLAIN.encode())[1]
    (tmp_path / ".env").write_text("BARSMITH_MATRICES=own\n")
    code, own, _ = barsmith("rhymes", "--json", stdin=PLAIN.encode())
    assert code == 0 and own != published
