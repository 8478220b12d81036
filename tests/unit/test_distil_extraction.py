from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from oogway.context.messages import size_of, tokens
from oogway.inference.generation import Generator
from oogway.inference.ollama import Ollama
from oogway.writeback.distil import extraction, prompts
from tests.support.standin import CHAT

MONDAY = datetime(2021, 3, 1, 12, tzinfo=UTC)


@pytest.fixture
def read(ollama):
    def read(text, **given):
        usual = {"by_assistant": False, "said_at": MONDAY, "zone": UTC, "topics": []}
        return extraction.extract(
            Generator(client, CHAT, 4096, lambda: False), text, **usual | given
        )

    with Ollama(ollama.url) as client:
        yield read


def test_a_claim_is_the_owners_own_sentence_with_the_models_labels(ollama, read):
    ollama.distiller.finds("I love bees", kind="preference", importance=0.9, mode="emotional")
    text = "Hi! By the way, I love bees, so what should I plant? The sky is blue."
    found = read(text)
    (claim,) = found.claims
    assert claim.text == text[claim.start : claim.end] == "I love bees"
    assert (claim.kind, claim.status, claim.importance) == ("preference", "durable", 0.9)
    assert found.mode == "emotional"


def test_junk_reaches_no_model(ollama, read):
    assert read("ok, thanks") == extraction.Extraction("unsure", ())
    assert ollama.sent("distil") == []


def test_another_language_stays_as_it_was_said(ollama, read):
    ollama.distiller.finds("Ich züchte Tomaten", text="I grow tomatoes.")
    (claim,) = read("Ich züchte Tomaten.").claims
    assert (claim.text, claim.start, claim.end) == ("Ich züchte Tomaten.", 0, 19)


@pytest.mark.parametrize(
    ("text", "by_model", "status"),
    [
        ("I think the roof leaks.", "durable", "hypothesis"),
        ("Maybe I will learn Welsh.", "durable", "speculation"),
        ("The roof leaks at the ridge.", "hypothesis", "hypothesis"),
        ("I moved here in May.", "durable", "durable"),
    ],
)
def test_a_model_can_weaken_a_status_but_never_drop_a_hedge(ollama, read, text, by_model, status):
    ollama.distiller.finds(text, status=by_model)
    assert read(text).claims[0].status == status


@pytest.mark.parametrize(
    ("subject", "texts"),
    [
        ("my sister ana", ["My sister Ana is not a vet."]),
        ("Berta", []),
        ("visited", []),
        ("", []),
        ("I", []),
    ],
)
def test_a_pronoun_is_filled_in_only_with_words_that_were_said(ollama, read, subject, texts):
    ollama.distiller.finds("She is not a vet", subject=subject)
    text = "I visited my sister Ana. She is not a vet."
    claims = read(text).claims
    assert [claim.text for claim in claims] == texts
    assert all(text[claim.start : claim.end] == text for claim in claims)


def test_things_are_names_that_stand_in_the_quote(ollama, read):
    ollama.distiller.finds("Plot 17", things=["Plot", "Plot 1", "Plot 18", "leeks", "Ivo"])
    ollama.distiller.finds("Plot 18", things=["plot 18"])
    claims = read("Plot 17 has leeks. Plot 18 has kale.").claims
    assert [claim.things for claim in claims] == [("Plot 17",), ("Plot 18",)]


@pytest.mark.parametrize(
    ("text", "things"),
    [
        ("Plot 17 has gone to Ana Reis since March.", ("Plot 17", "Ana Reis")),
        ("Ich züchte Tomaten.", ()),
    ],
)
def test_evident_names_are_found_for_a_model_that_lists_none(ollama, read, text, things):
    ollama.distiller.finds(text, things=None)
    assert read(text).claims[0].things == things


def test_existing_topics_are_shown_after_the_fixed_part_and_reused(ollama, read):
    ollama.distiller.finds("I keep bees", topics=["Bee", "bees", "Honey", "see http://x.invalid"])
    read("I keep goats.")
    topics = [*(f"topic {number}" for number in range(500)), "bees"]
    assert read("I keep bees.", topics=topics).claims[0].topics == ("bees", "honey")
    first, second = (request["messages"] for request in ollama.sent("distil"))
    fixed = 1 + 2 * len(prompts.STATEMENT_PROMPT.examples)
    assert first[:fixed] == second[:fixed]
    assert '"bees"' in second[fixed]["content"]


def test_a_long_message_is_split_and_its_first_fact_kept(ollama, read):
    ollama.distiller.finds("My boat is called Pebble")
    text = "My boat is called Pebble. " + " ".join(f"I walked lane {n} alone." for n in range(900))
    assert tokens(text) > 6000
    assert [claim.text for claim in read(text).claims] == ["My boat is called Pebble."]
    assert len(ollama.sent("distil")) <= 8
    assert all(sum(map(size_of, sent["messages"])) < 2048 for sent in ollama.sent("distil"))


def test_a_date_is_resolved_where_and_when_it_was_said(ollama, read):
    ollama.distiller.finds("Fired the kiln", kind="event")
    zone = ZoneInfo("Pacific/Auckland")
    (claim,) = read("Fired the kiln yesterday.", zone=zone).claims
    assert claim.text == "Fired the kiln yesterday (2021-03-01)."
    assert claim.valid_from == datetime(2021, 3, 1, tzinfo=zone)
    assert claim.valid_to == datetime(2021, 3, 2, tzinfo=zone)


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        ("I have rowed since November.", "2020-11-01", None),
        ("I became vegetarian last year.", "2020-01-01", None),
        ("I am on leave until 3 May.", None, "2021-05-04"),
        ("I row on the canal.", None, None),
    ],
)
def test_a_state_stays_open_unless_its_end_was_said(ollama, read, text, start, end):
    ollama.distiller.finds(text)
    (claim,) = read(text).claims
    assert [at and str(at.date()) for at in (claim.valid_from, claim.valid_to)] == [start, end]


def test_an_idea_of_the_assistants_is_a_minor_hypothesis_at_most(ollama, read):
    for statement in ("You keep bees", "I suggest a windbreak"):
        ollama.distiller.finds(statement, importance=0.9)
    (claim,) = read("You keep bees up north. I suggest a windbreak.", by_assistant=True).claims
    assert claim.text == "I suggest a windbreak."
    assert (claim.status, claim.importance) == ("hypothesis", 0.3)
