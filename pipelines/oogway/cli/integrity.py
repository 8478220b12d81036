"""Placeholder."""


def integrity() -> None:
    pass
