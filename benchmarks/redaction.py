"""How many secrets are redacted, and how many harmless messages that look like them are altered."""

import argparse
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

from oogway.language.secrets import redact


@dataclass(frozen=True)
class Result:
    secrets: int
    lookalikes: int
    # Each as it would be stored.
    missed: list[str]
    partly_left: list[str]
    altered: list[str]


def measure(path: Path) -> Result:
    # The sets break up what is shaped like a provider's token, lest a scanner report it.
    cases = tomllib.loads(path.read_text(encoding="utf-8").replace("¦", ""))
    missed, partly_left = [], []
    for case in cases["secrets"]:
        text, secret = case["text"], case["secret"]
        stored = redact(text).text
        if secret in stored:
            missed.append(stored)
        elif _parts(secret) & _parts(stored) - _parts(text.replace(secret, " ")):
            partly_left.append(stored)
    altered = [stored for text in cases["lookalikes"] if (stored := redact(text).text) != text]
    return Result(len(cases["secrets"]), len(cases["lookalikes"]), missed, partly_left, altered)


def _parts(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]{4,}", re.sub(r"\[redacted .*?\]", " ", text)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="TOML with `secrets` and `lookalikes`")
    parser.add_argument("--misses", action="store_true", help="also print what went wrong")
    arguments = parser.parse_args()
    result = measure(arguments.file)
    caught, altered = result.secrets - len(result.missed), len(result.altered)
    print(f"Secrets caught: {caught} of {result.secrets} ({caught / result.secrets:.1%})", end="")
    print(f", {len(result.partly_left)} of them with a part left")
    print(
        f"Lookalikes altered: {altered} of {result.lookalikes} ({altered / result.lookalikes:.1%})"
    )
    if arguments.misses:
        for name in ("missed", "partly_left", "altered"):
            for text in getattr(result, name):
                print(f"{name.replace('_', ' ')}: {text!r}")


if __name__ == "__main__":
    main()
