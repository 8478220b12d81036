from concurrent.futures import ThreadPoolExecutor

from tests.support.api import Api, turn


def on_branch(tables, chat_id="now"):
    return [row["id"] for row in tables.turns(chat_id) if row["on_branch"]]


def test_the_same_turns_again_change_nothing(api, tables):
    turns = [turn("1", "Hello."), turn("2", "Good day.", "assistant")]
    assert api.post("turns", chat_id="c", turns=turns)["changed"] == 2
    api.embedded()
    api.proposals()
    before = tables.dump()
    assert api.post("turns", chat_id="c", turns=turns)["changed"] == 0
    assert tables.dump() == before


def test_a_turn_follows_the_one_before_unless_it_names_a_parent(api, tables):
    api.post("turns", chat_id="c", turns=[turn("1", "a"), turn("2", "b")])
    api.post("turns", chat_id="c", turns=[turn("3", "c"), turn("4", "d", parent_id="1")])
    assert [row["parent_id"] for row in tables.turns("c")] == [None, "1", "2", "1"]
    assert on_branch(tables, "c") == ["1", "4"]


def test_continuing_an_answer_makes_a_new_version(api, tables):
    api.type("Tell me of otters.")
    api.answer("Otters swim", finished=False)
    api.answer("Otters swim and hold paws.")
    assert tables.rows("SELECT text, finished FROM turn_versions WHERE turn_id = 'a1'") == [
        {"text": "Otters swim", "finished": False},
        {"text": "Otters swim and hold paws.", "finished": True},
    ]
    assert "Otters swim" not in api.found("otters swim")


def test_a_message_is_archived_once_though_no_answer_comes(api, tables):
    api.type("My shed key is under the pot.")
    api.answer("", finished=False)
    api.type("My shed key is under the pot.")
    assert tables.column("SELECT text FROM turn_versions") == ["My shed key is under the pot."]


def test_side_by_side_answers_share_one_message_and_one_memory(api, tables):
    def column(n):
        client = Api(api.url)
        context = client.type("Remember that I row. What is a scull?", answer_id=f"a{n}")
        client.answer(f"A boat, says model {n}.", id=f"a{n}", trail_id=context["trail_id"])

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(column, range(4)))
    assert [(t["role"], t["version"]) for t in tables.turns("now")] == [
        ("user", 1),
        *[("assistant", 1)] * 4,
    ]
    assert api.memories() == ["I row."]


def test_a_regenerated_answer_is_not_given_the_one_it_replaces(api, tables):
    api.type("Name my new boat.")
    api.answer("Name your new boat Heron.")
    assert api.type("Name my new boat.")["sources"] == []
    api.answer("Call it Tern.", id="a2")
    assert on_branch(tables) == ["u1", "a2"]
    api.type("I prefer the first.", id="u2", parent_id="a1")
    assert on_branch(tables) == ["u1", "a1", "u2"]


def test_recall_prefers_the_current_branch(api):
    api.type("My locker is 12.", parent_id=None)
    assert api.type("My locker is number 21, I think.", id="u2", parent_id=None)["sources"] == []
    items = api.post("search", query="my locker")["items"]
    assert [(item["id"], item["on_branch"]) for item in items] == [("u2", True), ("u1", False)]


def test_a_forks_copied_messages_are_not_new_turns(api, tables):
    api.type("Plant the leeks.", chat_id="a")
    api.post("catch-up", chat_id="b", forked_from="a", turns=[turn("u1", "Plant the leeks.")])
    api.type("Plant the leeks.", chat_id="c", forked_from="b")
    api.answer("Done.", chat_id="c")
    assert [tables.texts(chat) for chat in "abc"] == [["Plant the leeks."], [], ["Done."]]


def test_control_characters_are_stored_and_found(api):
    api.say("shelf\u0000 seven", "half \ud83d a pair")
    api.type("drawer\u0000 nine \udc00", history=[{"role": "system", "content": "\ud800"}])
    assert api.found("shelf\u0000 seven")[0] == "shelf seven"
    assert api.found("pair \ud83d")[0] == "half \ufffd a pair"
    assert api.found("drawer")[0].startswith("drawer nine")


def test_a_huge_message_is_archived_whole_and_still_answered(api, tables):
    text = " ".join(f"{n * 2654435761 % 2**48:x}" for n in range(160_000)) + " zebra crossing"
    context = api.type(text)
    assert tables.texts("now") == [text]
    assert context["messages"][-1]["content"].endswith("zebra crossing")
    assert "Shortened to fit" in context["notices"][-1]


def test_secrets_are_stored_nowhere(api, tables, ollama):
    said = "Remember that my wifi password is tulip-9931. Is card 4111 1111 1111 1111 valid?"
    context = api.type(said)
    api.answer("tulip-9931 is weak.", trail_id=context["trail_id"])
    api.say("export KEY=ghp_" + "a1" * 18)
    api.post("memories", text="The router password: quince77")
    api.embedded()
    assert "Redacted before saving: password, card number" in context["notices"]
    assert api.memories()[0] == "my wifi password is [redacted password]."
    for secret in ("tulip", "4111 1111", "a1a1a1a1", "quince77"):
        assert secret not in tables.dump()
        assert secret not in str(ollama.requests)


def test_a_secret_stays_out_when_a_later_turn_repeats_it(api, tables):
    history = [{"role": "user", "content": "My wifi password is Zebra99x"}]
    api.type("Write a note about Zebra99x.", history=history)
    assert api.answer("Join with Zebra99x.")["notices"] == ["Redacted before saving: password"]
    api.post("catch-up", chat_id="now", turns=[turn("a1", "Join with Zebra99x.", "assistant")])
    assert "Zebra99x" not in tables.dump()


def test_an_answer_cannot_take_the_place_of_the_owners_turn(api):
    api.type("I own a kayak.", id="1")
    ids = {"chat_id": "now", "user_message_id": "2", "answer_id": "1"}
    assert api.send("exchanges", text="A yacht.", **ids).json()["detail"].startswith("answer_id")
    assert api.send("turns", chat_id="now", turns=[turn("1", "No.", "assistant")]).is_client_error
    assert api.found("kayak") == ["I own a kayak."]


def test_a_chat_with_muddled_times_is_still_one_branch(api, tables):
    api.post("turns", chat_id="now", turns=[turn("1", "a"), turn("2", "b", at="2020-01-01T00:00Z")])
    assert on_branch(tables) == ["1", "2"]


def test_reasoning_and_injected_notes_are_not_archived(api, tables):
    api.say("I keep bees.")
    injected = api.ask("Do I keep bees?")["messages"][-1]["content"]
    api.type(injected)
    api.answer("<think>The user keeps bees.</think>\nYes.")
    assert tables.texts("now") == ["Do I keep bees?", "Yes."]


def test_without_a_message_id_or_in_a_temporary_chat_nothing_is_written(api, tables):
    api.say("I keep bees.")
    api.embedded()
    api.proposals()
    before = tables.dump()
    assert api.given("Do I keep bees?", owner="ada") == ["I keep bees."]
    api.ask("Remember that I keep goats.", owner="newcomer")
    refused = api.type("Remember that I keep goats.", temporary=True)
    assert refused["reply"].startswith("Not remembered")
    assert tables.dump() == before


def test_a_trail_records_what_was_searched_given_and_cited(api, tables):
    api.say("The pump is red.", at="2024-01-01T00:00Z")
    api.say("The pump is loud.", at="2024-02-01T00:00Z")
    context = api.type("How is my pump?")
    answer = api.answer("Loud [2], and old [7].", trail_id=context["trail_id"])
    assert answer["text"] == "Loud [2], and old."
    assert [source["title"].rpartition(" · ")[2] for source in answer["sources"]] == [
        "used",
        "not used",
    ]
    assert tables.rows("SELECT query, answer_id, identity_version FROM trails") == [
        {"query": "How is my pump?", "answer_id": "a1", "identity_version": 0}
    ]
    assert tables.column("SELECT cited FROM trail_items ORDER BY marker") == [False, True]


def test_catching_up_adds_only_what_was_missed_and_only_once(api, tables):
    turns = [
        turn("u0", "From before Oogway."),
        turn("u1", "Remember that I row.", parent_id=None, at="2024-01-01T10:00Z"),
        turn("a1", "I cannot right now.", "assistant", parent_id="u1"),
        turn("u2", "I also sail.", parent_id="a1"),
        turn("a2", "Fine.", "assistant", parent_id="u2"),
        turn("u3", "/erase rowing", parent_id="a2"),
    ]
    for _ in range(2):
        api.post("catch-up", chat_id="c", turns=turns, missed=["u1", "a1", "u2", "a2", "u3"])
    assert tables.texts("c") == ["Remember that I row.", "I also sail.", "Fine."]
    assert [(m["text"], m["at"]) for m in api.get("memories")["items"]] == [
        ("I row.", "2024-01-01T10:00:00Z")
    ]


def test_catching_up_ignores_a_chat_that_never_used_oogway(api, tables):
    before = tables.dump(but=["spaces"])
    api.post("catch-up", chat_id="c", turns=[turn("u1", "Private.")])
    assert tables.dump(but=["spaces"]) == before
