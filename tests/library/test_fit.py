"""Which passages a question gets, from added documents and from an attached library alike."""

import math
import re

import pytest

from tests.support.documents import add_documents
from tests.support.lookalike import NOMIC, QUESTION, TIDE, nomic_vector
from tests.support.standin import vector_of

PRESSURE = "Boiler pressure belongs between one and two bar. Open the filling taps to raise it."
RADIATOR = "Bleed a cold radiator with its key, and look at the boiler pressure afterwards."
STARTER = "Feed the sourdough starter daily with equal weights of flour and water."
VALVE = "The valve is part xk9."
ON_TOPIC = {
    "What should the boiler pressure be?": PRESSURE,
    "how often do i feed the sourdough starter": STARTER,
    "xk9?": VALVE,
    "lovely walk along the canal this morning saw herons kingfishers swans otters then visited "
    "grandma bought apples pears plums cheese biscuits painted fences washed curtains mended "
    "socks phoned plumbers anyway how do i bleed a radiator": RADIATOR,
}
OFF_TOPIC = [
    "How do I write a for loop in Python?",
    "how do i tie a bow tie",
    "who won the world cup",
    "how do i get better at public speaking",
    "write me a limerick about a goose",
]


def by_style(text):
    """As with real embedders, any question is nearer to any manual than to a line of a diary."""
    words = vector_of(text, 767)[1:]
    length = math.hypot(*words) or 1
    is_personal = not text.startswith("query: ") and re.search(r"\b(I|[Mm]y|We)\b", text)
    return [1.0, 0.0 if is_personal else 1.0, *(value / length for value in words)]


@pytest.mark.parametrize("kind", ["added", "attached"])
def test_only_questions_on_a_librarys_subjects_get_passages(
    start_service, ollama, oogway, build, tables, tmp_path, kind
):
    ollama.vector_of, texts = by_style, (PRESSURE, RADIATOR, STARTER, VALVE)
    if kind == "added":
        add_documents(tables.url, tmp_path, *texts)
    else:
        rows = ", ".join(f"('{text}', '{by_style(f'passage: {text}')}')" for text in texts)
        library = build()
        library.run(
            f"""TRUNCATE content.chunks; INSERT INTO content.chunks (text, embedding) VALUES {rows};
                ANALYZE content.chunks"""
        )
        oogway.run("reference", "attach", library.url)
    with start_service(distil_model="none") as api:
        for question, answer in ON_TOPIC.items():
            assert answer in api.given(question, reference=True), question
        for question in OFF_TOPIC:
            notices = api.ask(question, reference=True)["notices"]
            assert notices == ["Reference on: no passage fits"], question


def test_a_librarys_embedder_that_gives_another_size_is_refused(
    start_service, ollama, oogway, library
):
    oogway.run("reference", "attach", library.url, "--name", "books")
    with start_service(distil_model="none") as api:
        for size in (64, 1024):
            ollama.embedders[NOMIC] = lambda text, size=size: vector_of(text, size)
            for _ in range(2):
                context = api.ask(QUESTION, reference=True)
                assert context["sources"] == []
            assert f"“books” gets vectors of the wrong size from {NOMIC}" in context["notices"][0]
        assert "wrong size" in oogway.run("doctor", expect=1)
        ollama.embedders[NOMIC] = nomic_vector
        assert api.given(QUESTION, reference=True) == [TIDE]
