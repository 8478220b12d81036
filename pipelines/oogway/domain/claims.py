"""What a model or a rule makes of something said. It has no authority until it is reviewed."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from oogway.domain.memory import Kind

Mode = Literal["logical", "philosophical", "emotional", "structural", "unsure"]
Voice = Literal["owner", "assistant"]
# `durable` here means that it was said as settled.
SaidAs = Literal["durable", "hypothesis", "speculation"]
# How a new statement bears on an older one, where it calls for a revision.
Bearing = Literal["refines", "contradicts", "replaces"]


@dataclass(frozen=True)
class Claim:
    text: str
    kind: Kind = "fact"
    status: SaidAs = "durable"
    confidence: float = 0.5
    importance: float = 0.5
    topics: tuple[str, ...] = ()
    # The people and things that it names.
    names: tuple[str, ...] = ()
    valid_from: datetime | None = None
    valid_to: datetime | None = None
    voice: Voice = "owner"


@dataclass(frozen=True)
class Maker:
    """What made a proposal."""

    process: Literal["distil", "rule", "tool", "mcp"]
    model: str | None = None
    digest: str | None = None
    prompt_version: str | None = None
