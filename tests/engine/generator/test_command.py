import json

import pytest
from typer.testing import CliRunner

from bot.cli.main import build_app
from engine.limits import Refusal


def run(*arguments, stdin=None):
    app = build_app(["verse", "next"])
    return CliRunner().invoke(app, arguments, stdin, {"BARSMITH_MODEL": "none"}, catch_exceptions=False)


def test_bars_go_to_standard_output_and_the_rest_to_standard_error():
    result = run("verse", "old", "pirates", "--bars", "4", "--seed", "7")
    assert len(result.stdout.splitlines()) == 4
    assert "seed 7" in result.stderr
    assert "stood in" in result.stderr


def test_a_batch_goes_on_past_a_refused_topic(tmp_path):
    topics = tmp_path / "topics.txt"
    topics.write_bytes("rain\r\n\r\nzzxqy\r\nTokyo".encode("utf-8-sig"))
    result = run("verse", "--topics", str(topics), "--json", "--writer", "ngram")
    rain, unknown, tokyo = map(json.loads, result.stdout.splitlines())
    assert set(rain) == {"topic", "writer", "seed", "scheme", "syllables", "bars", "seconds"}
    assert (rain["topic"], tokyo["topic"], set(unknown)) == ("rain", "Tokyo", {"topic", "error"})


def test_a_topic_cannot_send_escape_codes_to_the_terminal():
    assert "\x1b" not in run("verse", "--topics", "-", "--bars", "1", stdin="rain \x1b]0;title\x07").output


@pytest.mark.parametrize("arguments", [(), ("rain", "--topics", "-"), ("--topics", "-", "--scheme", "12")])
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(Refusal):
        run("verse", *arguments, stdin="rain")


def test_next_prints_three_bars():
    assert len(run("next", stdin="I count my blessings on the late night train").stdout.splitlines()) == 3
