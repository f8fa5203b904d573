"""What an unpacked MediaWiki knows of each language, as records. Only names and formats are taken."""

import json
import os
import re
import subprocess
import tempfile
from pathlib import Path
from typing import Any

SETTINGS = """<?php
$wgServer = 'https://wikipedia.invalid';
$wgSitename = $wgMetaNamespace = 'Wikipedia';
$wgUseDatabaseMessages = false;
$wgMainCacheType = $wgMessageCacheType = CACHE_NONE;
$wgLocalisationCacheConf['storeClass'] = LCStoreNull::class;
wfLoadExtensions( [ 'ParserFunctions', 'Scribunto' ] );
$wgMessagesDirs = array_intersect_key( $wgMessagesDirs, [ 'core' => true ] );
"""
HEBREW_MONTHS = [*range(1, 13), "6a", "6b"]
UNITS = "millennia centuries decades years months weeks days hours minutes seconds".split()
MESSAGES = [
    *"and ellipsis percent quotation-marks formatnum-nan".split(),
    *"blanknamespace mainpage talk talkpagelinktext edit editsection show hide toc help".split(),
    *(f"{name}{part}" for name in ("parentheses", "brackets") for part in ("", "-start", "-end")),
    *(f"{name}-separator" for name in "colon comma pipe semicolon word".split()),
    *(f"duration-{unit}" for unit in UNITS),
    *(f"{calendar}-calendar-m{month}" for calendar in ("iranian", "hijri") for month in range(1, 13)),
    *(f"hebrew-calendar-m{month}{case}" for month in HEBREW_MONTHS for case in ("", "-gen")),
]
AS_THEY_ARE = """fallbacks rtl formal capital_i small_i months months_genitive months_short weekdays weekdays_short
    date_patterns phrases"""
PLURAL_RULES = {"ksh": ["n = 1", "n != 0,1"]}  # Colognian's forms come in another order than its rules


def ask(mediawiki: Path) -> Any:
    """The output of languages.php. It needs no database."""
    with tempfile.TemporaryDirectory() as folder:
        settings = Path(folder, "LocalSettings.php")
        settings.write_text(SETTINGS)
        environment = {**os.environ, "MW_INSTALL_PATH": str(mediawiki), "MW_CONFIG_FILE": str(settings)}
        command = ["php", "-d", "memory_limit=2G", str(Path(__file__).with_name("languages.php")), *MESSAGES]
        return json.loads(subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE).stdout)


def language_record(code: str, raw: Any) -> dict[str, Any]:
    return {
        **{name: raw[name] for name in AS_THEY_ARE.split()},
        "namespaces": {number: name.replace("_", " ") for number, name in raw["namespaces"].items()},
        "namespace_aliases": {name.replace("_", " "): number for name, number in raw["aliases"].items()},
        "magic_words": {word: list(spellings) for word, (_, *spellings) in raw["magic_words"].items()},
        "link_trail": _link_trail(raw["link_trail"]),
        "numbers": _number_format(raw),
        "plural_rules": PLURAL_RULES.get(code) or [rule.split("@")[0].strip() for rule in raw["plural_rules"]],
        "variants": list(dict.fromkeys(raw["variants"])),
    }


def _link_trail(php: str) -> str:
    """The first group of PHP's pattern, for Python."""
    trail = re.sub(r"\\x\{(\w+)\}", lambda point: chr(int(point[1], 16)), php[len("/^(") : php.rindex(")(.*)")])
    return trail.replace(r"\p{L}", r"[^\W\d_]").replace(r"\p{Chakma}", "\U00011100-\U0001114f")


def _number_format(raw: Any) -> dict[str, Any]:
    """Read off the numbers that MediaWiki was asked to write."""
    separators = raw["separators"] or {}
    one, five = raw["digits"][1], raw["digits"][5]
    *groups, _ = re.findall(f"[{one}{five}]+", raw["long_number"])
    *group_marks, decimal = re.findall(f"[^{one}{five}]+", raw["long_number"])
    return {
        "digits": raw["own_digits"],
        "native_decimal_mark": separators.get(".", "."),
        "native_group_mark": separators.get(",", ","),
        "decimal_mark": decimal,
        "group_mark": group_marks[0] if group_marks else "",
        "last_group": len(groups[-1]) if group_marks else 3,
        "other_groups": len(groups[-2]) if group_marks else 3,
        "shortest_grouped": 4 + sum(set(number) == {one} for number in raw["short_numbers"]) if group_marks else 4,
    }
