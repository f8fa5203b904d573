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


def misfit_among(manifests: Mapping[str, Manifest]) -> str | None:
    """Why these do not go together, as after a change of columns in which one language failed."""
    judged = {code: manifest for code, manifest in manifests.items() if not _has_early_extras(manifest)}
    last = judged.popitem()[1] if judged else None
    return misfit(judged, last.lang, last.edition, last.columns, ()) if last else None


def _has_early_extras(manifest: Manifest) -> bool:
    """`--extra-columns` gave fewer in format version 1, where some languages of a dataset could lack them."""
    return EXTRA_COLUMNS_OF_VERSION_1.items() <= manifest.columns.items()


def _go_together(held: Manifest, columns: Mapping[str, Type]) -> bool:
    """A dataset with the early extras may be rebuilt a language at a time."""
    return held.columns == columns or (_has_early_extras(held) and held.columns.keys() <= columns.keys())
