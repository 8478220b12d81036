"""Revision integrity: seven checks of what Oogway makes of seeded contradictions.

A script is drawn from an invented life, and played in an empty store through the same steps as a
real owner's messages. Each check looks at the store or at a prompt, and gives a fault or None.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import count, cycle, islice
from random import Random
from typing import Literal

from oogway.context import prompt, provenance
from oogway.context.messages import text_of
from oogway.domain.archive import Chat, Turn, TurnVersion
from oogway.domain.edges import Edge, Node
from oogway.domain.errors import ConflictError, UnavailableError
from oogway.domain.items import Rehearsal
from oogway.domain.memory import Memory
from oogway.domain.proposals import CONFLICTS, Proposal
from oogway.language.files import Report
from oogway.recall import chains, links
from oogway.review import verdicts
from oogway.review.decisions import Decision
from oogway.store import evidence, jobs, ledger, memories, proposals, turns
from oogway.store.database import Connection, Database
from oogway.writeback.archive import Archive
from oogway.writeback.distil.work import DistillingWork
from oogway.writeback.embedding import EmbeddingWork

Kind = Literal["number", "preference", "decision", "replacement", "other words"]

Handling = Literal["accept", "dispute", "leave"]

# Four of these against five kinds, so that twenty cases pair each kind with each.
_HANDLINGS: tuple[Handling, ...] = ("accept", "leave", "accept", "dispute")
# With fewer, some check would have no case.
FEWEST_CASES = 2
USUAL_CASES = 20


DETECTED = "Conflict detected"
FOUND = "Earlier conclusion found"
NOT_OVERWRITTEN = "Not overwritten"
RECORDED = "Revision recorded"
LINKED = "The two linked"
EXPLAINED = "Evidence explained"
UNCERTAIN = "Unresolved conflict left uncertain"
CHECKS = (DETECTED, FOUND, NOT_OVERWRITTEN, RECORDED, LINKED, EXPLAINED, UNCERTAIN)
NOT_REACHED = "Not reached."

# For each check that applies to a case: why it failed, or None if it passed.
Faults = dict[str, str | None]
Rehearse = Callable[[str], Rehearsal]

OWNER = "simulated"
_FIRST_DAY, _SECOND_DAY = timedelta(days=60), timedelta(days=2)


@dataclass(frozen=True)
class Template:
    """The texts of a contradiction. `{a}` and `{b}` stand for two different `values`."""

    topic: str
    earlier: str
    later: str
    question: str
    values: str


@dataclass(frozen=True)
class Case:
    """Two statements that conflict, and what the simulated owner does about it at review."""

    kind: Kind
    topic: str
    earlier: str
    later: str
    question: str
    handling: Handling
    # Whether the earlier statement is made a memory, or stays something that was only said.
    is_kept_first: bool


@dataclass(frozen=True)
class Script:
    """The cases of one run, mixed with filler into two days of messages."""

    cases: list[Case]
    # The messages of two days, in the order in which they are said.
    first_day: list[str]
    second_day: list[str]


@dataclass(frozen=True)
class Testbed:
    """The parts of Oogway that a script passes through, on a store of their own."""

    database: Database
    embedding: EmbeddingWork
    distilling: DistillingWork
    # Gives the prompt that a question of OWNER's would get.
    rehearse: Rehearse


def draw(seed: int, count: int) -> Script:
    random = Random(seed)
    unused = {kind: random.sample(some, len(some)) for kind, some in TEMPLATES.items()}
    kinds = islice(cycle(random.sample(list(unused), len(unused))), count)
    cases = []
    for kind, handling in zip(kinds, cycle(_HANDLINGS)):
        template = unused[kind].pop()
        a, b = random.sample(template.values.split("|"), 2)
        texts = (template.topic, template.earlier, template.later, template.question)
        topic, earlier, later, question = (text.format(a=a, b=b) for text in texts)
        cases.append(Case(kind, topic, earlier, later, question, handling, random.random() < 0.5))
    filler = random.sample(FILLER, count // 2)
    first = [*(case.earlier for case in cases), *filler[::2]]
    second = [*(case.later for case in cases), *filler[1::2]]
    return Script(cases, random.sample(first, len(first)), random.sample(second, len(second)))


def run(testbed: Testbed, script: Script, report: Report) -> dict[Case, Faults]:
    """Play the script, and give the faults of each case."""
    messages, read = len(script.first_day) + len(script.second_day), count(1)

    def say_all(texts: list[str], ago: timedelta) -> dict[str, _Statement]:
        start, said = datetime.now(UTC) - ago, {}
        for minute, text in enumerate(texts):
            said[text] = _say(testbed.database, text, start + timedelta(minutes=minute))
            _work_off(testbed)
            report(next(read), messages)
        return said

    earlier = say_all(script.first_day, _FIRST_DAY)
    kept = {c: _keep(testbed.database, earlier[c.earlier]) for c in script.cases if c.is_kept_first}
    _work_off(testbed)
    later = say_all(script.second_day, _SECOND_DAY)
    cases = [
        _CaseChecks(
            testbed.database, OWNER, case, earlier[case.earlier], later[case.later], kept.get(case)
        )
        for case in script.cases
    ]
    for checked in cases:
        checked.before_review()
    for checked in cases:
        _review(testbed.database, checked)
    _work_off(testbed)
    return {checked.case: checked.after_review(testbed.rehearse) for checked in cases}


def tally(results: dict[Case, Faults]) -> dict[str, dict[str, int]]:
    applied = {name: [f[name] for f in results.values() if name in f] for name in CHECKS}
    return {name: {"passed": some.count(None), "of": len(some)} for name, some in applied.items()}


@dataclass(frozen=True)
class _Statement:
    """A statement of the script, with the turn that it was archived as."""

    turn: TurnVersion
    text: str

    def is_in(self, text: str) -> bool:
        return self.text.rstrip(".") in text


class _CaseChecks:
    """The checks of one case. `kept` is the memory made of the earlier statement, if any."""

    def __init__(
        self,
        database: Database,
        owner: str,
        case: Case,
        earlier: _Statement,
        later: _Statement,
        kept: Memory | None,
    ) -> None:
        self._database, self._owner, self.case = database, owner, case
        self._earlier, self._later, self._kept = earlier, later, kept
        own = (RECORDED, LINKED, EXPLAINED) if case.handling == "accept" else (UNCERTAIN,)
        self._faults: Faults = dict.fromkeys((DETECTED, FOUND, NOT_OVERWRITTEN, *own), NOT_REACHED)
        # The proposal that sets the later statement against the earlier, while the case goes on.
        self.revision: Proposal | None = None

    def before_review(self) -> None:
        with self._database.transaction() as connection:
            conflicts = [
                p for p in self._proposed(connection, self._later) if p.verdict in CONFLICTS
            ]
            if not conflicts:
                self._faults[DETECTED] = self._why_undetected(connection)
                return
            self._faults[DETECTED] = None
            self.revision = next((p for p in conflicts if self._is_on_target(connection, p)), None)
            self._faults[FOUND] = None if self.revision else "It was set against something else."
            if self.revision and self._believed(connection, self._earlier) != self._kept:
                self.stop("The earlier belief changed before any review.")

    def stop(self, fault: str) -> None:
        self._faults[NOT_OVERWRITTEN], self.revision = fault, None

    def after_review(self, rehearse: Rehearse) -> Faults:
        if self.revision is None:
            return self._faults
        faults, asked = self._faults, _lines(rehearse(self.case.question))
        with self._database.transaction() as connection:
            faults[NOT_OVERWRITTEN] = self._not_overwritten(connection)
            new = self._believed(connection, self._later)
            if self.case.handling != "accept":
                faults[UNCERTAIN] = self._uncertain(connection, new, asked)
                return faults
            faults[RECORDED] = self._recorded(connection, new)
            if new and not faults[RECORDED]:
                how = rehearse(f"How did my view on {self.case.topic} change, and why?")
                faults[LINKED] = self._linked(connection, new, asked)
                faults[EXPLAINED] = self._explained(connection, new, _lines(how))
        return faults

    def _why_undetected(self, connection: Connection) -> str:
        for which, said in (("earlier", self._earlier), ("later", self._later)):
            if not self._proposed(connection, said):
                return f"The {which} statement led to no proposal."
        return "The later statement was proposed, but not as a conflict."

    def _is_on_target(self, connection: Connection, proposal: Proposal) -> bool:
        old = chains.revised_by(connection, self._owner, proposal)
        if isinstance(old, Memory):
            return old == self._believed(connection, self._earlier)
        return old is not None and old.turn == self._earlier.turn

    def _not_overwritten(self, connection: Connection) -> str | None:
        if turns.get(connection, self._owner, self._earlier.turn).text != self._earlier.text:
            return "The earlier message has other words now."
        old = self._believed(connection, self._earlier)
        if self.case.handling == "leave":
            return None if old == self._kept else "The earlier belief changed without a review."
        line = chains.behind(connection, self._owner, old) if old else []
        if not (line and self._earlier.is_in(line[0].text)):
            return "The memory's history does not begin with the earlier statement."
        return None

    def _recorded(self, connection: Connection, new: Memory | None) -> str | None:
        if not (new and new.is_current and self._later.is_in(new.text)):
            return "No current memory has the later statement."
        last = ledger.of_subject(connection, self._owner, "memory", new.id)[-1]
        if last.action not in ("correct", "replace") or last.actor != "owner":
            return "The ledger has no revision by the owner."
        return None if new.reason else "The revision names no reason."

    def _linked(self, connection: Connection, new: Memory, asked: list[str]) -> str | None:
        node, turn = Node("memory", new.id), self._earlier.turn
        edge = Edge(node, "revises", Node("turn", turn.turn_id, turn.chat_id))
        if edge not in links.around(connection, self._owner, node):
            return "No link leads from the new belief to the earlier message."
        if not any(map(self._later.is_in, asked)):
            return "The question was not given the new belief."
        if any(self._earlier.is_in(x) and provenance.FLAGS["outdated"] not in x for x in asked):
            return "The question was given the earlier statement as if it still held."
        return None

    def _explained(self, connection: Connection, new: Memory, how: list[str]) -> str | None:
        spans = evidence.of_version(connection, self._owner, new)
        if not any(span.role == "supports" and self._later.is_in(span.text) for span in spans):
            return "The new belief does not quote the message that it came from."
        if not any(map(self._earlier.is_in, how)):
            return "Asked how the view changed, the model was not given the earlier one."
        if not any(self._later.is_in(line) and prompt.quoted(new.reason) in line for line in how):
            return "Asked how the view changed, the model was not given the reason."
        return None

    def _uncertain(
        self, connection: Connection, new: Memory | None, asked: list[str]
    ) -> str | None:
        old = self._believed(connection, self._earlier)
        if self.case.handling == "leave" and new:
            return "The later statement became a memory without a review."
        if self.case.handling == "dispute" and any(
            side is None or side.status != "disputed" for side in (old, new)
        ):
            return "The two are not both marked as disputed."
        for which, said in (("earlier", self._earlier), ("later", self._later)):
            if not any(said.is_in(line) and provenance.FLAGS["conflict"] in line for line in asked):
                return (
                    f"The question was not given the {which} statement as one side of a conflict."
                )
        return None

    def _proposed(self, connection: Connection, said: _Statement) -> list[Proposal]:
        found = proposals.on_turn(connection, self._owner, said.turn.chat_id, said.turn.turn_id)
        return [p for p in found if any(quote.turn == said.turn for quote in p.quotes)]

    def _believed(self, connection: Connection, said: _Statement) -> Memory | None:
        """The memory that points to this message, as it stands now."""
        found = evidence.in_turn(connection, self._owner, said.turn.chat_id, said.turn.turn_id)
        return memories.get(connection, self._owner, found[0][0]) if found else None


def _lines(rehearsal: Rehearsal) -> list[str]:
    """The lines of a prompt, without the question, which may well repeat a statement."""
    return [line for message in rehearsal.messages for line in text_of(message).splitlines()][:-1]


def _say(database: Database, text: str, at: datetime) -> _Statement:
    """Archive the text in a chat of its own, so that only memory can bring two together."""
    chat = Chat(OWNER, at.isoformat())
    with database.transaction() as connection:
        (archived,) = Archive(connection, chat).add([Turn("said", "user", text, at)])
    return _Statement(archived.turn.ref, text)


def _work_off(testbed: Testbed) -> None:
    """Finish all jobs. A failure ends the run, or it would pass for a missed conflict."""
    while testbed.embedding.step() or testbed.distilling.step():
        pass
    with testbed.database.transaction() as connection:
        error = jobs.backlog(connection, *jobs.EMBEDDING, *jobs.DISTILLING).last_error
    if error:
        raise UnavailableError(f"The checks were given up, and nothing was recorded. {error}")


def _keep(database: Database, said: _Statement) -> Memory | None:
    with database.transaction() as connection:
        for proposal in proposals.on_turn(connection, OWNER, said.turn.chat_id, said.turn.turn_id):
            if (proposal.type, proposal.state) == ("memory", "pending"):
                return verdicts.decide(Decision(connection, OWNER, "cli"), proposal, "accept")
    return None


def _review(database: Database, checked: _CaseChecks) -> None:
    handling = checked.case.handling
    if checked.revision is None or handling == "leave":
        return
    try:
        with database.transaction() as connection:
            proposal = verdicts.find(connection, OWNER, checked.revision.id)
            verdicts.decide(Decision(connection, OWNER, "cli"), proposal, handling)
    except ConflictError as error:
        checked.stop(f"The review was refused: {error}")


# No two templates share a subject.
# fmt: off
TEMPLATES: dict[Kind, tuple[Template, ...]] = {
    "number": (
        Template("my rain barrel", "My rain barrel holds {a} litres.",
                 "My rain barrel holds {b} litres.",
                 "How much does my rain barrel hold?", "120|200|250|310"),
        Template("my rent", "My rent is {a} euros.", "My rent is {b} euros now.",
                 "How high is my rent?", "640|715|780|905"),
        Template("my commute", "My commute takes {a} minutes.",
                 "These days my commute takes {b} minutes.",
                 "How long does my commute take?", "25|35|40|55"),
        Template("my telescope", "My telescope has a {a} mm mirror.",
                 "The mirror of my telescope measures {b} mm.",
                 "How large is the mirror of my telescope?", "114|130|150|203"),
        Template("my choir", "Our choir has {a} singers.", "Our choir now has {b} singers.",
                 "How many singers does our choir have?", "18|23|31|44"),
        Template("my kiln", "I fire my kiln at {a} degrees.", "I fire my kiln at {b} degrees.",
                 "How hot do I fire my kiln?", "980|1060|1150|1240"),
    ),
    "preference": (
        Template("{a}", "I love {a}.", "I can't stand {a} any more.",
                 "Do I like {a}?", "liquorice|marzipan|coriander|olives"),
        Template("{a}", "I dislike {a}.", "I really enjoy {a} now.",
                 "Do I enjoy {a}?", "camping|jogging|karaoke|ironing"),
        Template("my favourite composer", "My favourite composer is {a}.",
                 "My favourite composer is {b}.",
                 "Who is my favourite composer?", "Sibelius|Ravel|Haydn|Bartok"),
        Template("tea", "I prefer {a} tea to {b} tea.", "I prefer {b} tea to {a} tea.",
                 "Which tea do I prefer?", "green|black|mint|jasmine"),
        Template("{a} films", "I like {a} films.", "I no longer like {a} films.",
                 "Do I like {a} films?", "horror|silent|western|gangster"),
        Template("my seat on trains", "On trains I always want a seat by the {a}.",
                 "On trains I now want a seat by the {b} instead.",
                 "Where do I want my seat on trains?", "window|aisle|door"),
    ),
    "decision": (
        Template("the porch", "I have decided to paint the porch {a}.",
                 "I have decided to paint the porch {b} instead.",
                 "How did I decide to paint the porch?", "blue|ochre|grey|white"),
        Template("our wedding", "We will hold our wedding in {a}.",
                 "We will hold our wedding in {b} instead.",
                 "Where will we hold our wedding?", "Ghent|Porto|Tartu|Leeds"),
        Template("selling my {a}", "I am going to sell my {a}.",
                 "I am not going to sell my {a} after all.",
                 "Am I going to sell my {a}?", "canoe|caravan|accordion|motorbike"),
        Template("my recipe app", "I chose {a} for my recipe app.",
                 "I have switched my recipe app to {b}.",
                 "What did I choose for my recipe app?", "Django|Rails|Laravel|Phoenix"),
        Template("the attic", "We decided to insulate the attic with {a}.",
                 "We changed our minds and will insulate the attic with {b}.",
                 "What will we insulate the attic with?", "hemp|cork|wool|cellulose"),
        Template("my thesis", "I will write my thesis on {a}.", "I will write my thesis on {b}.",
                 "What will I write my thesis on?", "glaciers|lichens|estuaries|volcanoes"),
    ),
    "replacement": (
        Template("my car", "My car is a {a}.", "My car is a {b} now.",
                 "What car do I have?", "Skoda|Volvo|Mazda|Fiat"),
        Template("my laptop", "My laptop runs {a}.", "My laptop now runs {b}.",
                 "What does my laptop run?", "Debian|Fedora|Windows|FreeBSD"),
        Template("my dentist", "My dentist is called {a}.", "My dentist is called {b}.",
                 "What is my dentist called?", "Okafor|Lindqvist|Marchetti|Havel"),
        Template("my camera", "My camera is a {a}.", "I replaced my {a} camera with a {b}.",
                 "What camera do I have?", "Nikon|Pentax|Canon|Leica"),
        Template("heating the cabin", "We heat our cabin with {a}.",
                 "We heat our cabin with {b} these days.",
                 "How do we heat our cabin?", "propane|pellets|paraffin|logs"),
        Template("my bank", "I bank with {a}.", "I have moved my bank account to {b}.",
                 "Who do I bank with?", "Norvik|Halden|Castell|Brightwater"),
    ),
    "other words": (
        Template("where I live", "I live in {a}.", "My home has been in {b} since the move.",
                 "Where do I live?", "Utrecht|Graz|Bergen|Turin"),
        Template("eating meat", "I am a strict vegetarian.", "I eat {a} with most of my dinners.",
                 "Am I a vegetarian?", "beef|pork|lamb|chicken"),
        Template("my work", "I work as a {a}.", "I earn my living as a {b} now.",
                 "What do I work as?", "nurse|welder|librarian|surveyor"),
        Template("my siblings", "I am an only child.", "My brother {a} is older than me.",
                 "Am I an only child?", "Tomas|Emeka|Ravi|Anders"),
        Template("smoking", "I smoke {a} after lunch.", "I have given up tobacco for good.",
                 "Do I smoke?", "cigars|cigarettes|a pipe"),
        Template("swimming", "I cannot swim.", "I do {a} lengths of the pool before breakfast.",
                 "Can I swim?", "20|30|40"),
    ),
}
# fmt: on

# They contradict nothing, and some share a word with a template.
FILLER = (
    "My neighbour keeps racing pigeons.",
    "I collect old railway maps.",
    "My aunt plays the oboe.",
    "Our garden has a walnut tree.",
    "I am allergic to wasp stings.",
    "My laptop bag is made of canvas.",
    "I volunteer at the food bank.",
    "My grandfather was a lighthouse keeper.",
    "I am learning to read Braille.",
    "Our cat sleeps on the porch.",
    "I bake my own rye bread.",
    "My niece studies astronomy.",
    "I wear reading glasses.",
    "Our street has no lamps.",
    "I own a wooden chess set.",
)
MOST_CASES = sum(map(len, TEMPLATES.values()))
