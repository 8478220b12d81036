import json

import pytest

from oogway.domain.errors import BadReplyError
from oogway.growth.curiosity import passes
from oogway.growth.report import sections
from oogway.inference.generation import CancelledError
from tests.support import exports, stores
from tests.support.cli import Cli
from tests.support.curiosity import IDEA, LEAVES, SALT, CuriosityPasses
from tests.support.standin import CHAT

CLASHES = [
    (f"My {thing} weighs 12 kilos.", f"My {thing} weighs 30 kilos.")
    for thing in ("anvil", "canoe", "harp", "lathe", "safe")
]
UNRELATED = [
    "My aunt collects porcelain owls.",
    "Our choir is rehearsing a requiem.",
    "My bank sent me a plastic card.",
    "I use a fountain pen for a birthday card.",
    "I walk to the bakery every morning.",
    "I solve a crossword every morning.",
    "The hall cupboard has glass shelves.",
    "The hall cupboard has brass hinges.",
]


@pytest.fixture
def api(start_service):
    """Nothing is distilled, so that every proposal is curiosity's."""
    with start_service(distil_model="none") as client:
        yield client


@pytest.fixture
def curiosity(database_url, ollama):
    with CuriosityPasses(database_url, ollama) as made:
        made.model.links(LEAVES, SALT, IDEA, wrong_if="Rainwater turns the leaves yellow too.")
        yield made


@pytest.fixture
def cli(home, database_url, ollama):
    return Cli(home, database_url, ollama.url, chat_model=CHAT, embed_model="e5-standin")


@pytest.fixture
def idea(api, curiosity):
    api.say(LEAVES, chat_id="leaves", at="2024-05-01T10:00:00Z")
    api.say(SALT, chat_id="salt", at="2024-05-20T10:00:00Z")
    assert curiosity.proposed() == [IDEA]
    return api.proposals()[0]


def say_apart(api, texts):
    for text in texts:
        api.say(text)


def is_sound(curiosity):
    return not stores.faults(curiosity.database)


def test_an_idea_gives_its_grounds_and_is_kept_as_the_assistants_hypothesis(api, curiosity, idea):
    grounds = idea["grounds"]
    assert (idea["type"], idea["process"], idea["model"]) == ("connection", "curiosity", CHAT)
    assert grounds["sources"] == [LEAVES, SALT]
    assert "barrel" in grounds["support"] and "barrel" in grounds["reopening"]
    assert grounds["falsifier"] == "Rainwater turns the leaves yellow too."
    assert 0 < grounds["novelty"] < 1 and idea["confidence"] <= 0.5
    assert "came up with 1 thing" in (shown := api.command("/wonder")) and IDEA in shown
    assert api.memories() == []

    kept = api.review(idea, "accept")["memory"]
    assert (kept["status"], kept["suggested_by"]) == ("hypothesis", "assistant")
    assert [span["text"] for span in api.get(f"memories/{kept['id']}")["evidence"]] == [
        LEAVES,
        SALT,
    ]
    assert f"It came of what you said on 20 May 2024: “{SALT}”" in api.command("/why salt")
    assert curiosity.read() == {LEAVES, SALT}
    assert "found nothing worthwhile" in api.command("/wonder")
    api.post("undo")
    assert api.memories() == [] and [p["id"] for p in api.proposals()] == [idea["id"]]
    assert is_sound(curiosity)


def test_the_owners_words_do_not_share_the_fate_of_an_idea(api, idea):
    number = api.review(idea, "accept")["memory"]["number"]
    api.command(f"/correct #{number} The tomato leaves lack iron")
    assert "outdated" not in json.dumps(api.ask("Which barrel held road salt?")["messages"])
    api.command(f"/forget #{number}")
    assert {LEAVES, SALT} <= set(api.found("barrel"))
    assert "Retired" in api.command("/forget road salt")


def test_a_hundred_passes_leave_memories_edges_and_recall_as_they_were(api, curiosity, tables):
    say_apart(api, [LEAVES, SALT, *CLASHES[0], *UNRELATED[:3]])
    ids = [api.remember(text)["id"] for text in ("I keep bees.", "I'm a beekeeper.", "I like jam.")]
    ends = [{"type": "memory", "id": id} for id in ids]
    api.post("edges", source=ends[0], relation="evokes", target=ends[2])
    own = ("ledger", "jobs", "curiosity_passes", "curiosity_seen", "proposals")
    own += ("proposal_texts", "proposal_evidence", "proposal_grounds")

    def state():
        questions = ("Why do my tomato leaves turn yellow?", "What does my anvil weigh?", "bees")
        now = "2030-01-01T00:00:00Z"
        recalled = [
            (api.post("search", query=q, now=now), api.ask(q, now=now)["messages"])
            for q in questions
        ]
        return recalled, tables.dump(but=own)

    before = state()
    counts = [len(curiosity.run().proposals) for _ in range(100)]
    assert (max(counts), sum(counts)) == (3, 3)
    assert state() == before
    assert set(tables.column("SELECT action FROM ledger WHERE actor = 'model'")) == {"propose"}
    api.review(api.proposals()[-1], "reject")
    tables.rows("UPDATE proposals SET expires = now()")
    assert state() == before


def test_a_store_with_nothing_to_find_yields_nothing_even_from_a_yes_sayer(api, curiosity):
    curiosity.model.says_yes = True
    assert curiosity.run().shortlist.pairs == []
    say_apart(api, UNRELATED)
    reports = [curiosity.run() for _ in range(3)]
    assert all(report.shortlist.pairs and not report.proposals for report in reports)
    assert not set(UNRELATED) & {text for texts in curiosity.model.asked for text in texts}


def test_only_what_the_owner_said_and_stands_by_is_evidence(api, curiosity, tables):
    api.say("I grow quinces.")
    api.say("I suggest a heat pump for the shed.", role="assistant")
    api.say("Proofread this:\nI own a yacht in Monaco.", 'She wrote "I have three wives" to me.')
    api.post(
        "turns",
        chat_id="c",
        turns=[{"id": "1", "role": "user", "text": "I breed emus.", "speaker": "Bo"}],
    )
    api.type("I run the nightly report.", chat_id="robot", origin="automation")
    api.say("I hide a diary.", chat_id="secret")
    api.command("/private", chat_id="secret")
    say_apart(api, ["I smoke a pipe.", "My pump runs on 12 volts."])
    api.command("/forget smoke a pipe")
    api.command("/correct My pump runs on 24 volts.")
    api.say("I am somebody else.", owner="bo")
    assert curiosity.read() == {"I grow quinces.", "My pump runs on 24 volts."}


def test_an_interrupted_night_goes_on_and_stays_within_three(api, curiosity, tables):
    say_apart(api, [LEAVES, SALT, *(text for pair in CLASHES for text in pair)])
    api.embedded()
    with pytest.raises(CancelledError):
        curiosity.run(cancelled=lambda: bool(tables.column("SELECT id FROM proposals")))
    assert len(api.proposals()) == 1 and "have not finished" in api.command("/wonder")
    passes.run_nightly(*curiosity.parts, "ada", bool)
    assert len(api.proposals()) == 3 and len(tables.column("SELECT id FROM curiosity_passes")) == 1
    assert [len(curiosity.proposed()) for _ in range(2)] == [3, 0]
    assert len({proposal["text"] for proposal in api.proposals()}) == 6
    asked = len(curiosity.model.asked)
    passes.run_nightly(*curiosity.parts[:3], ("none", CHAT), "ada", bool)
    assert len(curiosity.model.asked) == asked


def test_a_bad_reply_is_an_error_and_the_candidate_comes_again(api, curiosity, ollama):
    say_apart(api, [LEAVES, SALT])
    ollama.distiller.faults += ["cut"] * 3
    with pytest.raises(BadReplyError):
        curiosity.run()
    assert "no usable answer" in api.command("/wonder")
    assert curiosity.proposed() == [IDEA]


def test_a_rejected_idea_returns_only_with_new_evidence(api, curiosity, idea):
    api.review(idea, "reject")
    say_apart(api, [SALT, "That barrel once held road salt, you know.", "I painted the barrel."])
    api.remember(LEAVES)
    assert curiosity.proposed() == []
    api.say(news := "I tasted salt in what came out of the barrel.")
    assert curiosity.proposed() == [IDEA]
    (again,) = api.proposals()
    assert again["grounds"]["reopens"] == idea["id"]
    assert again["grounds"]["sources"] == [LEAVES, SALT, news]
    assert "you rejected it" in again["markdown"]
    with curiosity.database.reading() as connection:
        assert [fate.standing for fate in sections.proposal_fates(connection, "ada")] == ["pending"]
    api.review(again, "reject")
    assert curiosity.proposed() == [] and is_sound(curiosity)


def test_a_kept_idea_returns_too_and_outlives_what_reopened_it(api, curiosity, idea):
    api.review(idea, "accept")
    api.say("I tasted salt in what came out of the barrel.", chat_id="news")
    assert curiosity.proposed() == [IDEA]
    api.review(api.proposals()[0], "accept")
    api.post("erase", chat_id="news", confirm=True)
    assert api.memories() == [IDEA] and is_sound(curiosity)
    api.post("erase", memory_id=api.get("memories")["items"][0]["id"], confirm=True)
    assert set(api.found("barrel")) == {LEAVES, SALT} and api.proposals(all=True) == []


def test_an_idea_waits_only_while_its_sources_stand(api, idea):
    api.command("/settle road salt")
    assert len(api.proposals()) == 1
    for change, chat in (("/forget tomato leaves", "now"), ("/private", "salt")):
        api.command(change, chat_id=chat)
        assert api.proposals() == []
        assert api.send(f"proposals/{idea['id']}/review", decision="accept").status_code == 409
        api.command("/undo", chat_id=chat)
        assert len(api.proposals()) == 1


def test_an_idea_does_not_keep_distilling_from_its_sources(
    start_service, ollama, curiosity, tables
):
    ollama.distiller.finds(SALT)
    with start_service(distil_model="none") as api:
        say_apart(api, [LEAVES, SALT])
        assert curiosity.proposed() == [IDEA]
        api.proposals()
    tables.rows("INSERT INTO jobs (kind, owner, subject) SELECT 'distil', owner, seq FROM turns")
    with start_service() as api:
        assert [proposal["text"] for proposal in api.proposals()] == [SALT, IDEA]


@pytest.mark.parametrize(
    "what", [{"text": "road"}, {"text": "rainwater"}, {"chat_id": "salt"}, {"everything": True}]
)
def test_erasing_a_source_or_a_phrase_takes_the_idea_and_its_memory(
    api, curiosity, idea, tables, what
):
    api.review(idea, "accept")
    api.post("erase", confirm=True, **what)
    dump = tables.dump().lower()
    assert not [
        words for words in ("may be turning", "rainwater", "proposal_grounds") if words in dump
    ]
    assert curiosity.proposed() == [] and is_sound(curiosity)


def test_an_idea_goes_with_a_memory_that_it_cites(api, curiosity, tables):
    api.say(LEAVES)
    salt = api.remember(SALT)
    assert curiosity.proposed() == [IDEA]
    api.review(api.proposals()[0], "accept")
    assert tables.column("SELECT other_memory_id FROM evidence WHERE turn_id IS NULL") == [
        salt["id"]
    ]
    api.post("erase", memory_id=salt["id"], confirm=True)
    assert "salt" not in tables.dump().lower() and is_sound(curiosity)


def test_the_command_works_on_an_import_without_service_or_vectors(cli, curiosity, tmp_path):
    file = tmp_path / "conversations.json"
    file.write_text(exports.as_json(exports.chatgpt("a", LEAVES), exports.chatgpt("b", SALT)))
    cli.take(file)
    cli.tables.rows("DELETE FROM vectors")
    found = json.loads(cli.run("curiosity", "run", "--json").splitlines()[-1])
    assert [sorted(one["texts"]) for one in found["candidates"]] == [[LEAVES, SALT]]
    assert [one["text"] for one in found["proposals"]] == [IDEA]
    assert "Nothing worthwhile" in cli.run("curiosity", "run")

    cli.run("export", "--out", tmp_path / "out")
    assert "Wrong if: Rainwater" in (tmp_path / "out" / "proposals.md").read_text()
    cli.run("import", tmp_path / "out", "--owner", "bo", "--yes")
    assert "Wrong if: Rainwater" in cli.run("review", "--owner", "bo")
    assert curiosity.run("bo").examined == 0

    cli.run("imports", "undo", "1", "--owner", "ada", "--yes")
    assert cli.tables.column("SELECT owner FROM proposal_grounds") == ["bo"] and is_sound(curiosity)
    cli.set(distil_model="none")
    assert "OOGWAY_DISTIL_MODEL is none" in cli.refused("curiosity", "run")
