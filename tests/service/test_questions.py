"""Questions as people ask them."""

import math

import pytest

from tests.support.api import prompt_of
from tests.support.standin import vector_of

# A Friday.
NOW = "2024-11-15T12:00:00Z"


def chat(*texts):
    return [{"role": ("user", "assistant")[n % 2], "content": text} for n, text in enumerate(texts)]


def exchange(api, asked, answered, at=None):
    roles = {"user": asked, "assistant": answered}
    turns = [{"id": role, "role": role, "text": text, "at": at} for role, text in roles.items()]
    api.post("turns", chat_id=asked, turns=turns)


def each_in_a_chat(api, said):
    for text, at in said.items():
        api.say(text, at=at)


@pytest.mark.parametrize("follow_up", ["And the other one?", "Where is it?", "Why?"])
def test_a_follow_up_leans_on_the_chat_so_far(api, follow_up):
    api.say("My second telescope is kept in the attic.")
    api.say("The other ladder is broken.")
    history = chat("Tell me about my telescope.", "It is a reflector.")
    assert "My second telescope is kept in the attic." in api.given(follow_up, history=history)
    assert "telescope" not in str(api.given(follow_up))


def test_a_follow_up_reaches_past_another_and_uses_the_name_in_the_answer(api):
    api.say("Nadia works in a bakery.")
    api.say("Ivo works in a shipyard.")
    history = chat("Who is my sister?", "Hm.", "And her name?", "She is called Nadia.")
    assert api.given("Where does she work?", history=history)[0] == "Nadia works in a bakery."


@pytest.mark.parametrize("message", ["Thanks, that is great!", "What is the capital of Peru?"])
def test_a_new_subject_or_thanks_is_no_follow_up(api, message):
    api.say("My second telescope is kept in the attic.")
    assert api.given(message, history=chat("Tell me about my telescope.", "Gladly.")) == []


def test_a_follow_up_may_change_the_subject(api):
    api.say("My telescope is a reflector.")
    api.say("My kayak is orange.")
    history = chat("Which mirror coating does my big garden telescope have?", "Aluminium.")
    assert "My kayak is orange." in api.given("What about my kayak?", history=history)


@pytest.mark.parametrize("question", ["Where were we?", "Hi! Where did we leave off last time?"])
def test_where_were_we_brings_the_latest_work_and_the_state_of_the_project(api, question):
    api.say("The hive needs a new roof.", at="2024-10-01T10:00Z")
    exchange(api, "I have wired the rain gauge.", "Next, calibrate it.", at="2024-11-01T10:00Z")
    api.say("Where were we?", "Thanks!", at="2024-11-02T10:00Z")
    api.remember("The weather station lacks only its mast.", kind="project_state")
    api.remember("I dislike beetroot.")
    assert api.given(question) == [
        "I have wired the rain gauge.",
        "Next, calibrate it.",
        "The weather station lacks only its mast.",
    ]
    assert api.found(question)[0] == "I have wired the rain gauge."


def test_a_weekday_is_read_in_the_owners_time_zone(api):
    cedar, slate = "Cedar it is, for the beds.", "We will roof the shed in slate."
    each_in_a_chat(api, {cedar: "2024-11-12T10:00Z", slate: "2024-11-11T20:00Z"})
    api.say("We decided on oak for the gate.", at="2024-11-05T10:00Z")
    question = "What did we decide on Tuesday?"
    assert api.given(question, now=NOW) == [cedar]
    assert api.given(question, now=NOW, timezone="Asia/Tokyo") == [slate, cedar]
    assert api.found(question, now=NOW, timezone="Pacific/Honolulu")[0] == cedar
    assert api.given("What did we talk about yesterday?", now=NOW) == []


@pytest.mark.parametrize(
    ("zone", "crop"), [("Europe/Oslo", "courgettes"), ("Australia/Perth", "melons")]
)
def test_last_summer_depends_on_the_hemisphere(api, zone, crop):
    crops = {"peas": "2023-07-10", "melons": "2024-01-10", "courgettes": "2024-07-10"}
    each_in_a_chat(api, {f"I am growing {c}.": f"{day}T10:00Z" for c, day in crops.items()})
    given = api.ask("What did I grow last summer?", now=NOW, timezone=zone)["sources"]
    assert [s["text"] for s in given if s["flag"] != "later"] == [f"I am growing {crop}."]


@pytest.mark.parametrize(
    ("when", "wanted"),
    [
        ("before the move", "Wharfe"),
        ("after we moved", "Ouse"),
        ("before May 2023", "Wharfe"),
        ("between August and October 2023", "Ouse"),
    ],
)
def test_an_event_or_a_date_divides_before_from_after(api, when, wanted):
    said = {
        "I swim in the Wharfe.": "2023-02-01T10:00Z",
        "I moved the sofa yesterday.": "2023-01-01T10:00Z",
        "We moved to York yesterday.": "2023-06-01T10:00Z",
        "I swim in the Ouse.": "2023-09-01T10:00Z",
    }
    each_in_a_chat(api, said)
    question = f"Where did I swim {when}?"
    assert (
        next(t for t in api.found(question, now=NOW) if "swim" in t) == f"I swim in the {wanted}."
    )
    assert f"I swim in the {wanted}." in api.given(question, now=NOW)


def test_a_relative_date_is_read_against_when_it_was_said(api):
    api.say("Fired the kiln yesterday", at="2021-03-01T10:00Z")
    api.say("Mended the fence today", at="2021-03-02T10:00Z")
    assert "yesterday = 2021-02-28" in prompt_of(api.ask("When did I fire the kiln?"))
    assert api.given("What did I do on 28 February 2021?") == ["Fired the kiln yesterday"]
    far_west = api.ask("When did I fire the kiln?", timezone="Pacific/Pago_Pago")
    assert "yesterday = 2021-02-27" in prompt_of(far_west)


def test_a_time_that_is_only_the_setting_limits_nothing(api):
    api.say("My locker is 12.", at="2020-01-01T10:00Z")
    api.say("The locker room was cold.", at="2024-11-14T10:00Z")
    for message in ("Yesterday I forgot it. What is my locker?", "What is my locker today?"):
        assert "My locker is 12." in api.given(message, now=NOW)


def test_what_did_you_suggest_finds_the_assistants_words_and_marks_them(api):
    exchange(api, "Slugs eat my hostas.", "Try copper tape on the hostas.", at="2024-01-01T10:00Z")
    exchange(api, "My bread is flat.", "Feed the starter first.", at="2024-02-01T10:00Z")
    question = "What did you suggest for my hostas?"
    assert api.found(question)[0] == "Try copper tape on the hostas."
    assert 'you (the assistant) said (unreviewed): "Try copper' in prompt_of(api.ask(question))
    assert api.given("What did you suggest?") == ["Feed the starter first."]


def test_a_short_reply_is_found_through_the_question_before_it(api):
    said = {"Tim": "Which team did you sign with?", "Jo": "The Wolves!"}
    turns = [{"id": who, "role": "user", "speaker": who, "text": t} for who, t in said.items()]
    api.post("turns", chat_id="c", turns=turns)
    api.say("The hive needs a new roof.")
    assert "The Wolves!" in api.given("Which team did Jo sign with?")


def test_so_is_a_reply_to_a_question_of_the_assistants(api):
    said = {"assistant": "Which colour is your hallway?", "user": "Pale yellow."}
    api.post("turns", chat_id="c", turns=[{"id": r, "role": r, "text": t} for r, t in said.items()])
    assert "Pale yellow." in api.given("What colour is my hallway?")


@pytest.fixture
def roomy(ollama):
    """An embedder in which two odd words do not fall together by chance."""
    ollama.vector_of = lambda text: vector_of(text, size=2000)


SAID = {
    "XK-4471": "The impeller is part XK-4471.",
    "xk4417": "The gasket is part XK-4417.",
    "192.168.1.20": "The printer sits at 192.168.1.20 in the hall.",
    "192.168.20.1": "The router has 192.168.20.1.",
    "ERR_PIPE_SHUT": "It fails with ERR_PIPE_SHUT at boot.",
    "C++": "I write C++ at work.",
    "C#": "I write C# at home.",
    "greenhuose": "The greenhouse leaks.",
    "pmup": "The pump hums.",
    "creme brulee": "I burnt the crème brûlée.",
    "Lodz": "My aunt is from Łódź.",
    "自行车": "我的自行车是绿色的",
    "猫": "我有一只猫",
    "ラーメン": "昨日ラーメンを食べました",
    "자전거": "내 자전거는 초록색입니다",
    "bought": "I buy seed in March.",
}


@pytest.mark.parametrize("has_vectors", [True, False])
def test_identifiers_misspellings_and_other_scripts_are_found(roomy, api, ollama, has_vectors):
    ollama.down = not has_vectors
    for text in [*SAID.values(), "The pipe was shut, err, twice."]:
        api.say(text)
    assert {query: api.found(query)[0] for query in SAID} == SAID


@pytest.mark.parametrize(
    ("question", "about"),
    [
        ("Does my greenhuose leak?", "greenhuose"),
        ("What is XK-4471?", "XK-4471"),
        ("我的自行车是什么颜色？", "自行车"),
        ("내 자전거는 무슨 색이야?", "자전거"),
    ],
)
def test_such_questions_pass_the_gate(roomy, api, question, about):
    for text in SAID.values():
        api.say(text)
    assert SAID[about] in api.given(question)


def test_a_word_that_is_merely_new_is_not_taken_for_another(api):
    api.say("My band rehearses in a barn.")
    assert api.given("Which is my bank?") == []


@pytest.mark.parametrize(
    "question",
    [
        "How loud is my greenhouse pump and where does my sister live?",
        "How loud is my greenhouse pump? Where does my sister live?",
        "Remind me of my greenhouse pump and my sister.",
    ],
)
def test_each_part_of_a_question_gets_its_evidence(api, question):
    api.say("My sister lives in Lisbon, above a shop that sells maps and old postcards.")
    api.say(*(f"My greenhouse pump was loud on run {n}." for n in range(60)))
    assert "Lisbon" in str(api.found(question, limit=3))
    given = api.given(question, num_ctx=2048)
    assert "Lisbon" in str(given)
    assert "pump" in str(given)


def test_copies_of_one_statement_do_not_fill_the_first_places(api):
    api.say("The pump, which came from a boat, draws four amps.")
    for n in range(15):
        api.say(f"I looked at the pump and all is well with it, {n}.")
    assert "four amps" in str(api.found("pump", limit=3))


def test_a_question_that_was_asked_every_day_still_finds_its_answer(api):
    api.say("My locker, the one by the showers, is 40.")
    api.say(*["What is my locker?"] * 120)
    assert api.given("What is my locker?") == ["My locker, the one by the showers, is 40."]


@pytest.mark.parametrize(
    "message",
    [
        "How are you today?",
        "Happy Friday!",
        "What is your favourite pump?",
        "Explain the tides",
    ],
)
def test_small_talk_and_generic_questions_get_nothing_though_words_are_shared(api, message):
    api.say("Happy Friday, how are you today?", "My favourite pump is the blue one.")
    api.say("I work in a shop and have to explain the till to everyone.")
    assert api.given(message) == []


@pytest.mark.parametrize("unrelated", [0.05, 0.5, 0.9])
def test_the_gate_calibrates_itself_to_the_cosines_of_any_embedder(
    start_service, ollama, unrelated
):
    def shifted(text):
        words = vector_of(text)[1:]
        scale = math.sqrt(1 - unrelated) / (math.hypot(*words) or 1)
        return [math.sqrt(unrelated), *(value * scale for value in words)]

    # Another embedder, for which the reader is fitted anew.
    ollama.vector_of, ollama.digest = shifted, "2" * 64
    with start_service() as api:
        api.say("The bike is green.")
        api.say("The kettle is broken.")
        assert api.given("And my bicycle?") == ["The bike is green."]
        assert api.given("Where is my passport?") == []


def test_where_were_we_passes_over_an_aside_and_may_name_its_subject(api):
    bench = ["I am building a bench.", "Beech would do.", "The mortises are cut.", "Then glue up."]
    api.post(
        "turns",
        chat_id="bench",
        turns=[m | {"id": m["content"], "text": m["content"]} for m in chat(*bench)],
    )
    exchange(api, "What is the capital of Peru?", "Lima.")
    for question in ("I'm back. Where were we? I forgot.", "Where were we with the bench?"):
        given = api.given(question)
        assert "The mortises are cut." in given
        assert "Lima." not in given


def test_a_follow_up_keeps_or_moves_the_time_of_the_question_before(api):
    said = {"We picked cedar.": "2024-11-12T10:00Z", "We picked slate.": "2024-11-13T10:00Z"}
    each_in_a_chat(api, said)
    history = chat("What did we decide on Tuesday?", "Cedar.")
    for follow_up in ("What about Wednesday?", "And the day after?"):
        assert api.given(follow_up, history=history, now=NOW) == ["We picked slate."]


def test_the_answer_comes_with_the_problem_that_it_solved(api):
    exchange(api, "I get ERR_SSL_PROTOCOL on the dashboard. What now?", "Put Caddy in front.")
    exchange(api, "My bread is flat.", "Feed the starter first.")
    assert "Put Caddy in front." in api.given("ERR_SSL_PROTOCOL again, how did we fix it?")
    history = chat("The dashboard has ERR_SSL_PROTOCOL again.", "Oh dear.")
    given = api.given("What did you suggest?", history=history)
    assert "Put Caddy in front." in given
    assert "Feed the starter first." not in given


def test_a_list_of_things_gets_each(api):
    said = ["My kayak is a Scorpio.", "The NAS is called badger.", "My MOT is due in July."]
    for text in said:
        api.say(text)
    api.say(*(f"I took the kayak out, trip {n}." for n in range(30)))
    assert set(said) <= set(api.given("Remind me of my kayak, NAS and MOT"))


@pytest.mark.parametrize("message", ["How do I boil an egg?", "Did you know that owls boil over?"])
def test_one_word_shared_by_chance_opens_nothing(api, message):
    api.say("I finish every bench with boiled linseed oil.")
    assert api.given(message) == []
