"""A short life with memories, edges, trails, probes and ideas in it."""

from oogway.growth import router_calibration
from oogway.store.database import Database
from tests.support.curiosity import IDEA, LEAVES, SALT, CuriosityModel
from tests.support.standin import CHAT, EMBEDDER

PROBE = """[[probe]]
ability = "identity"
question = "Do I keep bees?"
right_answer = "Yes."
evidence = ["I keep bees"]
"""
MEMORIES = ["my pump runs on 24 volts.", "I keep bees.", "Mara carries an adrenaline pen."]


def live(api, ollama, cli):
    ollama.distiller.finds("I keep bees.", topics=["bees"])
    ollama.distiller.finds("I own a canoe.")
    api.type("Remember that my pump runs on 12 volts.", chat_id="pump", owner_name="Ada")
    api.command("/correct 12 volts -> 24 volts because I read the label", "pump")
    api.say("I keep bees.", chat_id="bees", at="2026-02-01T10:00:00Z", origin="browser")
    api.review(*api.proposals(), "accept")
    api.say("I own a canoe. The gate code is quillwort-77.", chat_id="canoe")
    api.proposals()
    api.post("erase", text="quillwort-77", confirm=True)

    bees = {"type": "memory", "id": api.get("memories")["items"][1]["id"]}
    pen = {"type": "memory", "id": api.remember(MEMORIES[2])["id"]}
    api.post("edges", source=bees, relation="entails", target=pen)
    api.post("edges", source=pen, relation="refers_to", target={"type": "thing", "name": "Mara"})
    api.post(f"memories/{api.remember('I play the oboe.')['id']}/retire")
    api.command("/identity set You are Oogway, a terse tortoise.", "pump")
    api.post(
        "tools/write_reflection",
        arguments={"kind": "inner_thought", "text": "She likes short answers."},
    )

    api.type("Do I keep bees?", chat_id="asking", timezone="Europe/Lisbon")
    api.answer("You do [1].", chat_id="asking")
    api.answer("You do [1]. Mind the stings.", chat_id="asking")
    api.say("A surprise party?", chat_id="party")
    api.command("/private", "party")
    _grow(api, ollama, cli)
    api.proposals()
    api.embedded()


def _grow(api, ollama, cli):
    cli.set(chat_model=CHAT, embed_model=EMBEDDER)
    api.post("outcomes", chat_id="asking", answer_id="a1", thumb="up")
    CuriosityModel(ollama).links(LEAVES, SALT, IDEA)
    api.say(LEAVES)
    api.say(SALT)
    (file := cli.home / "probes.toml").write_text(PROBE)
    for command in (["load", file], ["freeze"], ["run"], ["score"]):
        cli.run("probes", *command, "--owner", "ada", stdin="r\n" * 4)
    cli.run("curiosity", "run", "--owner", "ada")
    # Each of these takes dozens of thumbs to come about.
    with Database(cli.url) as database, database.transaction() as connection:
        router_calibration.add_calibration(connection, "ada", 30, {"always": 1.0})
        connection.execute(
            "INSERT INTO scaffold_tests VALUES ('ada', 'k m', 'k', 'm', 'd', 'needed', now())"
        )
