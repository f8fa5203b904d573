"""The stage that the pipeline is handed for a Formosan wiki."""

from typing import TYPE_CHECKING

from open_wikipedia.options import Options
from open_wikipedia.wikis.wikipedias import FORMOSAN

if TYPE_CHECKING:
    from open_wikipedia.formosan.cleaning import Cleaning


def stage_for(code: str, options: Options) -> "Cleaning | None":
    if code not in FORMOSAN or options.format not in ("text", "passages") or options.keep_foreign:
        return None
    from open_wikipedia.formosan.cleaning import Cleaning  # other wikis do not pay for the import

    return Cleaning.chosen(code, options)
