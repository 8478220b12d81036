"""The conversations of all the files of one import, read anew for each pass over them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from oogway.domain.errors import InvalidInputError
from oogway.language.files import Report, Skipped
from oogway.language.text import counted
from oogway.transfer.formats.conversation import Conversation
from oogway.transfer.reading import Reader
from oogway.transfer.sources import Sources


@dataclass
class Feed:
    found: Sources
    reader: Reader
    # Of the chats that name an account in Open WebUI, only this one's are given.
    account: str | None = None
    skipped: list[Skipped] = field(default_factory=list)
    accounts: Counter[str] = field(default_factory=Counter)

    def read(self, report: Report) -> Iterator[Conversation]:
        self.skipped, self.accounts = list(self.found.skipped), Counter()
        done, total = 0, sum(source.size for source in self.found.files)
        for source in self.found.files:
            for one, position in self.reader.read(source):
                report(done + position, total)
                if isinstance(one, Skipped):
                    self.skipped.append(one)
                    continue
                self.accounts.update([one.account] if one.account else [])
                if self.account is None or one.account in (None, self.account):
                    yield one
            done += source.size

    def narrow_to(self, owner: str) -> bool:
        """After a pass, since an admin's export has everyone's chats. True if it had to."""
        if self.account in self.accounts or (len(self.accounts) < 2 and not self.account):
            return False
        if not self.account and owner in self.accounts:
            self.account = owner
            return True
        listing = "".join(f"\n  {id}  {counted(n, 'chat')}" for id, n in self.accounts.items())
        cause = "No chat is of that account" if self.account else "These are several people's chats"
        raise InvalidInputError(f"{cause}. Pass --account with the one that is meant:{listing}")
