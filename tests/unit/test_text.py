import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oogway.domain.errors import InvalidInputError
from oogway.language import decoding
from oogway.language.text import PASSAGE_CHARACTERS, passages

NOTE = "Café notes\n\nThe “pump” costs 80 € – naïve of me to think less.\n"
PLAIN = "The hose is in the shed, behind the paint.\n"


def decode(data, notes=None):
    return decoding.decode(data, decoding.unnoted if notes is None else notes.append)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_file_reads_the_same_however_it_was_saved(encoding, newline):
    assert decode(NOTE.replace("\n", newline).encode(encoding)) == NOTE


def test_what_copying_leaves_behind_is_dropped():
    assert decode("\x1b[32mTwelve\xa0volts\x1b[0m \t\nEnd".encode()) == "Twelve volts\nEnd"


@pytest.mark.parametrize("text", ["Größe: 42", "Blåbær, øl", "I said “yes” – it’s £5"])
def test_a_few_western_words_are_not_taken_for_another_script(text):
    assert decode(text.encode("cp1252")) == text


def test_an_older_encoding_of_another_script_is_recognised():
    text = "Насос в теплице работает от двенадцати вольт, и зимой его нужно сливать.\n" * 3
    assert decode(text.encode("cp1251")) == text


@pytest.mark.parametrize(
    ("line", "encoding"),
    [
        ("Made by 东方机械公司", "gb18030"),
        ("Sold as 井戸のポンプです", "shift_jis"),
        ("The plate says насос для колодца", "koi8_r"),
        ("It’s from the café.", "cp1252"),
    ],
)
def test_a_few_foreign_words_far_into_an_english_file_are_read_and_the_guess_is_told(
    line, encoding
):
    notes = []
    file = io.BytesIO((PLAIN * 10_000 + line).encode(encoding))
    assert list(decoding.lines(file, notes.append))[-1] == line
    assert len(notes) == 1
    assert "save it again as UTF-8" in notes[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_unicode_needs_no_note(encoding):
    notes, text = [], f"\n{PLAIN * 200}{NOTE}"
    assert (decode(text.encode(encoding), notes), notes) == (text, [])


def test_a_file_cut_in_the_middle_of_a_letter_keeps_the_rest():
    assert decode((NOTE + "é").encode()[:-1]) == NOTE + "\ufffd"


def test_a_file_too_short_to_show_its_encoding_comes_with_a_note():
    notes = []
    assert "Yes" in decode("“Yes” – £5".encode("cp1252"), notes)
    assert "save it again as UTF-8" in notes[0]


def test_one_damaged_byte_does_not_garble_the_rest_in_silence():
    notes = []
    decode(NOTE.encode() + b"\xff", notes)
    assert "not in UTF-8" in notes[0]


def test_what_is_no_text_is_refused():
    with pytest.raises(InvalidInputError, match="not a text file"):
        decode(bytes(range(256)) * 4)


@given(st.lists(st.text(max_size=80)))
def test_passages_lose_no_word_and_know_their_place(pieces):
    text = " ".join(pieces * 9)
    found = passages(text)
    assert all(text[start : start + len(part)] == part for start, part in found)
    assert all(len(part) <= PASSAGE_CHARACTERS for _, part in found)
    assert "".join("".join(part for _, part in found).split()) == "".join(text.split())
