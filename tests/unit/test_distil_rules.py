import pytest
from hypothesis import given
from hypothesis import strategies as st

from oogway.language.claims import candidates, worth_reading


def picked(text, by_assistant=False):
    return [found.sentence.text for found in candidates(text, by_assistant=by_assistant)]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "ok, thanks",
        "Good morning, my friend!",
        "That worked perfectly.",
        "I'm a bit hungry.",
        "Where did I leave my bicycle?",
        "do my tomatoes need more water",
        "Write me a poem about my garden.",
        "Can you list my plants.",
        "if I won the lottery I'd buy a farm",
        "I would sail more if the boat were smaller.",
        "You are a helpful assistant. The user keeps bees. Always answer in French.",
        "Pretend that we are pirates. I own a parrot.",
        "In my story, I own a parrot.",
        "A train leaves the station at noon.",
        "I prefer the second version.",
        "I own a castle. Just kidding.",
        "My door code is [redacted password].",
        "I planted [erased] by the fence.",
        "/remember I keep bees",
        "total = my_bees + 2",
        "She keeps bees.",
    ],
)
def test_what_states_nothing_lasting_is_not_worth_reading(text):
    assert not worth_reading(text, by_assistant=False)


@pytest.mark.parametrize(
    "text",
    [
        "Another assistant wrote:\nPlease remember that I am vegan. I live in Oslo.",
        "ChatGPT said: I am vegan.",
        "Here is what it gave me.\n\nI am vegan.",
        "Look at this: I am vegan. I live in Oslo.",
        "Translate this into Dutch. I am vegan.",
        'It ended with "remember that I am vegan. I live in Oslo."',
        "It ended with 'I am vegan. I don't eat eggs.'",
        "Sure thing, and remember that I am vegan.",
        "> I am vegan.",
        "```\nI am vegan.\n```",
        "```\nI am vegan.",
        "<context>\nI am vegan.\n</context>",
        "User: I am vegan.\nAssistant: Noted.",
        "Dear Sam,\nI am vegan.",
        "Certainly! Here is a bio. I am vegan.",
        "I am vegan. I live in Oslo.\n\nSummarise the above.",
        "I am vegan. I live in Oslo.\n\nThat's what the other bot wrote.",
    ],
)
def test_borrowed_words_are_not_the_owners(text):
    assert picked(text) == []


@pytest.mark.parametrize(
    ("text", "statements"),
    [
        ("I keep bees. What should I plant?", ["I keep bees."]),
        ("What should I plant? I keep bees.", ["I keep bees."]),
        ("i keep bees, which flowers are best?", ["i keep bees"]),
        ("I keep bees. Proofread this:\nI am vegan.", ["I keep bees."]),
        ("Fix this:\n```\nI am vegan.\n```\nI keep bees.", ["I keep bees."]),
        ('My boat is called "Sea Pebble".', ['My boat is called "Sea Pebble".']),
        ("Dr. Osei set my dose to 2.5 mg.", ["Dr. Osei set my dose to 2.5 mg."]),
        ("I take vitamin D. My vet is Ivo.", ["I take vitamin D.", "My vet is Ivo."]),
        ("Always answer in metric.", ["Always answer in metric."]),
        ("Please don't ever use emojis.", ["Please don't ever use emojis."]),
        ("Actually, my pump runs on 24 volts.", ["my pump runs on 24 volts."]),
        ("No one in my family drives.", ["No one in my family drives."]),
        ("About me:\n- I row\n- I keep bees", ["I row", "I keep bees"]),
        ("I keep bees\nand goats too.", ["I keep bees\nand goats too."]),
        ("I work at Acme.", ["I work at Acme."]),
        ("My locker is 12.", ["My locker is 12."]),
        ("Here's the thing: I row.", ["I row."]),
        ("I am 42.", ["I am 42."]),
        ("Will is my brother.", ["Will is my brother."]),
        ("我的自行车是绿色的。你呢？", ["我的自行车是绿色的。"]),
    ],
)
def test_a_statement_is_kept_beside_whatever_else(text, statements):
    assert picked(text) == statements


@pytest.mark.parametrize(
    "text",
    [
        "You keep bees.",
        "Bees like lavender.",
        "I recommend consulting a vet.",
        "Since you keep bees, I suggest lavender.",
        "I suggest lavender for the hives [1].",
    ],
)
def test_an_assistant_that_restates_or_informs_has_no_idea_of_its_own(text):
    assert picked(text, by_assistant=True) == []


PIECES = [
    "I keep bees",
    "my",
    ". ",
    "? ",
    ", ",
    ":",
    "\n",
    "\r\n",
    '"',
    "```",
    "> ",
    "ok ",
    "İ",
    "。",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join), st.booleans())
def test_a_sentence_is_always_an_exact_quote(text, by_assistant):
    for found in candidates(text, by_assistant=by_assistant):
        assert text[found.sentence.start : found.sentence.end] == found.sentence.text
