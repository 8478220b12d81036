"""How often distilling proposes what it should, and is silent when it should.

Runs on the Ollama and the chat model in your settings, or on OOGWAY_DISTIL_MODEL. No database.
"""

import argparse
import time
import tomllib
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from oogway.domain.proposals import Claim
from oogway.inference.generation import Generator
from oogway.language.claims import worth_reading
from oogway.launch import folders, models, settings
from oogway.writeback.distil.extraction import extract
from oogway.writeback.distil.verdicts import compare

PARTS = ("tuning", "held_out")
SAID_AT = datetime(2025, 4, 16, 12, tzinfo=UTC)
TOPICS = ("family", "health", "work", "home", "garden", "food", "computers", "travel")


def claims_in(generator: Generator, message: str) -> tuple[Claim, ...]:
    reading = extract(
        generator, message, by_assistant=False, said_at=SAID_AT, zone=UTC, topics=TOPICS
    )
    return reading.claims


def share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / whole:.0%})" if whole else "0 of 0"


def measure_reading(generator: Generator, cases: dict[str, Any]) -> None:
    count: Counter[str] = Counter()
    for message, *wanted in cases["worthy"]:
        count["wanted"] += len(wanted)
        for claim in claims_in(generator, message):
            fitting = [w for w in wanted if w[0] == claim.status and w[1] in claim.text]
            count["right" if fitting else "wrong"] += 1
            if fitting:
                wanted.remove(fitting[0])
            else:
                print(f"  wrong: {claim.text!r} as {claim.status}")
        for _, words in wanted:
            print(f"  missed: {words!r} in {message!r}")
    for message in cases["junk"]:
        count["stopped"] += not worth_reading(message, by_assistant=False)
        if claims := claims_in(generator, message):
            count.update(wrong=len(claims), leaked=1)
            print(f"  junk: {[claim.text for claim in claims]}")
    print("precision:", share(count["right"], count["right"] + count["wrong"]))
    print("recall:", share(count["right"], count["wanted"]))
    print("junk that gave a proposal:", share(count["leaked"], len(cases["junk"])))
    print("junk that the rules alone stopped:", share(count["stopped"], len(cases["junk"])))


def measure_comparing(generator: Generator, cases: dict[str, Any]) -> None:
    count: Counter[str] = Counter()
    for old, new, *right in cases["pairs"]:
        verdict = compare(generator, old, new)
        outcome = "right" if verdict in right else "wrong" if verdict else "abstained"
        count[outcome] += 1
        if outcome != "right":
            print(f"  {verdict or outcome}, for {right[0]}: {old!r}, {new!r}")
    print(f"pairs: {count['right']} right, {count['abstained']} abstained, {count['wrong']} wrong")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, help="run one part of the cases")
    only = parser.parse_args().only
    own = settings.load()
    if own.distil_model not in (None, "none"):
        own = own.model_copy(update={"chat_model": own.distil_model})
    folders.prepare_folders(own)
    with models.running_ollama(own) as client:
        generator = Generator(client, models.provide(own, client, "chat"), None, lambda: False)
        for part in [only] if only else PARTS:
            print(f"{generator.model} on Ollama {client.version()}, {part}")
            file = Path(__file__).with_name(f"distil_{part}.toml")
            cases, began = tomllib.loads(file.read_text(encoding="utf-8")), time.monotonic()
            measure_reading(generator, cases)
            measure_comparing(generator, cases)
            print(f"took {time.monotonic() - began:.0f} s")


if __name__ == "__main__":
    main()
