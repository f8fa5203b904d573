"""Counts in messages."""


def counted(count: int, noun: str) -> str:
    """As in "1 article" and "2,000 articles"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
