"""Wikipedia as clean text."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from open_wikipedia.convert import to_markdown, to_text

__version__ = "0.3.0"
__all__ = ["OpenWikipediaError", "to_markdown", "to_text"]

from open_wikipedia.errors import OpenWikipediaError


def __getattr__(name: str) -> Any:
    # Imported on demand, so that the command line starts without the cleaner.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from open_wikipedia import convert

    return globals().setdefault(name, getattr(convert, name))
