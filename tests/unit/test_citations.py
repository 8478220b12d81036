from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oogway.context.citations import number, resolve
from oogway.domain.items import Item

ITEMS = [Item("turn", id, "text", datetime(2024, 1, 1, tzinfo=UTC)) for id in "ab"]


def settle(text, then=(), now=(), in_browser=False):
    text, sources = resolve(text, number(ITEMS, then), then, now, in_browser=in_browser)
    return text, [source.cited for source in sources]


@pytest.mark.parametrize(
    ("said", "shown", "cited"),
    [
        ("Yes [2].", "Yes [1].", [True, False]),
        ("Yes[1][2]", "Yes[1][2]", [True, True]),
        ("Yes [1,9] and [3].", "Yes [1] and.", [True, False]),
        ("It costs $5 [1] or $6 [9].", "It costs $5 [1] or $6.", [True, False]),
    ],
)
def test_real_markers_stay_and_invented_ones_go(said, shown, cited):
    assert settle(said) == (shown, cited)


@pytest.mark.parametrize(
    "text",
    [
        "You have a whippet ([1]) and a cat ([2]).",
        "A whippet ([1], [2]).",
        "A whippet ([1][2]) or ([1, 2]) or ([1] and [2]).",
        "A whippet ([1], from March) and a cat (see [2]).",
        "A whippet [[1]] and a cat[[2]].",
        "| Pet | Source |\n|---|---|\n| whippet | [1] |\n|cat|[2]|",
        "| pets | [1, 2] |",
        "| pets | [1], [2] |",
        "A _whippet_[1], **Ana's**[2]",
        "It is Ana's[1], and it isn’t[2].",
        "**Sources:** [1, 2]",
        "Sources: [1, 2]",
        "1. Pets\n    a whippet [1]\n\n    a cat [2], not `b[1]`",
        "- Pets\n    - a whippet [1]\n\t- a cat [2]",
        "It was $5 [1] (now US$6 [2]).",
    ],
)
def test_markers_count_in_brackets_tables_and_lists(text):
    assert settle(text, in_browser=True) == (text, [True, True])
    moved = text.replace("[2]", "[3]").replace("2]", "3]").replace("[1", "[2")
    assert settle(text, now=["tool"])[0] == moved.replace("`b[2]`", "`b[1]`")


@pytest.mark.parametrize(
    ("said", "shown"),
    [
        ("A whippet ([9]).", "A whippet."),
        ("A whippet [[9]].", "A whippet."),
        ("A whippet ([9], [1]).", "A whippet ([1])."),
        ("A whippet ([1] and [9]).", "A whippet ([1])."),
    ],
)
def test_an_invented_marker_leaves_no_empty_brackets(said, shown):
    assert settle(said)[0] == shown


@pytest.mark.parametrize(
    "text",
    [
        "Call print([1]) or np.array([1, 2]) or zip([1], [2]).",
        "x = ([1], [2]) and y = [[1]] and m[1][2] and a[[1]] and my_list[2]",
        "The matrix [[1, 2], [2, 1]] and the column [[1], [2]].",
        "Scaled to the interval ([0, 1]).",
        "Use `a[1]` or\n```\nb = [2]\nc [9]\n```",
        "row[7] = [5] + a[1]",
        "The roots are [1, 2] and the list is [7].",
        "The interval [0, 1] and [3, 5], or [1, 2, 3].",
        "| [3] | [1, 4] |",
        "Like so:\n\n    yield [1, 9]\n~~~\nyield [7]\n~~~",
        "Sorted: [1, 5, 8, 13] in [2024]",
        "$x [9] y$ and \\(z [1]\\)",
        "[1](https://example.org)",
        "As shown [3].\n\n[3] Smith, 2001.",
    ],
)
def test_brackets_that_are_no_markers_are_kept(text):
    assert settle(text) == (text, [False, False])


def test_in_the_browser_data_is_kept_from_becoming_a_marker():
    assert settle("Sorted: [5, 8, 13]", in_browser=True)[0] == "Sorted: `[5, 8, 13]`"


def test_markers_move_when_a_tool_adds_a_source_after_the_prompt():
    assert settle("[1] [2]", then=["file"], now=["file", "tool"]) == ("[1] [3]", [True, False])


def test_a_continued_answer_keeps_its_numbers():
    shown = ["file", ITEMS[1].key]
    assert [source.marker for source in number(ITEMS, shown)] == [3, 2]


@given(st.text("[]129, \n`$a(\\"))
def test_the_lines_of_an_answer_are_never_changed(text):
    assert settle(text, in_browser=True)[0].count("\n") == text.count("\n")
