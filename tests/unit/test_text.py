import pytest
from hypothesis import given
from hypothesis import strategies as st

from oogway.language.decoding import decode
from oogway.language.text import PASSAGE_CHARACTERS, passages

NOTE = "Café notes\n\nThe “pump” costs 80 € – naïve of me to think less.\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_file_reads_the_same_however_it_was_saved(encoding, newline):
    assert decode(NOTE.replace("\n", newline).encode(encoding)) == NOTE


def test_what_copying_leaves_behind_is_dropped():
    assert decode("\x1b[32mTwelve\xa0volts\x1b[0m \t\nEnd".encode()) == "Twelve volts\nEnd"


@pytest.mark.parametrize("text", ["Größe: 42", "Blåbær, øl", "“Yes” – £5"])
def test_a_few_western_words_are_not_taken_for_another_script(text):
    assert decode(text.encode("cp1252")) == text


def test_an_older_encoding_of_another_script_is_recognised():
    text = "Насос в теплице работает от двенадцати вольт, и зимой его нужно сливать.\n" * 3
    assert decode(text.encode("cp1251")) == text


def test_one_damaged_byte_does_not_garble_the_rest():
    assert decode(NOTE.encode() + b"\xff") == NOTE + "\ufffd"


@given(st.lists(st.text(max_size=80)))
def test_passages_lose_no_word_and_know_their_place(pieces):
    text = " ".join(pieces * 9)
    found = passages(text)
    assert all(text[start : start + len(part)] == part for start, part in found)
    assert all(len(part) <= PASSAGE_CHARACTERS for _, part in found)
    assert "".join("".join(part for _, part in found).split()) == "".join(text.split())
