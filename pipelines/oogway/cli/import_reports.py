"""What `oogway import` says before and after."""

from datetime import tzinfo

from oogway.context import provenance
from oogway.domain.archive import ImportedFrom
from oogway.language.files import Skipped
from oogway.language.text import counted, one_line
from oogway.launch import terminal
from oogway.transfer.importing import Tally
from oogway.transfer.merging import Merged
from oogway.transfer.sources import Sources

_KINDS: dict[ImportedFrom, tuple[str, str | None]] = {
    "chatgpt": ("ChatGPT chat", None),
    "claude": ("Claude chat", None),
    "webui": ("Open WebUI chat", None),
    "webui-memory": ("of Open WebUI's own memories", "of Open WebUI's own memories"),
    "transcript": ("transcript", None),
    "note": ("note", None),
}
_RECORDS = {
    "turns": ("message", None),
    "chats": ("chat", None),
    "memory": ("memory", "memories"),
    "edge": ("link", None),
    "identity": ("identity", None),
    "ledger": ("entry of their history", "entries of their history"),
}
_DISPUTED = {
    "memory": ("memory", "memories"),
    "edge": ("link", None),
    "identity": ("identity", None),
}


def skipped(faults: list[Skipped], found: Sources) -> None:
    for fault in faults:
        terminal.warn(str(fault))
    if found.of_other_types:
        terminal.warn(f"Passed over {counted(found.of_other_types, 'file')} of other types.")
    if beside := found.beside_exports:
        terminal.warn(
            f"Passed over {counted(len(beside), 'file')} beside an export, as its attachments, "
            f"such as {one_line(beside[0], 1000)}. Import chats or notes among them by themselves."
        )


def preview(tally: Tally, owner: str, zone: tzinfo) -> None:
    kinds = ", ".join(counted(number, *_KINDS[kind]) for kind, number in tally.chats.items())
    days = dict.fromkeys(provenance.day(at, zone) for at in tally.span or ())
    _say(
        f"New for {owner}: {counted(tally.messages, 'message')} in {kinds}."
        if tally.messages
        else f"Nothing is new for {owner}.",
        days and f"  Said {'from' if len(days) > 1 else 'on'} {' to '.join(days)}.",
        tally.undated and f"  Of unknown date: {tally.undated:,}.",
        tally.unattributed and f"  By an unknown speaker: {tally.unattributed:,}.",
        tally.chats["note"]
        and tally.unattributed
        and "  If the notes are your own words, say so with --mine.",
        tally.known and f"  Already here: {counted(tally.known, 'message')}.",
        tally.notes_of_another_speaker
        and f"  {counted(tally.notes_of_another_speaker, 'note')} came in earlier under another "
        "speaker. To change that, run `oogway imports undo` first.",
        tally.frozen_notes
        and f"  Not updated, since words in them were erased: {', '.join(tally.frozen_notes)}. "
        "Put what is new into a note of its own.",
        tally.withheld_chats
        and f"  Left out as private or erased: {counted(tally.withheld_chats, 'chat')}.",
    )


def done(tally: Tally, faults: int) -> None:
    left = f"; {faults:,} skipped, as listed above" if faults else ""
    _say(
        f"Imported {counted(tally.messages, 'message')} in "
        f"{counted(tally.chats.total(), 'chat')}{left}.",
        tally.redacted
        and f"Secrets or erased words were taken out of {counted(tally.redacted, 'message')}.",
        *_afterwards(tally.import_id),
        "No memories were proposed. To have some, run `oogway distil`.",
    )


def merge_preview(merged: Merged, owner: str) -> None:
    disputed = ", ".join(
        counted(number, *_DISPUTED.get(kind, (kind, None)))
        for kind, number in merged.disputed.items()
    )
    _say(
        f"New for {owner}: {_amounts(merged)}."
        if merged.counts
        else f"Nothing is new for {owner}.",
        disputed
        and f"  Kept as they are here, since they were changed or erased apart: {disputed}. "
        "The export's Markdown pages show its side.",
        merged.lost_phrases
        and f"  {counted(merged.lost_phrases, 'erased phrase')} cannot be carried over. The export "
        "does not hold the words, but they would be saved if said again. Erase them here too.",
    )


def merge_done(merged: Merged) -> None:
    _say(f"Imported {_amounts(merged)}.", *_afterwards(merged.import_id))


def _amounts(merged: Merged) -> str:
    named = [
        counted(merged.counts[key], *nouns) for key, nouns in _RECORDS.items() if merged.counts[key]
    ]
    return ", ".join(named) or counted(merged.counts.total(), "record")


def _afterwards(import_id: int | None) -> tuple[object, ...]:
    return (
        "They can be found by their words now, and by meaning once the service has embedded them.",
        import_id and f"To take them out again: oogway imports undo {import_id}",
    )


def _say(*lines: object) -> None:
    """A line that does not apply is given as something false."""
    terminal.out.print("\n".join(str(line) for line in lines if line))
