import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.text.escaping import plain
from bot.ui.fitting import HEADLINE, NORMAL, SMALL, clipped, fits, split, wrapped


@pytest.mark.parametrize(
    ("words", "size", "lines"),
    [
        ("✅ ana is safe", HEADLINE, ("✅ ana is safe", "")),
        ("✅ Bartholomew Jr is safe", HEADLINE, ("✅ Bartholomew Jr", "**is safe**")),
        ("🔥 Konstantin: 6 in a row!", HEADLINE, ("🔥 Konstantin:", "**6 in a row!**")),
        ("💥 Konstantin takes 12 sips", HEADLINE, ("💥 Konstantin takes", "**12 sips**")),
        (
            "Konstantin takes **3 sips** · Bartholomew takes **1 sip**",
            NORMAL,
            ("Konstantin takes **3 sips**", "Bartholomew takes **1 sip**"),
        ),
    ],
)
def test_a_line_breaks_where_it_reads_best(words, size, lines):
    assert split(words, size) == lines


def test_what_is_left_out_shows_as_dots():
    words = " · ".join(f"player {number}" for number in range(30))
    first, last = clipped(words, SMALL, 2).splitlines()
    assert words.startswith(first) and last.endswith(" …") and fits(last, SMALL)
    assert clipped(words, SMALL, 30) == words


@given(st.lists(st.text("*_`\\<@>:|[]() Wa1橋ל🎴", min_size=1, max_size=32), max_size=6))
def test_no_break_frees_a_names_markdown_or_leaves_bold_or_a_direction_open(names):
    words = ", ".join(f"**{plain(name)}**" for name in names if plain(name))
    for line in wrapped(words, NORMAL):
        bare = re.sub(r"\\.", "", line)
        assert bare.count("**") % 2 == 0 and not {*"_`|\\"} & {*bare}
        assert line.count("\u2068") == line.count("\u2069")
