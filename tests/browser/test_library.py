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
        expect(tab.sources()).to_have_text(["1 Reference · kiln.pdf, page 2 · cited"])
        tab.shoot("library-absent")
    finally:
        world.oogway.run("reference", "detach", "books")
