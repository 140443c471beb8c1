"""What must hold of any analysis, and scraps of text that try to break it."""

AWKWARD = [
    *"\n\r\t /\\*_|~`'’\"“()[]{}<>@#$%&!?.,:;-—=+019aeoysIé£€²½ßİﬂ\u200b\u200d\u0301\ufeff\u202e\x1b\x00🔥яこ\ud800",
    *(
        " / ",
        "\\n",
        "**",
        "||",
        "```",
        "[Verse 1]",
        "(yeah)",
        "Chorus:",
        "Embed",
        "<@123>",
        "https://a.b/c",
        "in'",
        "'s",
    ),
    *("1999", "$5m", "24/7", "0:12 ", "1. ", "3rd", "9999999999999999", "f**k", "V.I.P.", "re-", "ooooo", "w/", " x2"),
    *("1,000", "2.5", "\n\n", "12 Contributors", "You might also like", " A ", "ing", "AB", "10-14", "٣", "ⓐ"),
]


def assert_sound(analysis):
    """Every span lies in the text and in order, and the counts agree."""
    assert len(analysis.scheme) == len(analysis.bars) > 0
    position = 0
    for bar in analysis.bars:
        assert bar.syllables == sum(char.isdigit() for word in bar.words for char in word.phones) > 0
        for start, end in (word.span for word in bar.words):
            assert position <= start < end and bar.span[0] <= start and end <= bar.span[1] <= len(analysis.text)
            position = end
    for rhyme in analysis.rhymes:
        for (start, end), bar in ((rhyme.a, analysis.bars[rhyme.bar_a]), (rhyme.b, analysis.bars[rhyme.bar_b])):
            assert bar.span[0] <= start < end <= bar.span[1]
        assert rhyme.a[0] <= rhyme.b[0]
    assert 0 <= analysis.ranking.density <= 1
