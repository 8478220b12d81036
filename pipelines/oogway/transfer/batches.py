"""Groups conversations so that those of one batch can be compared with the archive together."""

from collections.abc import Iterable, Iterator

from oogway.transfer import naming
from oogway.transfer.formats.conversation import Conversation

# A batch holds the owner's lock, for which a chat would have to wait.
_BATCH_MESSAGES = 1200
_BATCH_CHARACTERS = 600_000


def family(one: Conversation) -> str:
    """The same for two that may turn out to be one chat."""
    is_nameless = one.imported_from in naming.NAMELESS
    return str(hash(tuple(one.messages[0].text.split()))) if is_nameless else one.id


def batches(conversations: Iterable[Conversation]) -> Iterator[list[Conversation]]:
    batch: dict[str, Conversation] = {}
    messages = characters = 0
    for one in _forks_last(one for one in conversations if one.messages):
        is_full = messages >= _BATCH_MESSAGES or characters >= _BATCH_CHARACTERS
        if is_full or family(one) in batch or one.forked_from in batch:
            yield list(batch.values())
            batch, messages, characters = {}, 0, 0
        batch[family(one)] = one
        messages += len(one.messages)
        characters += sum(len(message.text) for message in one.messages)
    if batch:
        yield list(batch.values())


def _forks_last(conversations: Iterable[Conversation]) -> Iterator[Conversation]:
    """A fork's copied messages belong to the chat it came from, which must be there first."""
    forks: list[Conversation] = []
    for one in conversations:
        if one.forked_from:
            forks.append(one)
        else:
            yield one
    while forks:
        waiting = {fork.id for fork in forks}
        ready = [fork for fork in forks if fork.forked_from not in waiting] or forks
        forks = [fork for fork in forks if fork.forked_from in waiting and ready is not forks]
        yield from ready
