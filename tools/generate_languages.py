"""Regenerate the data files in builder/open_wikipedia/wikis from MediaWiki and Pywikibot.

    python tools/generate_languages.py LocalSettings.php [SITEINFO.xml ...]

LocalSettings.php belongs to any installed wiki with ParserFunctions and Scribunto. Each SITEINFO.xml is a
Wikipedia's reply to `meta=siteinfo`, named after its code. It adds the aliases that Wikimedia configures
on top of MediaWiki's own, and the interlanguage prefixes. Pywikibot (`pip install pywikibot`) lists the wikis.
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

from babel import Locale
from lxml import etree

TOOLS = Path(__file__).resolve().parent
TARGET = TOOLS.parent / "builder/open_wikipedia/wikis"
FACTS = json.loads((TOOLS / "wikimedia.json").read_text("utf-8"))
IMAGE_PLACEMENTS = {f"img_{name}" for name in "thumbnail manualthumb framed left right center none".split()}


def ask_mediawiki(settings: Path, codes: list[str]) -> Any:
    environment = {"MW_INSTALL_PATH": "/usr/share/mediawiki", **os.environ, "MW_CONFIG_FILE": str(settings)}
    command = ["php", "-d", "memory_limit=2G", str(TOOLS / "languages.php"), *codes]
    return json.loads(subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE).stdout)


def number_format(raw: Any) -> dict[str, Any]:
    one, five = raw["digits"][1], raw["digits"][5]
    *groups, _ = re.findall(f"[{one}{five}]+", raw["long_number"])
    *group_marks, decimal = re.findall(f"[^{one}{five}]+", raw["long_number"])
    return {
        "digits": raw["digits"],
        "decimal_mark": decimal,
        "group_mark": group_marks[0] if group_marks else "",
        "group_sizes": [len(group) for group in groups[:-3:-1]],
        "shortest_grouped": 4 + sum(set(number) == {one} for number in raw["short_numbers"]),
    }


def describe(code: str, raw: Any, siteinfo: Any) -> dict[str, Any]:
    aliases = dict(raw["aliases"])
    words = {name: list(synonyms) for name, (_, *synonyms) in raw["magic_words"].items()}
    if siteinfo is not None:
        aliases |= {alias.text: int(alias.get("id")) for alias in siteinfo.iterfind(".//namespacealiases/ns")}
        for word in siteinfo.iterfind(".//magicword"):
            words.setdefault(word.get("name"), []).extend(alias.text for alias in word.iter("alias"))
    copied = "rtl messages months months_genitive months_short weekdays weekdays_short".split()
    return {
        "namespaces": {number: name.replace("_", " ") for number, name in raw["namespaces"].items()},
        "namespace_aliases": {name.replace("_", " "): number for name, number in aliases.items()},
        "magic_words": {
            name: list(dict.fromkeys(synonyms))
            for name, synonyms in words.items()
            if name in IMAGE_PLACEMENTS or not name.startswith(("img_", "timedmedia_"))
        },
        **number_format(raw),
        **{name: raw[name] for name in copied},
        "plural_rules": [rule.split("@")[0].strip() for rule in raw["plural_rules"]],
        "variants": list(dict.fromkeys(raw["variants"])) or FACTS["newer_converters"].get(code, []),
    }


def beyond_english(language: dict[str, Any], english: dict[str, Any]) -> dict[str, Any]:
    words = {
        name: own
        for name, synonyms in language["magic_words"].items()
        if (own := [word for word in synonyms if word not in english["magic_words"].get(name, ())])
    }
    return {name: value for name, value in {**language, "magic_words": words}.items() if value != english[name]}


def write_lines(name: str, records: dict[str, Any]) -> None:
    lines = (
        f"{key}\t{json.dumps(records[key], ensure_ascii=False, separators=(',', ':'))}\n" for key in sorted(records)
    )
    (TARGET / name).write_text("".join(lines), "utf-8", newline="\n")


def main(settings: str, *siteinfo_files: str) -> None:
    os.environ["PYWIKIBOT_NO_USER_CONFIG"] = "2"
    from pywikibot.families.wikipedia_family import Family

    siteinfo = {Path(file).stem: etree.parse(file) for file in siteinfo_files}
    closed = set(Family.closed_wikis) - {"ten"}  # the tenth anniversary's wiki is no language edition
    content = {code: FACTS["content_languages"].get(code, code) for code in Family.codes | closed}
    reply = ask_mediawiki(Path(settings).resolve(), sorted(set(content.values())))

    english_names = Locale("en").languages
    wikipedias = {
        code: {
            "language": language,
            "name": FACTS["names"].get(code) or english_names.get(language) or reply["autonyms"].get(language, code),
            "database": FACTS["databases"].get(code, code.replace("-", "_") + "wiki"),
            "closed": code in closed,
        }
        for code, language in content.items()
    }
    write_lines("wikipedias.tsv", wikipedias)

    languages = {code: describe(code, raw, siteinfo.get(code)) for code, raw in reply["languages"].items()}
    write_lines(
        "languages.tsv",
        {code: data if code == "en" else beyond_english(data, languages["en"]) for code, data in languages.items()},
    )

    interwikis = [entry for tree in siteinfo.values() for entry in tree.iter("iw")]
    sensitive = {name for name, (case, *_) in reply["languages"]["en"]["magic_words"].items() if int(case)}
    sensitive |= {w.get("name") for tree in siteinfo.values() for w in tree.iterfind(".//magicword[@case-sensitive]")}
    write_lines(
        "common.tsv",
        {
            "autonyms": reply["autonyms"],
            "case_sensitive_words": sorted(sensitive),
            "interwikis": {e.get("prefix"): e.get("url") for e in siteinfo["en"].iter("iw") if not e.get("language")},
            "language_prefixes": sorted({*content, *(e.get("prefix") for e in interwikis if e.get("language"))}),
        },
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
