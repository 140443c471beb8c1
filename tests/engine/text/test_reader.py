import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.limits import MAX_BARS, MAX_CHARACTERS, Refusal
from engine.text.decoding import decode
from engine.text.reader import read_text
from tests.verses import PLAIN

BARS = PLAIN.split("\n")


def each(pattern, joiner="\n"):
    return joiner.join(pattern.format(bar=bar, n=n) for n, bar in enumerate(BARS, 1))


PASTES = {
    "bracket header": "[Verse 2: Some Body & Friend]\n" + PLAIN,
    "bare header": "VERSE ONE\n" + PLAIN + "\n**Hook (x2):**",
    "credits": "Verse 1 - Lil Kettle feat. Big Pot\n(prod. by Some Body)\nVerse 2: lil kettle\nKettle:\n" + PLAIN,
    "dashed numbers": each("{n} - {bar}"),
    "bare link": PLAIN + "\nexample.com/kettle/track-1 @friend",
    "markdown header": "## Chorus\n" + PLAIN,
    "header before a bar": "Verse 1: " + PLAIN,
    "site debris": "3 ContributorsKettle Lyrics[Intro]\n" + each("{bar}", "\nYou might also like\n") + "1.2KEmbed",
    "ticket advert": each("{bar}", "\nSee Some Band LiveGet tickets as low as $40You might also like\n"),
    "ad-libs": each("{bar} (uh huh) [woo]"),
    "repeat marks": each("{bar} x2"),
    "slashes": each("{bar}", " / "),
    "trailing slashes": each("{bar} //"),
    "typed newlines": each("{bar}", "\\n"),
    "old mac newlines": each("{bar}", "\r"),
    "unicode newlines": each("{bar}", "\u2028"),
    "numbered": each("{n}) {bar}"),
    "bulleted quote": each("> - {bar}"),
    "emphasis": each("***{bar}***"),
    "html": each('<font color="red"><i>{bar}</i></font>&nbsp;', "<br>"),
    "spoilers": each("||{bar}||"),
    "fence": f"```ansi\n\x1b[31m{PLAIN}\x1b[0m```",
    "lrc": each("[01:0{n}.25]{bar}"),
    "transcript": each("0:1{n} {bar}"),
    "subtitles": each("00:00:0{n},000 --> 00:00:09,000\n{bar}"),
    "emoji": each("🔥 {bar} <a:nod:1234> :fire: 1️⃣ <3"),
    "mentions and links": "<@!55> <@&66> @everyone\n" + PLAIN + " www.example.com/x\n<https://example.com/a_b>",
    "chat header": "somebody — Today at 3:42 PM\n" + PLAIN,
    "odd spaces": PLAIN.replace(" ", "\u00a0"),
    "bom": "\ufeff1. " + PLAIN,
    "other script": each("{bar}", "\nЭто новая песня\n"),
}


@pytest.mark.parametrize("paste", PASTES.values(), ids=PASTES)
def test_a_paste_reads_as_its_clean_text(paste):
    reading = read_text(paste)
    assert reading.bars == read_text(PLAIN).bars
    assert [paste[start:end] for start, end in reading.spans] == reading.tokens


@pytest.mark.parametrize(
    "bar",
    [
        "Hook a fish and fry it",
        "Verse after verse I got better",
        "3:00 in the morning on the porch",
        "You might also like the way I talk",
        "Pull up in the x5",
        "Open 24/7 w/ the lights on",
        "The V.I.P. said f*** the re-up",
    ],
)
def test_a_bar_that_only_looks_like_markup_keeps_every_word(bar):
    assert read_text(bar).bars == [bar.replace("P. ", "P ").split()]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("(Hook, line and sinker, she fell)", [6]),
        ("Source: the streets that I know", [6]),
        ("99 - the year I was born", [6]),
        ("Meet me @home tonight", [4]),
        ("Started with 5 / 10 years on", [3, 3]),
    ],
)
def test_punctuation_costs_a_bar_no_words(text, words):
    assert list(map(len, read_text(text).bars)) == words


def test_a_long_aside_is_rapped():
    assert read_text("Go home (if you know the way there)").tokens[-1] == "there"


def test_only_a_blank_line_starts_a_stanza():
    assert read_text("one /\ntwo\r\nthree\r\n\r\nfour").stanzas == [0, 0, 0, 1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no bars"),
        ("🔥 [Intro]", "no bars"),
        ("これは歌です", "Latin"),
        ("a" * (MAX_CHARACTERS + 1), "30,000"),
        ("go\n" * (MAX_BARS + 1), "600"),
    ],
    ids=range(5),
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_text(text)


@given(st.sampled_from(["utf-8", "utf-16", "cp1252"]), st.sampled_from(["I don’t pay", "at the café", "“go” – now"]))
def test_notepad_encodings_read_alike(encoding, text):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("raw", [b"\x89PNG\r\n\x1a\n\0\0", b"\x81\x8d\xff", b"\xff\xfe\0\0\0\0"])
def test_a_binary_file_is_refused(raw):
    with pytest.raises(Refusal, match="not plain text"):
        decode(raw)
