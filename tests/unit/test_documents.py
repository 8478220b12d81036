"""Each kind of document, as chunks with their places."""

import io
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oogway.domain.errors import InvalidInputError
from oogway.language.terms import present, terms
from oogway.reference import ingest, text_files
from tests.support.pdfs import pdf

PAGE = """<!DOCTYPE html>
<html><head><meta charset="utf-8"><title>Pump &amp; hose</title><style>p { color: red }</style>
<script>document.write("<p>Script</p>")</script></head>
<body><nav><a href="/">Home</a></nav><!-- A comment -->
<p>A café
   <b>gu</b>ide.<p hidden>Hidden<span style="display: none">Styled away</span></p>
<h2>Winter <a href="#winter">¶</a></h2><ul><li>Drain it<li>Store it &lt;dry&gt;</ul>
<table><tr><td>Volts</td><td>12</td></tr><tr><td>Watts</td><td>40</td></tr></table>
<h2>Empty</h2><h3>Spring</h3><pre>fill
prime</pre><footer>Cookies</footer></body></html>"""
MANUAL = "Foreword – café.\n\n# Winter\n\nDrain it.\n\n```\n# no heading\n```\n\n## C#\n\nCode.\n"
RECORDS = '{"title": "Winter", "text": "Drain the café’s pump."}\n\n{"content": "Fill it."}\n'


def read(name, data, field=None, notes=None):
    data = data if isinstance(data, bytes) else data.encode()
    note = [].append if notes is None else notes.append
    return list(ingest.read_chunks(io.BytesIO(data), Path(name), field, note))


def test_markdown_keeps_headings_and_offsets():
    chunks = read("manual.md", MANUAL)
    assert [chunk.heading for chunk in chunks] == [None, "Winter", "C#"]
    assert all(MANUAL[chunk.start :].startswith(chunk.text) for chunk in chunks)
    assert [chunk.heading for chunk in read("manual.txt", MANUAL)] == [None]
    assert [chunk.text for chunk in read("a.md", "# Only a heading")] == ["# Only a heading"]


def test_underlined_headings_count_and_those_in_nested_fences_do_not():
    page = "---\ntitle: A\n---\n\nEmpty\n=====\n\nWinter\n------\n\n"
    page += "````\n```\n# no\n```\n````\n# Spring\nGo."
    assert [chunk.heading for chunk in read("a.md", page)] == [None, "Winter", "Spring"]


@pytest.mark.parametrize("joint", ["\n\n", "\n", " ", ""])
def test_a_long_text_loses_nothing_between_its_blocks(monkeypatch, joint):
    monkeypatch.setattr(text_files, "_BLOCK", 2000)
    whole = "# Long\n" + joint.join(f"Sentence{number}." for number in range(3000))
    chunks = read("long.md", whole)
    assert all(whole[chunk.start :].startswith(chunk.text) for chunk in chunks)
    kept = "".join("".join(chunk.text.split()) for chunk in chunks)
    assert kept.removeprefix("#Long") == "".join(whole.split()).removeprefix("#Long")
    assert {chunk.heading for chunk in chunks} == {"Long"}


def test_a_web_page_gives_what_it_shows_under_its_headings():
    assert [(chunk.heading, chunk.text) for chunk in read("page.html", PAGE)] == [
        ("Pump & hose", "A café guide."),
        ("Winter", "Winter ¶\n\nDrain it\nStore it <dry>\n\nVolts 12\nWatts 40"),
        ("Spring", "Spring\n\nfill\nprime"),
    ]
    assert read("saved page", PAGE) == read("page.html", PAGE)


@pytest.mark.parametrize(
    ("page", "shown"),
    [
        ("<div>Menu</div><main><p>The matter.</p></main>", "The matter."),
        ("<div>" * 5000 + "Deep.", "Deep."),
        ('<body style="visibility:hidden"><p hidden="until-found">Folded.', "Folded."),
        ("<main></main><article>Beside.</article><script></script>", "Beside."),
        ("<pre>if dry:\n\twater()</pre>", "if dry:\n    water()"),
        ("<nav>Menu<p>Never closed.", "Menu\n\nNever closed."),
        ('<meta charset="windows-1251"><p>Насос</p>'.encode("cp1251"), "Насос"),
        ('<meta charset="windows-1251"><p>Насос</p>', "Насос"),
    ],
    ids=["main", "deep", "folded", "empty main", "code", "unclosed nav", "declared", "saved again"],
)
def test_awkward_web_pages(page, shown):
    assert [chunk.text for chunk in read("page.htm", page)] == [shown]


def test_a_pdf_keeps_its_pages_and_reports_those_without_text():
    notes = []
    chunks = read(
        "manual", pdf("A café.", None, "Drain the im-\npeller.", password=""), notes=notes
    )
    assert [(c.page, c.text) for c in chunks] == [(1, "A café."), (3, "Drain the impeller.")]
    assert [note[:23] for note in notes] == ["no text on 1 of 3 pages"]


def test_json_lines_keep_their_lines_and_report_the_broken():
    notes = []
    chunks = read("a.jsonl", RECORDS + '{"text": "cut\n"Bare \\u0000string."\n7', notes=notes)
    assert [(chunk.line, chunk.heading, chunk.text) for chunk in chunks] == [
        (1, "Winter", "Drain the café’s pump."),
        (3, None, "Fill it."),
        (5, None, "Bare string."),
    ]
    assert notes == ["no readable text on 2 lines, first on line 4"]
    assert read("a.json", json.dumps({"Answer": "Yes."}), field="answer")[0].text == "Yes."


@pytest.mark.parametrize(
    ("name", "data", "told"),
    [
        ("scan.pdf", pdf(None, "7"), "probably scanned"),
        ("locked.pdf", pdf("Text.", password="secret"), "needs a password"),
        ("cut.pdf", pdf("Text.")[:200], "damaged"),
        ("login.pdf", PAGE, "not a PDF"),
        ("letter.docx", b"PK\x03\x04", "not a text file"),
        ("app.html", "<script>start()</script><div></div>", "Print the page"),
        ("a.jsonl", '{"id": 1, "answer": "Yes."}', "--field with one of these: answer"),
        ("a.jsonl", "Plain words.", "not JSON Lines"),
        ("blank.md", " \n\n", "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 12 else "",
)
def test_a_file_that_cannot_be_used_says_why(name, data, told):
    with pytest.raises(InvalidInputError, match=told):
        read(name, data)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize(
    ("name", "clean"),
    [("a.md", MANUAL), ("a.html", PAGE), ("a.jsonl", RECORDS)],
    ids=["md", "html", "jsonl"],
)
def test_files_as_people_save_them_read_like_clean_ones(name, clean, encoding):
    assert read(name, clean.replace("\n", "\r\n").encode(encoding)) == read(name, clean)


_WORDS = (
    *("dying", "skies", "happily", "sensibility", "batteries", "hoping", "C++", "don't", "dog’s"),
    *("café", "自行车", "x_y", "a", "news", "generously", "12v", "re-run", "Lying", "“so”", "—"),
)


@given(st.lists(st.sampled_from(_WORDS)), st.sampled_from([" ", "\n", ", ", "/"]))
def test_the_quick_look_for_terms_agrees_with_the_index(words, joint):
    wanted, passage = list(dict.fromkeys(terms(" ".join(_WORDS)))), joint.join(words)
    assert set(present(wanted, passage)) == set(terms(passage))
