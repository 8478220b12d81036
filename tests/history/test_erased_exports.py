"""Ways by which something erased could stay behind, or come back with an export."""

from tests.support.exports import chatgpt


def test_an_export_brings_nothing_that_came_of_a_chat_or_a_phrase_erased_here(
    cli, api, ollama, elsewhere, save, tmp_path
):
    ollama.distiller.finds("Ivo")
    ollama.distiller.finds("pills", topics=["insomnia"])
    api.say("I owe Ivo money.", "Ivo is my landlord.", chat_id="debt")
    api.say("I take two pills daily.")
    for proposal in api.proposals():
        if "owe" not in proposal["text"]:
            api.review(proposal, "accept")
    arguments = {"kind": "inner_thought", "text": "Ivo worries her."}
    api.post("tools/write_reflection", arguments=arguments, chat_id="debt")
    cli.run("export", "--out", out := tmp_path / "out")
    elsewhere.take(save("c.json", chatgpt("debt", "I owe Ivo money.")))
    for what in (["--chat", "debt"], ["insomnia"]):
        elsewhere.run("erase", *what, "--yes")

    elsewhere.take(out)

    assert elsewhere.tables.holding("ivo") == elsewhere.tables.holding("insomnia") == []
    assert "I take two pills daily." in elsewhere.run("memories")
    assert "Nothing is new" in elsewhere.take(out)
    elsewhere.run("verify")


def test_a_chat_takes_what_a_model_proposed_of_it_without_a_quote(api, tables):
    api.type("I grow quillwort in a pond.", chat_id="gone")
    for chat_id, text in (("gone", "The user grows quillwort."), ("other", "The user may row.")):
        api.post("tools/propose_memory", arguments={"text": text}, chat_id=chat_id)

    api.post("erase", chat_id="gone", confirm=True)

    assert tables.holding("quillwort") == []
    assert [proposal["text"] for proposal in api.proposals()] == ["The user may row."]
