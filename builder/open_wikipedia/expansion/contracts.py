"""What the modules that are copied from wiki to wiki give, kept as data in contracts.json.

A contract holds for a module whose source has its `sign`. It says what each function `gives`, as wikitext in which `?`
is unknown. For a data module that only checks a page for its editors, it has `data` that leads to the same text.
One that reads the page's title only to choose categories gives the same text for `any_title`.
One that cannot work from a dump has the source that is run `instead`, with or without shortcuts.
"""

import json
from pathlib import Path
from typing import Any

from open_wikipedia.expansion.wiki import Wiki
from open_wikipedia.wikis.site import Title

CONTRACTS = json.loads(Path(__file__).with_name("contracts.json").read_bytes())


def contract_of(wiki: Wiki, module: Title) -> dict[str, Any]:
    contract = CONTRACTS.get(module.name)
    found = contract and wiki.source(module)
    return contract if found and contract["sign"] in found[1] else {}
