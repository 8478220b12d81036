"""Drafts: what is written aside, so that a kill or a full disk leaves the earlier file whole."""

import fcntl
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

UNFINISHED = ".unfinished-"
# Longer, since the owner's own folders are cleared of these.
_PREFIX = f"{UNFINISHED}oogway-"


@contextmanager
def folder_in(parent: Path) -> Iterator[Path]:
    """A folder for drafts. It is removed at the end, or after a kill by the next one there."""
    clear(parent)
    with _opened(parent) as handle:
        # Some network disks have no locks, and then `clear` gets none either.
        with suppress(OSError):
            fcntl.flock(handle, fcntl.LOCK_SH)
        with tempfile.TemporaryDirectory(prefix=_PREFIX, dir=parent) as folder:
            yield Path(folder)


def clear(parent: Path, prefix: str = _PREFIX) -> None:
    """Remove the drafts that a kill left behind, unless one is being written."""
    with suppress(OSError), _opened(parent) as handle:
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        for left in parent.glob(f"{prefix}*"):
            shutil.rmtree(left)


def put_in_place(draft: Path, file: Path) -> None:
    """Replace the file, so that even after a power cut it is either the old one or the draft."""
    with _opened(draft) as handle:
        os.fsync(handle)
    draft.replace(file)
    # Not every kind of disk does this for a folder.
    with suppress(OSError), _opened(file.parent) as handle:
        os.fsync(handle)


@contextmanager
def _opened(path: Path) -> Iterator[int]:
    handle = os.open(path, os.O_RDONLY)
    try:
        yield handle
    finally:
        os.close(handle)
