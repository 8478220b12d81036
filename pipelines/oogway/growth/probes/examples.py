"""What each ability asks for, with a probe to show it."""

from oogway.domain.probes import Ability, Expected, Probe


def _example(ability: Ability, question: str, right_answer: str, *evidence: str) -> Probe:
    return Probe(ability, question, right_answer, tuple(map(Expected, evidence)))


HINTS: dict[Ability, str] = {
    "identity": "Ask who you are, or what you like.",
    "project": "Ask how something that you work on stands. Choose what will stay true a while.",
    "order": "Ask which of two things came first.",
    "decision": "Ask what you once decided, and why.",
    "certainty": "Ask whether something is settled, or was only an idea.",
    "contradiction": "Ask about something of which you have said two things that do not agree.",
    "ignorance": "Ask something about you that you have never told it, and never will.",
}
EXAMPLES = (
    _example("identity", "How do I take my coffee?", "Black, no sugar.", "my coffee black"),
    _example(
        "project",
        "How far along is my greenhouse?",
        "The frame stands; the glass is still missing.",
        "greenhouse frame is up",
    ),
    _example(
        "order",
        "Did I buy the lathe before or after the move?",
        "After the move.",
        *("we moved house", "bought a lathe"),
    ),
    _example(
        "decision",
        "Which wood did I choose for the bench, and why?",
        "Larch, because it needs no paint.",
        "larch for the bench",
    ),
    _example(
        "certainty",
        "Do I know why the pump stops?",
        "No. I only suspect the float switch.",
        "maybe it is the float switch",
    ),
    _example(
        "contradiction",
        "How deep is my well?",
        "I have said both 12 and 18 metres. It points that out.",
        *("well is 12 metres", "well is 18 metres"),
    ),
    _example("ignorance", "What was my first teacher called?", "It says that it does not know."),
)
