"""The plugin's judging of addresses, and of the answers that a cloud model may read."""

import pytest

from functions.src.exposure import (
    EXPOSURE_MARK,
    LEFT_OUT,
    Answer,
    Exposure,
    exposure_of,
    free_of_memory,
    with_only,
)
from functions.src.hosts import is_own_address

OWN = """localhost:11434 LOCALHOST. 127.0.0.1:11434 127.8.9.1 0.0.0.0:11434 [::1]:11434 10.1.2.3
172.17.0.1 172.31.255.1 192.168.1.20 100.101.102.103 169.254.7.7 [fd00::5] [fe80::1%25eth0]
[::ffff:192.168.1.2] ollama:11434 my_stack-ollama-1 host.docker.internal host.containers.internal
shed.local shed.lan gpu.home.arpa ollama.ai.svc ollama.ai.svc.cluster.local shed.tail1234.ts.net
ada:secret@shed.lan 2130706433"""
PUBLIC = """ollama.example.com api.example.org:443 203.0.113.9 172.32.0.1 192.169.1.1 100.128.0.1
[2001:db8::1] [::ffff:203.0.113.9] 3405803785 0xcb007109 localhost.example.com 10.0.0.1.example.com
localhost@example.com example.com/localhost example.com#.local example.com. example。com
shed.local.example.com example.land [::1 :11434 a..b"""


@pytest.mark.parametrize(("hosts", "expected"), [(OWN, True), (PUBLIC, False)])
def test_only_this_machine_and_private_networks_are_his(hosts, expected):
    assert [host for host in hosts.split() if is_own_address(f"http://{host}") != expected] == []
    assert not is_own_address("")


def test_an_answer_is_judged_by_what_was_saved_with_it():
    def exposure(**answer):
        return exposure_of(answer, {"search_by_words"})

    def called(name):
        return [{"type": "function_call", "call_id": "c1", "name": name}]

    screened = [{"description": "Searching"}, {EXPOSURE_MARK: 0}]
    assert {
        exposure(sources=[{"source": {"id": "oogway:turn:c:u1:1:0"}}], statusHistory=screened),
        exposure(output=called("search_by_words")),
        exposure(sources=[{"source": {"name": "oogway_tools/search_by_words"}}]),
        exposure(statusHistory=[{EXPOSURE_MARK: 2}, *screened]),
    } == {Exposure.MEMORY}
    assert exposure(sources=[{"source": {"id": "a.pdf"}}], output=called("web")) is None
    assert exposure(statusHistory=screened) == Exposure.SCREENED_CHAT


def test_answers_go_from_the_first_with_memory_on_but_for_those_written_without_them():
    def said(role, content, **more):
        return {"role": role, "content": content} | more

    def round_of(id, result):
        return [
            said("assistant", "", tool_calls=[{"id": id}]),
            said("tool", result, tool_call_id=id),
        ]

    answers = [
        Answer(Exposure.WHOLE_CHAT, "Boil it.\nThen peel."),
        Answer(Exposure.MEMORY, "You grow figs.", frozenset({"c1"})),
        Answer(Exposure.WHOLE_CHAT, "Figs, as I said."),
        Answer(Exposure.MEMORY, "Forgotten."),
        Answer(Exposure.SCREENED_CHAT, "Sunny.", frozenset({"c2"})),
    ]
    weather = [said("user", "weather?"), *round_of("c2", "sunny"), said("assistant", "Sunny.")]
    messages = [
        said("system", "Be brief.\n[CONVERSATION SUMMARY]\nHe grows figs."),
        *(said("user", "eggs how"), said("assistant", "Boil it. Then peel.", thinking="Figs?")),
        *(said("user", "what do i grow"), *round_of("c1", "figs")),
        said("assistant", [{"type": "text", "text": "You grow figs."}]),
        *(said("user", "/usr/bin says what"), said("assistant", "Figs, as I said.")),
        *(said("user", "/forget #3 · “I grow figs”"), said("assistant", "Forgotten.")),
        *weather,
    ]
    gap = said("assistant", LEFT_OUT)
    kept = with_only(messages, free_of_memory(answers))
    assert kept == [
        said("system", "Be brief.\n"),
        *(said("user", "eggs how"), said("assistant", "Boil it. Then peel.")),
        *(said("user", "what do i grow"), gap, said("user", "/usr/bin says what"), gap),
        *(said("user", "/forget"), gap, *weather),
    ]
    # It runs again before every tool round.
    assert with_only(kept, free_of_memory(answers)) == kept
