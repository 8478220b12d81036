from tests.support.api import turn

# Each as it was said, and as the rules of an earlier version stored it.
EARLIER = [
    ("Second pass: varnish.", "Second pass: [redacted password]."),
    ("The varnish is in the shed.", "The [redacted password] is in the shed."),
    ("My password is purple monkey dishwasher.", "My password is [redacted password]."),
    ('The password is "too weak", it says', 'The password is "[redacted password]", it says'),
    ("my password is ilovefishing", "my password is ilovefishing"),
    (
        "pwd: /home/ada and sshpass -p fakepi ssh",
        "pwd: [redacted password] and sshpass -p fakepi ssh",
    ),
]


def store_as_before(tables):
    """Over the texts of the only chat, which has a turn for each of `EARLIER`."""
    ids = tables.column("SELECT id FROM turns ORDER BY seq")
    for id, (_, stored) in zip(ids, EARLIER, strict=True):
        tables.rows("UPDATE turn_versions SET text = %s WHERE turn_id = %s", stored, id)


def test_a_word_after_a_harmless_cue_is_remembered_whole(api, tables):
    said = "Second pass: varnish."
    assert api.type(said)["notices"] == []
    api.type(
        "Remember that the varnish is in the shed",
        "u2",
        history=[{"role": "user", "content": said}],
    )
    assert api.memories() == ["the varnish is in the shed"]
    assert "[redacted" not in tables.dump()


def test_a_password_of_plain_letters_is_stored_nowhere_though_the_answer_repeats_it(api, tables):
    api.type("nas is back up and my password is ilovefishing what should i check next")
    api.answer("First change ilovefishing to something longer.")
    assert "ilovefishing" not in tables.dump()
    assert "what should i check next" in tables.texts("now")[0]


def test_turns_stored_under_earlier_rules_are_no_edits_when_sent_again(api, tables):
    turns = [turn(f"u{number}", said) for number, (said, _) in enumerate(EARLIER)]
    api.post("turns", chat_id="now", turns=turns)
    store_as_before(tables)
    assert api.post("turns", chat_id="now", turns=turns)["changed"] == 0
    api.post("catch-up", chat_id="now", turns=turns, missed=[one["id"] for one in turns])
    assert tables.column("SELECT version FROM turn_versions") == [1] * len(EARLIER)

    edited = turn("u4", "my password is ilovefishing and i moved to york")
    assert api.post("turns", chat_id="now", turns=[edited])["changed"] == 1
    assert "my password is [redacted password] and i moved to york" in tables.texts("now")
