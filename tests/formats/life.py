"""The invented life in stores/: as much of it as each format can hold.

Add to it, behind the number of the new format. What older stores hold must stay as it is.
"""

import psycopg

from tests.support import exports
from tests.support.curiosity import IDEA, LEAVES, SALT, CuriosityModel
from tests.support.life import PROBE
from tests.support.standin import EMBEDDER, vector_of

IDENTITY = "You are Oogway, a terse tortoise."
BEES, METRIC = "I keep bees.", "Always use metric units."
OLD_PUMP, PUMP = "my pump runs on 12 volts.", "my pump runs on 24 volts."
PEN, OBOE, CANOE = "Mara carries an adrenaline pen.", "I play the oboe.", "I own a canoe."
BIKE, CHINESE, BOAT = (
    "The bike is in Zoë's cellar.",
    "我的自行车是绿色的",
    "My boat is called Pebble.",
)
PARTY, KILN = "A surprise party?", "I fired the kiln at 1,240 degrees."
UNEMBEDDED, ERASED = "The ladder hangs in the barn.", "quillwort-77"
MANUAL = "# Pump manual\n\nA café guide.\n\n## Winter\n\nDrain the impeller before frost.\n"
TIDE = "The spring tide floods the causeway twice each month."
# Each of these takes a night, or dozens of thumbs, to come about.
_SLOW_TO_COME = """
    SET search_path = oogway;
    INSERT INTO nights (owner, task, done_at) VALUES ('ada', 'calibration', now())
    ON CONFLICT (owner, task) DO UPDATE SET done_at = excluded.done_at;
    INSERT INTO calibrations (owner, at, examples, weights)
    VALUES ('ada', now(), 30, '{"always": 1.0}');
    INSERT INTO scaffold_tests (owner, id, passage, model, digest, verdict, tested_at)
    SELECT 'ada', min(passage) || ' small:latest', min(passage), 'small:latest', repeat('1', 64),
           'needed', now() FROM trail_items"""


def live(number, api, oogway, ollama, server):
    _talk(api, oogway)
    if number >= 2:
        _change_beliefs(api, ollama)
    if number >= 4:
        (file := oogway.home / "conversations.json").write_text(
            exports.as_json(exports.chatgpt("kiln", KILN, "That is stoneware heat."))
        )
        oogway.run("import", file, "--owner", "ada", "--yes")
    if number >= 5:
        _attach(api, oogway, server)
    if number >= 9:
        _grow(api, oogway, ollama)
    api.embedded()
    if number >= 11:
        api.type("Is it a good day for a walk?", chat_id="walk")
    if number >= 2:
        api.proposals(offer=True)
    ollama.down = True
    api.say(UNEMBEDDED, chat_id="barn")


def _talk(api, oogway):
    api.type(f"Remember that {OLD_PUMP}", chat_id="pump", owner_name="Ada")
    api.type(f"Remember that {BEES}", chat_id="bees", now="2026-02-01T10:00:00Z")
    api.remember(METRIC, kind="rule", status="established")
    api.say(BIKE, CHINESE, chat_id="bike", at="2025-06-01T10:00:00Z")
    api.say(BOAT, chat_id="boat", owner="bob")
    oogway.run("identity", "set", IDENTITY, "--owner", "ada")
    oogway.run("token", "create", "--scope", "read-only", "--owner", "ada")
    api.type("Do I keep bees?", chat_id="asking", timezone="Europe/Lisbon")
    api.answer("You do [1].", chat_id="asking")
    api.answer("You do [1]. Mind the stings.", chat_id="asking")
    (file := oogway.home / "manual.md").write_text(MANUAL, encoding="utf-8")
    oogway.run("reference", "add", file)
    api.type("When do I drain the impeller?", chat_id="winter", reference=True)
    api.answer("In autumn [1].", chat_id="winter")


def _change_beliefs(api, ollama):
    api.command("/correct 12 volts -> 24 volts because I read the label", "pump")
    ollama.distiller.finds(PEN, topics=["family"])
    ollama.distiller.finds(CANOE)
    api.say(PEN, chat_id="pen", origin="browser")
    api.review(*api.proposals(offer=True), "accept")
    api.say(f"{CANOE} The gate code is {ERASED}.", chat_id="canoe")
    api.proposals(offer=True)
    api.post("erase", text=ERASED, confirm=True)
    nodes = {m["text"]: {"type": "memory", "id": m["id"]} for m in api.get("memories")["items"]}
    mara = {"type": "thing", "name": "Mara"}
    api.post("edges", source=nodes[BEES], relation="entails", target=nodes[PEN])
    api.post("edges", source=nodes[PEN], relation="refers_to", target=mara)
    api.post(f"memories/{api.remember(OBOE)['id']}/retire")
    thought = {"kind": "inner_thought", "text": "She likes short answers."}
    api.post("tools/write_reflection", arguments=thought)
    api.say(PARTY, chat_id="party")
    api.command("/private", "party")


def _attach(api, oogway, server):
    texts = [TIDE, "Neap tides follow the quarter moon.", "Seals haul out on the sandbank."]
    rows = ", ".join(f"('{text}', '{vector_of(text)}')" for text in texts)
    server.as_superuser("postgres", "CREATE DATABASE coasts")
    server.as_superuser(
        "coasts",
        f"""CREATE TABLE chunks (id serial PRIMARY KEY, text text, embedding vector(256));
            INSERT INTO chunks (text, embedding) VALUES {rows};
            CREATE INDEX ON chunks USING hnsw (embedding vector_cosine_ops);
            GRANT SELECT ON chunks TO PUBLIC""",
    )
    oogway.run("reference", "attach", server.url("coasts"), "--name", "coasts", "--model", EMBEDDER)
    api.type("When does the spring tide flood the causeway?", chat_id="tide", reference=True)
    api.answer("Fortnightly [1].", chat_id="tide")


def _grow(api, oogway, ollama):
    api.post("outcomes", chat_id="asking", answer_id="a1", thumb="up")
    CuriosityModel(ollama).links(LEAVES, SALT, IDEA)
    api.say(LEAVES)
    api.say(SALT)
    (file := oogway.home / "probes.toml").write_text(PROBE)
    for command in (["load", file], ["freeze"], ["run"], ["score"]):
        oogway.run("probes", *command, "--owner", "ada", stdin="r\n" * 4)
    oogway.run("curiosity", "run", "--owner", "ada")
    with psycopg.connect(oogway.environment["OOGWAY_DATABASE_URL"]) as connection:
        connection.execute(_SLOW_TO_COME)
