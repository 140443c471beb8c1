import re

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.chat.controls import SEPARATOR, custom_id
from bot.render import discord_text
from bot.render.discord_text import block_pages, clip, length, plain, quoted, read_block, read_quoted

quick = settings(derandomize=True, max_examples=150, deadline=None)
texts = st.lists(
    st.sampled_from(["```", "`", "\\", "*", "@everyone", "<@1>", "\n", "\x1b[1m", "🎤", "\ud800"]) | st.text()
).map("".join)


@quick
@given(texts)
def test_plain_text_has_no_live_markup(text):
    assert not re.search(r"[\\*_~|`<>#\[\]\n\x1b]|@everyone|@here|://", re.sub(r"\\.", "", plain(text)))


@quick
@given(texts, st.integers(1, 50))
def test_clipping_fits_and_keeps_what_fits(text, limit):
    assert length(clip(text, limit)) <= limit
    assert clip(text, length(text) + 1) == text


@quick
@given(st.lists(texts), st.integers(20, 200))
def test_pages_fit_and_lose_nothing(lines, limit):
    pages = block_pages(lines, limit)
    assert all(length(page) <= limit and page.count("`") == 6 for page in pages)
    whole = discord_text.block(lines)
    assert re.sub("[`\n]", "", "".join(pages)) == re.sub("[`\n]", "", whole)


@quick
@given(texts, texts)
def test_quoted_text_can_be_read_back(first, second):
    read = read_quoted(f"For {quoted(first)} about {quoted(second)}\n`not this`")
    assert len(read) == 2
    assert quoted(read[0]).replace("\u200b", "").strip("` ") == quoted(first).replace("\u200b", "").strip("` ")


def test_a_block_can_be_read_back():
    assert read_block(f"Heading\n{discord_text.block(['one', 'two'])}\nFooter") == "one\ntwo"


@quick
@given(st.text(max_size=200))
def test_a_name_cannot_add_arguments_to_a_custom_id(name):
    made = custom_id("card", 1, name)
    assert len(made) <= 100
    assert len(made.split(SEPARATOR)) == 3
