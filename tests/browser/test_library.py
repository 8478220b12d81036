from playwright.sync_api import expect

from tests.support.cluster import oldest_postgres
from tests.support.lookalike import NOMIC, QUESTION, TIDE, Lookalike, nomic_vector
from tests.support.pdfs import pdf


def test_a_page_and_an_attached_chunk_are_cited_and_an_absent_library_is_named(
    tab, world, tmp_path
):
    world.ollama.models[NOMIC], world.ollama.embedders[NOMIC] = 3e8, nomic_vector
    (tmp_path / "kiln.pdf").write_bytes(pdf("Contents.", "Bisque firing takes nine hours."))
    world.oogway.run("reference", "add", tmp_path, "--collection", "pottery")
    with oldest_postgres() as server:
        world.oogway.run("reference", "attach", Lookalike(server).url, "--name", "books")
        tab.new_chat()
        tab.switch_reference()
        expect(tab.say(QUESTION)).to_contain_text(TIDE)
        source = tab.open_marker(0)
        expect(source).to_contain_text("“books”: /corpus/part-001.txt, under “Coasts”, chunk 41")
        tab.shoot("library-citation")
    try:
        tab.new_chat()
        tab.switch_reference()
        answer = tab.say("How long does bisque firing take?")
        expect(answer).to_contain_text("the library “books” cannot be reached")
        expect(tab.sources()).to_have_text(["1 ✓ Reference · kiln.pdf, page 2 · source 1"])
        tab.shoot("library-absent")
    finally:
        world.oogway.run("reference", "detach", "books")


def test_the_switch_holds_in_a_new_tab_and_a_fork_until_he_turns_it_off(tab, world, tmp_path):
    def ask():
        return expect(tab.say("When do I drain the impeller?"))

    (tmp_path / "manual.md").write_text("# Winter\n\nDrain the impeller before frost.")
    world.oogway.run("reference", "add", tmp_path)
    held = "Reference on: 1 passage · It stays on in this chat until /reference off"
    tab.new_chat()
    tab.switch_reference()
    ask().to_contain_text("Reference on: 1 passage")
    first_tab, chat_id = tab.page, tab.chat_id
    try:
        tab.page = tab.context.new_page()
        tab.page.goto(first_tab.url)
        tab.answer.wait_for()
        ask().to_contain_text(held)
        tab.shoot("reference-held")
        tab.answer.get_by_label("Fork chat").click()
        tab.page.wait_for_url(lambda url: chat_id not in url)
        tab.page.reload()
        tab.answer.wait_for()
        ask().to_contain_text(held)
        expect(tab.take_offer("/reference off")).to_contain_text("Reference off")
        ask().not_to_contain_text("Reference")
    finally:
        tab.page = first_tab
    tab.switch_reference()
    ask().to_contain_text("Reference off")
    assert "manual.md" not in world.ollama.last_prompt
    ask().not_to_contain_text("Reference")
