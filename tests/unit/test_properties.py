"""What holds of our own parsers for any input. The examples are the same in every run."""

import io
import json
import re
from datetime import UTC, date, datetime, timedelta
from unittest.mock import patch
from zoneinfo import ZoneInfo

from hypothesis import given
from hypothesis import strategies as st
from semantic_text_splitter import TextSplitter

from oogway.chat.commands import catalogue
from oogway.chat.commands.command import LABEL
from oogway.context.citations import number, resolve
from oogway.domain.items import Item
from oogway.language import dates, decoding
from oogway.language.markers import without_markers
from oogway.language.secrets import is_redaction_of, redact, secrets_in
from oogway.language.text import PASSAGE_CHARACTERS, passages
from oogway.transfer import json_stream, transcripts
from tests.unit.test_redaction import SECRETS


def mix(*pieces, most=12, joint=""):
    """Plain random text would hardly ever hold the words that a parser looks for."""
    piece = st.sampled_from(pieces)
    return st.lists(piece | piece | piece | st.text(max_size=3), max_size=most).map(joint.join)


WORDS = st.sampled_from(["bees", "Kiln", "café", "蜜蜂", "row", "oak's", "12V", "İzmir", "ſhed"])
SENTENCE = st.lists(WORDS, min_size=1, max_size=8).map(lambda words: " ".join(words) + ".")
DAYS = st.dates(date(1950, 1, 1), date(2090, 1, 1))

# Commands

TYPED = mix(
    *("/", "remember", "Remember that ", "/remember ", "/accept 12", "/erase", " that ", "I row"),
    *(LABEL, " ", "\n", ":", "?", ". ", "please ", "![", "<", "/edit 3 "),
)


@given(
    st.sampled_from([*catalogue.BY_NAME]),
    st.sampled_from([" ", ": ", "\n"]),
    SENTENCE,
    st.booleans(),
)
def test_a_typed_command_is_read_back(name, joint, argument, shouted):
    command = catalogue.parse(f" /{name.upper() if shouted else name}{joint}{argument}\n")
    assert (command.name, command.argument) == (name, argument)
    assert command.command is catalogue.BY_NAME[name]


@given(st.sampled_from(["/remember ", "/accept 12", "/erase ", "/edit 3 ", "/forget #4"]), TYPED)
def test_a_command_quotes_its_message_and_reads_the_same_once_archived(opening, rest):
    command = catalogue.parse(opening + rest)
    assert command.name == opening.split()[0].removeprefix("/")
    assert (opening + rest)[command.start :].startswith(command.argument)
    assert catalogue.parse(command.text) == command


@given(st.sampled_from(["She wrote: ", "> ", '"', "```\n", "Look\n"]), TYPED)
def test_nothing_further_into_a_message_is_a_command(before, rest):
    assert catalogue.parse(before + rest) is None


@given(st.sampled_from(["accept", "reject", "forget"]), st.integers(1, 10**6), TYPED)
def test_no_label_changes_an_offered_command_or_fetches_anything(name, which, label):
    (offer,) = catalogue.inert([f"/{name} {which}{LABEL}{label}"])
    assert (catalogue.parse(offer).name, catalogue.parse(offer).argument) == (
        name,
        str(which),
    )
    assert not re.search("!\\[|<(?!\N{ZERO WIDTH SPACE})", offer)


# Dates

TIMES = mix(
    *("yesterday", "YESTERDAY", "last", "next", "this", "since", "until", "in", "I went", "I will"),
    *(
        "Friday",
        "May",
        "29 February",
        "31 April",
        "2019",
        "9999-12-31",
        "two",
        "99",
        "years",
        "ago",
    ),
    *("week", "the weekend", "winter", "a few days ago", "the past", "FRİDAY", "laſt", "Aprıl"),
    *("yeſterday", "weeK", "ſix", "thıs", "ſpring"),
    joint=" ",
)


@given(DAYS, DAYS, st.sampled_from(["{:%Y-%m-%d}", "{0.day} {0:%B %Y}", "{0:%B} {0.day}, {0:%Y}"]))
def test_a_written_date_is_read_back_on_any_day(day, today, form):
    (found,) = dates.mentions(f"We met on {form.format(day)}.", today)
    assert (found.period.start, found.period.end) == (day, day + timedelta(1))


@given(DAYS, st.sampled_from(dates.WEEKDAYS), st.sampled_from([("last", -1), ("next", 1)]))
def test_a_weekday_is_that_day_within_a_week_on_the_right_side(today, weekday, step):
    (found,) = dates.mentions(f"{step[0]} {weekday}", today)
    assert dates.WEEKDAYS[found.period.start.weekday()] == weekday
    assert 1 <= (found.period.start - today).days * step[1] <= 7


@given(DAYS, st.sampled_from(["day", "week", "month", "year"]), st.integers(-99, 99))
def test_periods_tile_the_calendar(today, unit, steps):
    assert dates.period_of(unit, today).start <= today < dates.period_of(unit, today).end
    assert dates.period_of(unit, today, steps).end == dates.period_of(unit, today, steps + 1).start


@given(TIMES, DAYS, st.sampled_from([UTC, ZoneInfo("Australia/Hobart")]))
def test_mentions_lie_apart_and_anchoring_only_adds(text, today, zone):
    for found in (dates.mentions(text, today), dates.asked_about(text, today, zone)):
        edges = [edge for mention in found for edge in (mention.start, mention.end)]
        assert edges == sorted(edges)
        assert all(mention.period.start < mention.period.end for mention in found)
    added = r" \((?:said on |week of )?\d{4}[-\d]*\)"
    assert re.sub(added, "", dates.anchored(text, today)) == text


# Secrets

CONFIDED = mix(
    *(sentence.format(secret) for sentence, secret in SECRETS),
    *("password", " is ", "set ", "wpa2 key", "İ", "\n", " ", ". ", "123456789:AA" + "x" * 30),
    most=5,
)


@given(st.lists(st.sampled_from(SECRETS), min_size=1, max_size=4), st.lists(SENTENCE, max_size=3))
def test_no_secret_outlives_redaction_among_others_or_when_repeated(told, prose):
    text = "\n\n".join([*prose, *(sentence.format(secret) for sentence, secret in told), *prose])
    clean = redact(text).text
    assert clean.startswith("\n\n".join(prose)) and clean.endswith("\n\n".join(prose))
    for _, secret in told:
        assert secret not in clean
        if len(secret) >= 4:
            assert secret not in redact(f"({secret}) is weak", secrets_in([text])).text


@given(CONFIDED)
def test_redaction_only_puts_labels_in_place_of_text(text):
    clean = redact(text)
    kept = re.split(r"\[redacted [A-Za-z ]+\]", clean.text)
    assert re.fullmatch(".+".join(map(re.escape, kept)), text, re.DOTALL)
    assert bool(clean.kinds) == (clean.text != text)


@given(CONFIDED)
def test_a_long_text_is_redacted_as_a_short_one_is_and_is_known_again(text):
    padding = "We keep bees.\n" * 20
    stored = redact(padding + text).text
    # The second time, its findings come from the cache.
    assert stored == redact(padding + text).text == padding + redact(text).text
    assert is_redaction_of(stored, padding + text)


@given(st.lists(st.tuples(WORDS, st.booleans()), min_size=1, max_size=150), WORDS)
def test_a_text_is_known_behind_any_labels_but_not_with_a_word_more(words, more):
    text = " ".join(word for word, _ in words)
    stored = " ".join("[redacted key]" if hidden else word for word, hidden in words)
    assert is_redaction_of(stored, text)
    assert not is_redaction_of(stored, f"{text} {more}")


# Citation markers

ITEMS = [Item("turn", id, "text", datetime(2024, 1, 1, tzinfo=UTC)) for id in "abcd"]
SHOWN = st.lists(st.sampled_from(["file", "tool", *(item.key for item in ITEMS)]), unique=True)
ANSWER = mix("[1]", "[2]", "[9]", "[1, 2]", "[", "]", " ", "\n", "Yes", "is ", "`", "```", "$", "=")


@given(st.lists(st.sampled_from(ITEMS), unique=True), SHOWN, SHOWN, st.lists(st.integers(1, 9)))
def test_each_marker_still_opens_the_source_that_the_model_meant(items, then, now, said):
    given_sources = number(items, then)
    seen = dict(enumerate(then, 1)) | {source.marker: source.item.key for source in given_sources}
    answer = " ".join(f"It is so [{n}]." for n in said)
    text, sources = resolve(answer, given_sources, then, now, in_browser=True)
    by_marker = sorted(sources, key=lambda source: source.marker)
    listed = list(dict.fromkeys([*now, *(source.item.key for source in by_marker)]))
    meant = [seen[n] for n in said if seen.get(n) in listed]
    assert [listed[int(n) - 1] for n in re.findall(r"\[(\d+)\]", text)] == meant
    assert {s.item.key: s.cited for s in sources} == {i.key: i.key in meant for i in items}
    new = [source.cited for source in by_marker if source.item.key not in now]
    assert new == sorted(new, reverse=True)


@given(ANSWER, st.booleans())
def test_settling_touches_nothing_but_markers(answer, in_browser):
    def rest(text):
        return re.sub(r"[\d\[\], `]", "", text)

    text, _ = resolve(answer, number(ITEMS[:1], []), [], ["tool"], in_browser=in_browser)
    assert rest(text) == rest(without_markers(answer)) == rest(answer)


@given(ANSWER.filter(lambda code: "`" not in code))
def test_code_is_never_touched(code):
    answer = f"So:\n```\n{code}\n```"
    assert resolve(answer, number(ITEMS, ["file"]), [], [], in_browser=True)[0] == answer


# Transcripts, and the text of any turn

STYLES = [
    *(("You said:\n", "ChatGPT said:\n"), ("User: ", "Assistant: "), ("Human:\n", "Claude:\n")),
    *(("**You:** ", "**Gemini:** "), ("## Me\n", "## GPT-4o\n"), ("You\n", "ChatGPT\n")),
]
FENCED = "```\nUser: hello\nYou said:\n## Me\nYou\n```"
MESSAGE = st.tuples(SENTENCE, st.lists(SENTENCE | st.just(FENCED), max_size=2)).map(
    lambda parts: "\n\n".join([parts[0], *parts[1]])
)
PAGE = mix(
    *(label for style in STYLES for label in style),
    *("\n", "```\n", "---\n", "-a: b\n", "date: 2021-02-30\n", "Copy\n", "I keep four bees. "),
    *("ChatGPT can make mistakes.\n", "gpt" + "1" * 35 + "x\n", "Ivo said:\n"),
    most=40,
)


@given(
    st.lists(MESSAGE, min_size=2, max_size=6),
    st.sampled_from(STYLES),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_a_copied_chat_is_read_back_however_it_was_saved(said, style, newline, encoding):
    page = "".join(f"{style[n % 2]}{text}\n\n" for n, text in enumerate(said))
    saved = decoding.decode(page.replace("\n", newline).encode(encoding), decoding.unnoted)
    found = transcripts.read("chat.txt", saved, UTC).messages
    assert [(message.role, message.text) for message in found] == [
        (("user", "assistant")[n % 2], text) for n, text in enumerate(said)
    ]


@given(st.sampled_from(["", "---\n" + "-a: b\n" * 40]), PAGE)
def test_any_page_gives_a_row_of_its_own_words(head, page):
    page = (head + page).replace("\0", "")
    found = transcripts.read("chat.txt", page, UTC).messages
    assert [m.parent_id for m in found[1:]] == [m.id for m in found[:-1]]
    at = 0
    for line in (line.strip() for message in found for line in message.text.split("\n")):
        at = page.index(line, at) + len(line)


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text('a"\\{[😀\n'),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text("k}"), inner, max_size=3),
    max_leaves=6,
)


@given(
    st.lists(st.fixed_dictionaries({"v": VALUES}), max_size=4), st.integers(1, 40), st.booleans()
)
def test_an_export_reads_the_same_wherever_its_reading_is_cut(values, chunk, as_lines):
    text = "\n".join(map(json.dumps, values)) if as_lines else json.dumps(values, indent=1)
    with patch.object(json_stream, "_CHUNK", chunk):
        assert [record.value for record in json_stream.JsonStream(io.StringIO(text))] == values


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["a", "Bees hum. ", "oak ", "\n", "\n\n", "é"]), st.integers(1, 400)
        ),
        min_size=8,
        max_size=30,
    )
)
def test_splitting_piece_by_piece_gives_the_passages_that_stores_hold(runs):
    text = "".join(piece * (min(count, 3) if piece.isspace() else count) for piece, count in runs)
    assert passages(text) == TextSplitter(PASSAGE_CHARACTERS).chunk_indices(text)
