"""What each kind of file is read as. Nothing here needs a database."""

import json
import os
import tracemalloc
from contextlib import ExitStack
from datetime import UTC, datetime

import pytest

from oogway.domain.archive import UNDATED
from oogway.transfer import json_stream, sources
from oogway.transfer.feed import Feed, Reader
from oogway.transfer.importer import _batches
from tests.support.exports import (
    as_json,
    at,
    chatgpt,
    claude,
    claude_message,
    node,
    webui,
    webui_message,
    zipped,
)

QUESTION, ANSWER = "Is the café’s crème fraîche sour?", "Mildly – yes.\n\nIt costs €3."
COPIED = f"""Skip to content
Chat history
New chat
Why my tomatoes split after the rain.
Library
ChatGPT
You said:
{QUESTION}
ChatGPT said:
Thought for 4s
{ANSWER}
Copy
2/2

You said:
Retry
ChatGPT said:
Use this:
Copy code
User: root

Ask anything
ChatGPT can make mistakes. Check important info.
"""
TEXTS = {
    "chatgpt": as_json(chatgpt("c", QUESTION, ANSWER)),
    "claude": as_json(claude("c", claude_message("m", "human", QUESTION))),
    "webui": f"{json.dumps(webui('c', QUESTION, ANSWER), ensure_ascii=False)}\n" * 2,
    "transcript": COPIED,
    "note": f"---\ndate: 2021-03-01\n---\n{QUESTION}\n\n{ANSWER}\n",
}


def read(path, mine=False):
    """The conversations, and what was said of everything skipped."""
    with ExitStack() as closing:
        feed = Feed(sources.find(path, closing), Reader(UTC, mine))
        return list(feed.read(lambda *_: None)), [str(fault) for fault in feed.skipped]


def only(path, **options):
    (conversation,), skipped = read(path, **options)
    assert skipped == []
    return conversation


def spoken(conversation):
    return [(message.role, message.text) for message in conversation.messages]


def test_chatgpt_keeps_branches_times_and_models(save):
    again = node("m0", "assistant", "Cone ten.", 5, metadata={"model_slug": "o3"})
    chat = chatgpt("c", "Which cone?", "Cone six.", nodes={"again": again}, current_node="m1")
    found = only(save("any name", chat))
    assert (found.id, found.imported_from, found.title) == ("c", "chatgpt", "Chat c")
    assert [(m.id, m.parent_id, m.at, m.model, m.on_branch) for m in found.messages] == [
        ("m0", None, at(0), None, True),
        ("again", "m0", at(5), "o3", False),
        ("m1", "m0", at(1), "gpt-4o", True),
    ]


def test_chatgpt_reasoning_tools_and_hidden_text_are_nobodys_words(save):
    picture = {"content_type": "image_asset_pointer", "asset_pointer": "file-1"}
    cited = 'See \ue200entity\ue202["city","Porto"]\ue201.\ue200cite\ue202turn0search1\ue201'
    steps = [
        ("system", {}),
        ("user", {"metadata": {"is_visually_hidden_from_conversation": True}}),
        ("user", {"content": {"content_type": "user_editable_context", "user_profile": "x"}}),
        ("user", {"content": {"content_type": "multimodal_text", "parts": [picture, "Where?"]}}),
        ("assistant", {"content": {"content_type": "thoughts", "thoughts": []}}),
        ("assistant", {"recipient": "bio"}),
        ("assistant", {"channel": "commentary"}),
        ("tool", {}),
        ("assistant", {"content": {"content_type": "text", "parts": [cited]}}),
    ]
    nodes = {
        f"n{n}": node(f"n{n - 1}", role, "unsaid", n, **more)
        for n, (role, more) in enumerate(steps)
    }
    found = only(save("c.json", chatgpt("c", nodes=nodes)))
    assert spoken(found) == [("user", "Where?"), ("assistant", "See Porto.")]
    assert [message.parent_id for message in found.messages] == [None, "n3"]


def test_claude_is_put_in_order_without_its_thinking_and_tools(save):
    blocks = [
        {"type": "thinking", "thinking": "unsaid"},
        {"type": "tool_use", "name": "search", "input": {"q": "unsaid"}},
        {"type": "tool_result", "content": [{"type": "text", "text": "unsaid"}]},
        {"type": "text", "text": "Cone six."},
    ]
    artifact = '<antThinking>unsaid</antThinking><antArtifact type="x">A chart</antArtifact>'
    messages = [
        claude_message("d", "assistant", artifact, 2),
        claude_message("b", "assistant", "unsaid Cone six.", content=blocks),
        claude_message("c", "human", "Draw it.", 2),
        claude_message("a", "human", "Which cone?"),
    ]
    found = only(save("c.json", claude("c", *messages, model="claude-3")))
    assert [(m.parent_id, m.role, m.text, m.at, m.model) for m in found.messages] == [
        (None, "user", "Which cone?", at(0), None),
        ("a", "assistant", "Cone six.", at(0), "claude-3"),
        ("b", "user", "Draw it.", at(2), None),
        ("c", "assistant", "A chart", at(2), "claude-3"),
    ]


def test_claude_keeps_branches_where_it_names_parents(save):
    answers = [
        claude_message(id, "assistant", id, minute, parent_message_uuid="q")
        for minute, id in enumerate(["old", "new"], start=1)
    ]
    found = only(save("c.json", claude("c", claude_message("q", "human", "Why?"), *answers)))
    assert [(m.id, m.parent_id, m.on_branch) for m in found.messages] == [
        ("q", None, True),
        ("old", "q", False),
        ("new", "q", True),
    ]


@pytest.mark.parametrize("shape", ["array", "lines", "bare"])
def test_open_webui_is_read_from_its_tree_in_every_shape(save, shape):
    output = [
        {"type": "reasoning", "content": [{"text": "unsaid"}]},
        {"type": "function_call", "arguments": "unsaid"},
        {"type": "message", "content": [{"text": "Cone ten."}]},
    ]
    old = '<details type="reasoning" done="true">unsaid</details>\nCone six.'
    again = webui_message("m0", "assistant", "unsaid", 5, output=output, model="qwen3")
    row = webui("c", "Which cone?", old, messages={"again": again}, current="m1")
    texts = {"array": as_json(row), "lines": json.dumps(row), "bare": json.dumps(row["chat"])}
    found = only(save("chat.json", texts[shape]))
    assert [(m.id, m.text, m.at, m.model, m.on_branch) for m in found.messages] == [
        ("m0", "Which cone?", at(0), None, True),
        ("again", "Cone ten.", at(5), "qwen3", False),
        ("m1", "Cone six.", at(1), "llama3:8b", True),
    ]


def test_a_guest_in_a_shared_chat_keeps_their_name(save):
    guest = webui_message("m0", "user", "I am vegan.", 1, user_id="bob", user={"name": "Bob"})
    found = only(save("c.json", webui("c", "Dinner?", messages={"guest": guest})))
    assert [message.speaker for message in found.messages] == [None, "Bob"]


def test_a_role_that_oogway_does_not_know_keeps_its_words(save):
    senders = enumerate(["Human ", "system", "narrator"])
    chat = claude("c", *(claude_message(str(n), sender, "Words.", n) for n, sender in senders))
    assert spoken(only(save("c.json", chat))) == [("user", "Words."), ("unknown", "Words.")]


def test_json_lines_under_a_stray_line_are_not_taken_for_a_note(save):
    found, (report,) = read(save("chats.jsonl", f"// saved in May\n{TEXTS['webui']}"))
    assert ([one.imported_from for one in found], "line 1" in report) == (["webui"] * 2, True)


def test_a_transcript_loses_the_sidebar_the_buttons_and_the_footer(save):
    found = only(save("copied.txt", COPIED))
    assert spoken(found) == [
        ("user", QUESTION),
        ("assistant", ANSWER),
        ("user", "Retry"),
        ("assistant", "Use this:\nUser: root"),
    ]
    assert {message.at for message in found.messages} == {UNDATED}


@pytest.mark.parametrize(
    "layout",
    [
        "User: {}\nAssistant: {}",
        "**You:** {}\n\n---\n\n**Claude:** {}",
        "# Pottery\n\n## Prompt:\n{}\n\n## Response:\n{}",
        "### USER\n{}\n\n### ASSISTANT\n{}",
        "ChatGPT\nToday\nYou\n{}\nChatGPT\n{}",
        "##### You said:\n{}\n###### ChatGPT said:\n{}",
    ],
)
def test_speakers_are_told_apart_under_the_usual_labels(save, layout):
    answer = "Like this:\n```\nUser: root\n```"
    found = only(save("copied.md", layout.format("How do I log in?", answer)))
    assert spoken(found) == [("user", "How do I log in?"), ("assistant", answer)]


def test_a_transcript_gives_neither_its_system_prompt_nor_reasoning(save):
    answer = '<details type="reasoning" done="true">\n> unsaid\n</details>\nCone six.'
    text = f"### SYSTEM\nYou are a very helpful potter.\n### USER\nWhich?\n### ASSISTANT\n{answer}"
    assert spoken(only(save("chat.txt", text))) == [("user", "Which?"), ("assistant", "Cone six.")]


def test_a_stranger_and_words_before_the_first_label_stay_unknown(save):
    text = "and so I sold the farm that year.\nYou said:\nAnd then?\nKiln Guru said:\nWho knows."
    assert [(m.role, m.speaker) for m in only(save("copied.txt", text)).messages] == [
        ("unknown", None),
        ("user", None),
        ("unknown", "Kiln Guru"),
    ]


@pytest.mark.parametrize(
    ("name", "text", "day"),
    [
        ("a.md", "---\ntags:\n  - clay\ndate: 2021-03-01\n---\nFired it.", 1),
        ("2021-03-02 kiln.md", "Fired it.", 2),
        ("2021-03-02 kiln.md", "Date: 2021-03-03\nFired it.", 3),
        ("a.md", "Fired it.\nCreated: 2021-03-04", 4),
        ("a.md", "Fired it. The next firing is on 2021-03-05.", None),
        ("2021-13-45.md", "Fired it.", None),
    ],
)
def test_a_note_is_dated_only_by_its_head_or_its_name(save, name, text, day):
    (note,) = only(save(name, text)).messages
    assert note.at == (datetime(2021, 3, day, 12, tzinfo=UTC) if day else UNDATED)
    assert "tags" not in note.text


def test_a_note_is_the_owners_only_if_they_say_so(save):
    file = save("note.txt", "User: ada\nThe router is in the attic.")
    assert spoken(only(file)) == [("unknown", file.read_text())]
    assert spoken(only(file, mine=True)) == [("user", file.read_text())]


@pytest.mark.parametrize("kind", TEXTS)
@pytest.mark.parametrize(
    ("encoding", "ending"),
    [
        ("utf-8-sig", "\n"),
        ("utf-8", "\r\n"),
        ("utf-8", "\r"),
        ("utf-16", "\r\n"),
        ("utf-16-be", "\n"),
        ("cp1252", "\r\n"),
    ],
)
def test_a_file_as_people_save_it_reads_as_the_clean_one(save, kind, encoding, ending):
    file = save("chat.txt", TEXTS[kind])
    clean = read(file)
    assert QUESTION in clean[0][0].messages[0].text
    file.write_bytes(TEXTS[kind].replace("\n", ending).encode(encoding))
    assert read(file) == clean


def test_a_file_whose_encoding_was_guessed_is_named(save):
    plain, old = save("chats/plain.txt", "A café."), save("chats/old.txt", "")
    old.write_bytes("A café.".encode("cp1252"))
    with ExitStack() as closing:
        feed = Feed(sources.find(plain.parent, closing), Reader(UTC))
        assert [one.messages[0].text for one in feed.read(lambda *_: None)] == ["A café."] * 2
    assert list(feed.notes) == [str(old)]
    assert "not in UTF-8" in feed.notes[str(old)]


def test_a_download_gives_its_conversations_and_not_its_attachments(tmp_path, save):
    members = {
        "conversations-000.json": as_json(chatgpt("a", "One.")),
        "conversations-001.json": as_json(chatgpt("b", "Two.")),
        "chat.html": "<html></html>",
        "user.json": "{}",
        "file-1/upload.txt": "An attachment.",
        "__MACOSX/._conversations-000.json": "\0\5\26\7",
    }
    inner = zipped(tmp_path / "export.zip", members)
    outer = zipped(tmp_path / "download", {"Conversations/part.zip": inner.read_bytes()})
    for name, content in members.items():
        save(f"unpacked/{name}", content)
    for path in (inner, outer, tmp_path / "unpacked"):
        found, skipped = read(path)
        assert ([one.id for one in found], skipped) == (["a", "b"], [])


BROKEN = {
    "wrong kind": json.dumps(chatgpt("x", "Lost.") | {"mapping": [1]}),
    "no author": json.dumps(chatgpt("x", "Lost.")).replace("author", "writer"),
    "circle": json.dumps(chatgpt("x", nodes={"a": node("a", "user", "Lost.")})),
    "bad syntax": json.dumps(chatgpt("x", "Lost.")).replace('"Lost."', "Lost"),
    "cut off": json.dumps(chatgpt("x", "Lost.", "And gone."))[:200],
    "no chat": '{"colour": "green"}',
    "null": "null",
}


@pytest.mark.parametrize("fault", BROKEN)
@pytest.mark.parametrize("joint", [",", ",\n"])
def test_a_broken_conversation_is_reported_and_the_rest_is_read(save, fault, joint):
    before, after = (json.dumps(chatgpt(id, "Kept.")) for id in "ab")
    found, (report,) = read(save("c.json", f"[{joint.join([before, BROKEN[fault], after])}]"))
    assert [one.id for one in found] == ["a", "b"]
    assert "conversation 2 of" in report


def test_a_file_that_ends_early_gives_what_is_whole_and_says_so(save):
    text = as_json(chatgpt("a", "Kept."), chatgpt("b", "Lost."))
    for end in (-40, text.rindex(",\n {")):
        found, (report,) = read(save("c.json", text[:end]))
        assert ([one.id for one in found], "Download the export again" in report) == (["a"], True)


def test_records_are_the_same_wherever_a_chunk_ends(save, monkeypatch):
    chats = [chatgpt(id, 'A "tortoise" \\ 🐢', is_archived=False) for id in "ab"]
    file = save("c.json", json.dumps(chats))
    whole = read(file)
    assert len(whole[0]) == 2
    for size in range(1, 80):
        monkeypatch.setattr(json_stream, "_CHUNK", size)
        assert read(file) == whole


def test_a_large_export_is_never_held_whole(tmp_path):
    text = as_json(*(chatgpt(str(n), "word " * 20_000) for n in range(400)))
    file = zipped(tmp_path / "export.zip", {"conversations.json": text})
    tracemalloc.start()
    try:
        with ExitStack() as closing:
            feed = Feed(sources.find(file, closing), Reader(UTC))
            assert sum(map(len, _batches(feed.read(lambda *_: None)))) == 400
        assert tracemalloc.get_traced_memory()[1] < len(text) / 3
    finally:
        tracemalloc.stop()


def test_what_cannot_be_imported_is_named_with_its_reason(tmp_path, save):
    save("a.txt", " \n")
    save("b.json", '{"colour": "green"}')
    save("c.txt", "<!DOCTYPE html><p>A saved page")
    save("d.txt", "word " * 400_001)
    (tmp_path / "e.txt").write_bytes(bytes(range(256)) * 8)
    whole = zipped(tmp_path / "f.zip", {"note.txt": "Lost."}).read_bytes()
    (tmp_path / "f.zip").write_bytes(whole[:-30])
    (tmp_path / "g.txt").symlink_to("nowhere")
    os.mkfifo(tmp_path / "h.txt")
    whole = zipped(tmp_path / "i.zip", {"é.txt": "Lost."}).read_bytes()
    (tmp_path / "i.zip").write_bytes(whole.replace("é".encode(), b"\xff\xff"))
    save("kept.txt", "Kept.")
    found, skipped = read(tmp_path)
    assert [one.title for one in found] == ["kept"]
    reasons = ["empty", "no export", "web page", "too long", "not a text", "zip is damaged"]
    reasons += ["not an ordinary file", "not an ordinary file", "zip is damaged"]
    for report, reason in zip(sorted(skipped), reasons, strict=True):
        assert reason in report


@pytest.mark.parametrize(
    "said",
    [
        "The footer reads\nChatGPT can make mistakes.\nMy daughter is allergic to penicillin.",
        "Milk\nTools",
        "My blood pressure is\n12/8",
    ],
)
def test_words_that_look_like_a_pages_furniture_are_kept(save, said):
    text = f"You said:\n{said}\nChatGPT said:\n{said}\nYou said:\n{said}"
    assert [m.text for m in only(save("copied.txt", text)).messages] == [said] * 3


def test_the_box_at_the_bottom_of_the_page_is_not_part_of_the_last_answer(save):
    box = "4o\n\nTools\nNo file chosenNo file chosen\nChatGPT can make mistakes. See Cookies.\n?"
    assert (
        spoken(only(save("a.txt", f"You said:\nHi\nChatGPT said:\nHello\n{box}")))[1][1] == "Hello"
    )


@pytest.mark.parametrize(
    "text",
    [
        "# Journal\nSold the boat to Henrik\n## Me\nTired.\n## AI\nI will buy a graphics card.",
        "- router\n- switch\nUser: admin\nResponse: slow",
    ],
)
def test_a_note_with_headings_like_labels_stays_a_whole_note(save, text):
    assert spoken(only(save("note.md", text), mine=True)) == [("user", text)]


def test_a_second_assistants_words_are_not_the_owners(save):
    turns = ["You", "ChatGPT", "You", "My doctor", "Pottery Helper", "You", "Aunt May", "ChatGPT"]
    text = "".join(f"{name} said:\nWords.\n" for name in turns)
    assert [m.speaker or m.role for m in only(save("copied.txt", text)).messages] == [
        *("user", "assistant", "user", "Pottery Helper", "user", "assistant")
    ]


def test_chatgpts_thinking_aloud_and_citation_codes_are_not_speech(save):
    thinking = node("m0", "assistant", "unsaid", metadata={"is_thinking_preamble_message": True})
    answer = node("t", "assistant", "Cone six. :contentReference[oaicite:0]{index=0}", 1)
    found = only(save("c.json", chatgpt("c", "Which?", nodes={"t": thinking, "a": answer})))
    assert spoken(found) == [("user", "Which?"), ("assistant", "Cone six.")]
