"""Which words a phrase takes, and which it leaves."""

import hmac

import pytest

from oogway.language.phrases import Eraser, Mark
from oogway.review.erasure_preview import Tally


@pytest.mark.parametrize(
    ("phrase", "text", "left"),
    [
        ("C#", "vitamin C, C++ and c#.", "vitamin C, C++ and [erased]."),
        ("C", "vitamin C, C++ and C#", "vitamin [erased], C++ and C#"),
        ("c++", "C, C++17 and C#", "C, [erased]17 and C#"),
        ("C# course", "my vitamin C course, my C# course", "my vitamin C course, my [erased]"),
        ("A+", "I got a grade of A+", "I got a grade of [erased]"),
        ("a", "a blood group: A+", "[erased] blood group: A+"),
        ("O-", "o dear, I am O-.", "o dear, I am [erased]."),
        (".NET", "a net for .net work", "a net for [erased] work"),
        ("$500", "500 miles for $500", "500 miles for [erased]"),
        ("500", "500 miles for $500", "[erased] miles for $[erased]"),
        ("100%", "100 eggs, 100% fresh", "100 eggs, [erased] fresh"),
        ("-5", "5 days at -5", "5 days at [erased]"),
        ("12", "12 cells of 12.5 V, 12,000 in all", "[erased] cells of 12.5 V, 12,000 in all"),
        ("12.5", "12.5 V", "[erased] V"),
        ("1234", "1234# or ada,1234,5678", "[erased]# or ada,[erased],5678"),
        ("don", "i don't know Don", "i don't know [erased]"),
        ("M", "I'm meeting M", "I'm meeting [erased]"),
        ("gavin", "#gavin @Gavin gavin's gavin+", "#[erased] @[erased] [erased]'s [erased]+"),
        ("greta.", "greta, and Gréta", "[erased], and [erased]"),
        ("i don't", "so i don’t", "so [erased]"),
    ],
)
def test_a_phrase_takes_itself_and_not_what_only_looks_like_it(phrase, text, left):
    assert Eraser.of([phrase]).scrub(text) == left


def test_a_mark_of_the_earlier_format_blocks_all_that_it_did():
    def mark(*words):
        hashes = [
            hmac.digest(b"key", text.encode(), "sha256") for text in (" ".join(words), words[0])
        ]
        return Mark(hashes[0], len(words), hashes[1][0])

    eraser = Eraser(b"key", [mark("c"), mark("quillwort", "77"), mark("12")])
    assert (
        eraser.scrub("C# or C, Quillwort77, 12.5") == "[erased]# or [erased], [erased], [erased].5"
    )


def test_a_long_line_is_shown_around_each_of_its_cuts():
    text = f"Hi. {'so ' * 200}greta {'and ' * 200}greta. Bye greta! Fine."
    (tally := Tally()).show_cuts("message", text, Eraser.of(["greta"]).spans(text))
    assert [line.after for line in tally.lines] == [
        line.before.replace("greta", "[erased]") for line in tally.lines
    ]
    assert [(line.before.count("greta"), len(line.before) < 200) for line in tally.lines] == [
        (1, True)
    ] * 3
