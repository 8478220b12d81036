"""Placeholder."""


def report() -> None:
    pass
