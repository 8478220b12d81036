"""The contradictions that `oogway integrity` tries, drawn by a seed from an invented life.

No two templates share a subject.
"""

from dataclasses import dataclass
from itertools import cycle, islice
from random import Random
from typing import Literal

Kind = Literal["number", "preference", "decision", "replacement", "other words"]

Handling = Literal["accept", "dispute", "leave"]

# Four of these against five kinds, so that twenty cases pair each kind with each.
_HANDLINGS: tuple[Handling, ...] = ("accept", "leave", "accept", "dispute")
# With fewer, some check would have no case.
LEAST = 2
USUAL = 20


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
MOST = sum(map(len, TEMPLATES.values()))
