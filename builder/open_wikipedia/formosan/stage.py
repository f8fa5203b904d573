"""The stage that the pipeline is handed for a Formosan wiki."""

from pathlib import Path
from typing import TYPE_CHECKING

from open_wikipedia.options import Options
from open_wikipedia.progress import log
from open_wikipedia.wikis.wikipedias import FORMOSAN

if TYPE_CHECKING:
    from open_wikipedia.formosan.cleaning import Cleaning

CLEANED_FORMATS = ("text", "passages")


def stage_for(code: str, options: Options, logs: Path | None = None) -> "Cleaning | None":
    """`logs` is the folder of an earlier run's logs, if there may be one."""
    if code not in FORMOSAN or options.keep_foreign:
        return None
    if options.format not in CLEANED_FORMATS:
        log.warning("%s: the %s format is not cleaned of other languages. Text and passages are.", code, options.format)
        return None
    if others := [name for name in options.columns if name in ("markdown", "wikitext", "tables", "infoboxes")]:
        log.warning("%s: only the text is cleaned of other languages, not the %s column.", code, " or ".join(others))
    from open_wikipedia.formosan.cleaning import Cleaning  # other wikis do not pay for the import

    return Cleaning.chosen(code, options, logs)
