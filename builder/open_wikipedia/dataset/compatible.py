"""What the languages of one dataset must have in common, in a folder and on the Hub."""

from collections.abc import Collection, Mapping

from open_wikipedia.dataset.manifest import EXTRA_COLUMNS_OF_VERSION_1, Manifest
from open_wikipedia.dataset.schema import Type


def misfit(
    held: Mapping[str, Manifest], code: str, edition: str, columns: Mapping[str, Type], together: Collection[str]
) -> str | None:
    """Why a language does not go with those that are `held`. The ones in `together` are being replaced too."""
    if other := next((manifest for manifest in held.values() if manifest.edition != edition), None):
        return f"holds the {other.edition} edition, not the {edition} one, and a dataset has only one"
    if not columns or (code in held and held[code].columns == columns):
        return None
    for other in held.values():
        if other.lang not in (code, *together) and not _go_together(other, columns):
            differing = [name for name in {**other.columns, **columns} if other.columns.get(name) != columns.get(name)]
            return (
                f"holds {other.lang!r} with other columns than {code!r} (they differ in {', '.join(differing)}). "
                "To change a dataset's columns, replace all its languages in one command"
            )
    return None


def _go_together(held: Manifest, columns: Mapping[str, Type]) -> bool:
    """`--extra-columns` gave fewer in format version 1, and such a dataset may be rebuilt a language at a time."""
    has_early_extras = EXTRA_COLUMNS_OF_VERSION_1.items() <= held.columns.items()
    return held.columns == columns or (has_early_extras and held.columns.keys() <= columns.keys())
