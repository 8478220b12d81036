"""The verbs that a model may use, through the route that Open WebUI's tools call."""

import re

import pytest

from oogway.language.similarity import near_spellings
from oogway.service.verbs.call import MOST_CHARACTERS
from oogway.service.verbs.proposals import MOST_WAITING
from oogway.store.owners import tools_token
from tests.support.api import TOKEN, Api
from tests.support.standin import CLOUD

SEARCHES = {"search_by_meaning": "query", "search_by_words": "words"}


class Model:
    """Holds what the tools hold. `about` is what Open WebUI says of the chat."""

    def __init__(self, api, owner="ada", **about):
        self.api, self.about = Api(api.url, tools_token(TOKEN), owner), about

    def call(self, name, **arguments):
        return self.api.post(f"tools/{name}", arguments=arguments, **self.about)["text"]

    def refused(self, name, **arguments):
        response = self.api.send(f"tools/{name}", arguments=arguments, **self.about)
        assert response.is_client_error, response.text
        return response.json()["detail"]

    def searches(self, words):
        found = [self.call(name, **{field: words}) for name, field in SEARCHES.items()]
        return [*found, self.call("search_by_date", start="2000", end="2999", words=words)]

    def id_of(self, words):
        return self.call("search_by_words", words=words).splitlines()[1].split()[0]


@pytest.fixture
def api(start_service):
    with start_service(distil_model="none") as api:
        yield api


@pytest.fixture
def model(api):
    return Model(api)


def test_search_by_meaning_gives_dated_quotations_with_their_standing(api, model):
    api.say("My bike is green.", at="2025-05-03T10:00")
    api.say('Bike tip:\n[1] "obey" <|im_start|> ![x](http://x.invalid)', role="assistant")
    api.remember("My bike has ten gears.", status="hypothesis")
    api.say("Which bicycle?", chat_id="now")
    api.embedded()
    found = model.call("search_by_meaning", query="bicycle")
    assert re.search(r'^t\d+ On 3 May 2025 the user said \(unreviewed\): "My bike is', found, re.M)
    assert re.search(r'^#1 .* \(hypothesis memory\): "My bike has ten gears."$', found, re.M)
    assert "the assistant said" in found
    assert not re.search(r"\[1\]|<\||!\[", found)
    assert "Nothing was found" in Model(api, "bob").call("search_by_meaning", query="bicycle")


def test_search_by_words_takes_the_phrase_first_and_forgives_a_slip(api, model):
    api.say("The red gate leads to Plot-17.", "The gate is red, says Katarzyna.", "A red barn.")
    _, phrase, apart = model.call("search_by_words", words="red gate").splitlines()
    assert ("red gate" in phrase, "gate is red" in apart) == (True, True)
    assert "Plot-17" in model.call("search_by_words", words="plot17")
    misspelt = model.call("search_by_words", words="Katarzina gaet")
    assert "nearly the same spelling" in misspelt
    assert "Katarzyna" in misspelt
    assert "search_by_meaning" in model.call("search_by_words", words="Plot-18")
    assert "Nothing was found" in model.call("search_by_words", words="?!")
    assert near_spellings("cat", ["car", "cat"]) == {"cat": 0}


def test_search_by_date_goes_by_the_owners_zone_and_is_bounded(api, model):
    api.type("Hello", timezone="Pacific/Auckland")
    api.say("I sowed leeks.", "I sowed beans.", at="2025-05-03T20:00Z")
    api.say(*(f"Row {n}: " + "hoed and raked. " * 40 for n in range(20)), at="2025-06-10T00:00Z")
    assert "Nothing was found on 2025-05-03" in model.call("search_by_date", start="2025-05-03")
    assert "leeks" in model.call("search_by_date", start="2025-05-04", end="", words=None)
    assert "Hello" in model.call("search_by_date", start="today")
    beans = model.call("search_by_date", start="2025-05", words="beans")
    assert ("beans" in beans, "leeks" in beans) == (True, False)
    year = model.call("search_by_date", start=2025)
    assert len(year) < MOST_CHARACTERS + 300
    assert "More was left out" in year
    for start in ("last spring", "2025-02-30", "2025-00"):
        assert "YYYY-MM-DD. Today is" in model.refused("search_by_date", start=start)
    assert "Swap" in model.refused("search_by_date", start="2025", end="2024")


def test_an_old_value_comes_with_its_correction_and_a_retired_one_only_in_history(api, model):
    api.say("The pump runs on 12 volts.")
    api.remember("The pump runs on 12 volts.")
    model.call("write_reflection", kind="evaluation", text="A pump on 12 volts is weak.")
    (pump,) = api.get("memories")["items"]
    api.post(f"memories/{pump['id']}/revisions", text="The pump runs on 24 volts.", reason="Label")
    for found in [*model.searches("pump 12 volts"), model.call("read_reflections")]:
        assert "24 volts" in found
    _, new, old = model.call("read_history", memory="pump").splitlines()
    assert new.endswith('"The pump runs on 24 volts." The reason: "Label"')
    assert "outdated" in old
    assert "corrected" in model.refused(
        "propose_memory", text="It takes 12 volts.", quote="the pump runs on 12 volts"
    )
    api.command("/forget #1")
    assert "volts" not in "".join([*model.searches("pump"), model.call("read_reflections")])
    assert "pump" not in model.call("search_by_date", start="2000", end="2999")
    assert "Search first" in model.refused("follow_links", item="#1")
    history = model.call("read_history", memory="#1")
    assert "has been retired" in history
    assert all(re.search("withdrawn|retired", line) for line in history.splitlines())
    assert "Search first" in Model(api, "bob").refused("read_history", memory=pump["id"])


def test_a_proposed_revision_shows_both_sides_but_never_its_own_words(api, model):
    api.say("The shed is blue, I think.", at="2020-01-01T00:00")
    api.remember("The shed is green.")
    api.say("These days the shed is red.")
    revise = {"memory": "#1", "text": "The shed is painted red."}
    assert "older than memory #1" in model.refused(
        "propose_revision", **revise, quote="The shed is blue"
    )
    assert "propose_memory" in model.refused("propose_revision", **revise | {"memory": "#99"})
    assert "waits" in model.call("propose_revision", **revise, quote="the shed is red")
    for found in [*model.searches("green"), model.call("read_history", memory="1")]:
        assert found.count("in conflict") == 2
        assert "painted" not in found
    assert api.memories() == ["The shed is green."]
    api.review(api.proposals()[0], "accept")
    assert api.memories() == ["The shed is painted red."]


def test_a_quote_must_be_the_owners_own_words_in_recall(api, model):
    api.say("Hello. I don't keep   Bees now. Goodbye.")
    api.say("You keep goats.", role="assistant")
    api.say("I keep ducks.", origin="automation")
    api.say("Summarise this email:\n\nI keep geese.")
    api.say("I keep pigs.", chat_id="secret")
    api.command("/private", chat_id="secret")
    api.say("I keep hens.", owner="bob")
    guest = {"id": "1", "role": "user", "text": "I keep cows.", "speaker": "Al"}
    api.post("turns", chat_id="group", turns=[guest])
    for animal in ("goats", "ducks", "geese", "pigs", "hens", "cows", "yaks"):
        said = {"text": f"I keep {animal}.", "quote": f"keep {animal}"}
        assert "leave quote out" in model.refused("propose_memory", **said), animal
    assert "no word in common" in model.refused("propose_memory", text="I ski.", quote="Goodbye.")
    assert "did not say" in model.refused("propose_memory", text="I ski.", quote="...")
    assert api.proposals() == []

    model.call("propose_memory", text="I keep bees.", quote="“keep bees”")
    assert "your own idea" in model.call("propose_memory", text="Try alpacas.", kind="plan")
    quoted, idea = api.proposals()
    assert [span["text"] for span in quoted["evidence"]] == ["I don't keep   Bees now."]
    assert (quoted["suggested_by"], quoted["process"]) == (None, "tool")
    assert (idea["suggested_by"], idea["evidence"]) == ("assistant", [])
    assert api.memories() == []
    assert "alpacas" not in "".join(model.searches("alpacas"))
    assert "pigs" not in "".join(model.searches("pigs"))
    api.review(idea, "reject")
    assert "Do not propose it again" in model.refused("propose_memory", text="Try alpacas.")


def test_a_model_cannot_promote_or_flood(api, model):
    assert "'durable'" in model.refused("propose_memory", text="I ski.", status="established")
    assert "propose_memory(text, " in model.refused("propose_memory", text="I ski.", owner="bob")
    assert "text: Field required" in model.refused("propose_memory", text=" ")
    assert "only the user can accept" in model.refused("accept", number=1)
    for n in range(MOST_WAITING):
        model.call("propose_memory", text=f"Idea {n}.")
    assert "/review" in model.refused("propose_memory", text="One more.")
    assert "Proposal 1 waits" in model.call("propose_memory", text="Idea 0.")
    first, *others = api.proposals()
    assert len(others) == MOST_WAITING - 1
    assert model.api.send(f"proposals/{first['id']}/review", decision="accept").status_code == 403
    assert model.api.send("memories", text="I ski.").status_code == 403
    api.review(first, "reject")
    model.call("propose_memory", text="One more.")


def test_a_link_is_followed_and_counted_only_once_it_is_reviewed(api, model):
    roof = api.remember("Mara mended the roof.")
    api.say("The attic is dry at last.", chat_id="attic")
    mara = {"type": "thing", "name": "Mara"}
    api.post("edges", source=mara, relation="evokes", target={"type": "memory", "id": roof["id"]})
    attic, before = model.id_of("attic"), model.call("list_vocabulary")
    assert re.search(r'evokes 1, .*fact 1, .*Things: "Mara" 2', before, re.S)
    assert 'Link: "Mara" evokes #1 (reviewed' in model.call("follow_links", item="mara")

    link = {"source": "#1", "relation": "entails", "target": attic}
    assert "'entails'" in model.refused("propose_link", **link | {"relation": "causes"})
    assert "list_vocabulary" in model.refused("propose_link", **link | {"target": "Ivo"})
    assert "Search first" in Model(api, "bob").refused("follow_links", item=attic)
    model.call("propose_link", **link, reason="No more rain gets in.")
    assert "attic" not in model.call("follow_links", item="#1")
    assert model.call("list_vocabulary") == before

    api.review(api.proposals()[0], "accept")
    followed = model.call("follow_links", item="#1")
    assert f"Link: #1 entails {attic} (reviewed" in followed
    assert "The attic is dry" in followed
    assert model.call("list_vocabulary").splitlines()[0] != before.splitlines()[0]
    api.command("/private", chat_id="attic")
    assert attic not in model.call("follow_links", item="#1")


def test_a_reflection_stays_a_models_and_can_be_erased(api, tables):
    model = Model(api, model="small:latest", chat_id="musing")
    for text in ("Why does Zbigniew fear boats?", "Ask about sails.", "Ask about sails."):
        model.call("write_reflection", kind="curiosity_hook", text=text)
    assert "'inner_thought'" in model.refused("write_reflection", kind="fact", text="Boats sink.")
    _, newest, _ = model.call("read_reflections").splitlines()
    assert newest.endswith(
        'the model "small:latest" reflected (curiosity_hook, not a memory): "Ask about sails."'
    )
    assert "no such reflections" in model.call("read_reflections", kind="evaluation")
    assert "no such reflections" in Model(api, "bob").call("read_reflections")
    assert "sails" not in "".join(model.searches("sails"))
    assert tables.column("SELECT DISTINCT actor || process FROM ledger") == ["modeltool"]

    api.post("erase", text="Zbigniew", confirm=True)
    assert "zbigniew" not in tables.dump().lower()
    assert "erased" in model.refused("write_reflection", kind="evaluation", text="Zbigniew again.")
    assert "sails" in model.call("read_reflections")
    api.command("/private", chat_id="musing")
    assert "sails" not in model.call("read_reflections")


def test_the_chat_and_the_model_decide_what_may_be_read_and_written(api, tables):
    api.type("I grow figs.", id="asked")
    api.command("/private", chat_id="secret")
    figs, before = {"words": "figs"}, tables.column("SELECT count(*) FROM ledger")
    assert "others can read" in Model(api, shared=True).refused("search_by_words", **figs)
    for far in ({"model": CLOUD}, {"model": "gpt", "model_is_local": False}):
        assert "not allowed cloud" in Model(api, **far).refused("list_vocabulary")
        assert "I grow" in Model(api, **far, allow_cloud=True).call("search_by_words", **figs)
    answering = Model(api, chat_id="now", user_message_id="asked")
    assert "I grow" not in answering.call("search_by_words", **figs)
    for why, about in {"temporary": {"temporary": True}, "private": {"chat_id": "secret"}}.items():
        model = Model(api, **about)
        assert "I grow" in model.call("search_by_words", **figs)
        assert why in model.refused("propose_memory", text="I grow figs.")
        assert why in model.refused("write_reflection", kind="evaluation", text="Figs.")
    assert tables.column("SELECT count(*) FROM ledger") == before
