"""Regenerate builder/open_wikipedia/wikis/data. docs/languages.md has the commands."""

import json
import re
from pathlib import Path
from typing import Any

import click
import mediawiki_languages
import siteinfo
from babel import Locale
from site_records import Settings, site_record

from open_wikipedia.options import Options
from open_wikipedia.wikis.records import FOLDER
from open_wikipedia.wikis.titles import CATEGORY, FILE
from open_wikipedia.wikis.wikipedias import all_wikipedias

NAMES = json.loads(Path(__file__).with_name("wikipedia_names.json").read_bytes())  # where CLDR's is none, or another
NO_LANGUAGE_EDITIONS = {"tenwiki", "testwiki", "test2wiki"}
RENAMED_WIKIS = {"be_x_oldwiki": "be-tarask"}
SISTER_PROJECTS = "b n q s v voy wikt".split()  # the prefixes that lead to a project in the wiki's own language
ENGLISH_SWITCH = re.compile(r"__[A-Z_]+__")
EXISTING = click.Path(exists=True, path_type=Path, resolve_path=True)


def wikipedia_records(settings: Any, known: Any) -> dict[str, Any]:
    records = {}
    for database in set(settings["wikipedias"]) - NO_LANGUAGE_EDITIONS:
        code = RENAMED_WIKIS.get(database, database.removesuffix("wiki").replace("_", "-"))
        language = settings["wgLanguageCode"].get(database)
        language = language if language in known["languages"] else code
        records[code] = {
            "language": language,
            "name": NAMES.get(code) or Locale("en").languages.get(language) or known["autonyms"].get(language, code),
            "database": database,
            "closed": database in settings["closed"],
        }
    return records


def add_replies(languages: dict[str, Any], replies: dict[str, list[Any]]) -> None:
    """Add what the live wikis know: they have more extensions, and a newer MediaWiki. `replies` is by language."""
    for code, record in languages.items():
        for general in (reply["general"] for reply in replies.get(code, ()) if "general" in reply):
            record["fallbacks"] = [fallback["code"] for fallback in general["fallback"]]
            record["variants"] = record["variants"] or [variant["code"] for variant in general.get("variants", ())]
        speakers = [code] if code in replies else record["fallbacks"]
        for word in (
            word for speaker in speakers for reply in replies.get(speaker, ()) for word in reply["magicwords"]
        ):
            record["magic_words"].setdefault(word["name"], []).extend(word["aliases"])
    english = languages["en"]["magic_words"]
    for word in (word for own in replies.values() for reply in own for word in reply["magicwords"]):
        if switches := list(filter(ENGLISH_SWITCH.fullmatch, word["aliases"])):
            english.setdefault(word["name"], switches)
    for code, record in languages.items():
        record["magic_words"] = {
            word: [
                spelling
                for spelling in dict.fromkeys(record["magic_words"].get(word, ()))
                if code == "en" or spelling not in english[word]
            ]
            for word in english
        }


def add_fallback_names(languages: dict[str, Any]) -> None:
    """Pages that are older than a language's own names for files and categories use those of its fallbacks."""
    for record in languages.values():
        names = {
            languages[fallback]["namespaces"][str(number)]: number
            for fallback in record["fallbacks"][:-1]
            if fallback in languages
            for number in (FILE, CATEGORY)
        }
        taken = {*record["namespaces"].values(), *languages["en"]["namespaces"].values()}
        record["namespace_aliases"] = {name: names[name] for name in names if name not in taken} | record[
            "namespace_aliases"
        ]


def as_differences(languages: dict[str, Any]) -> dict[str, Any]:
    """Each language as what it changes in its first fallback. Those that fall back on each other form no circle."""
    done = {"en": languages["en"] | {"magic_words": {word: [] for word in languages["en"]["magic_words"]}}}
    records = {"en": {name: value for name, value in languages["en"].items() if name != "magic_words"}}
    for code in sorted(languages.keys() - {"en"}, key=lambda code: (len(languages[code]["fallbacks"]), code)):
        base = next((fallback for fallback in languages[code]["fallbacks"] if fallback in done), "en")
        records[code] = {"base": base, **_difference(languages[code], done[base])}
        done[code] = languages[code]
    return records


def _difference(own: dict[str, Any], base: dict[str, Any]) -> dict[str, Any]:
    changed = {name: value for name, value in own.items() if value != base[name]}
    for name, value in changed.items():
        if isinstance(value, dict):
            changed[name] = {key: value.get(key) for key in base[name] | value if value.get(key) != base[name].get(key)}
    return changed


def interwiki_facts(english: list[Any]) -> dict[str, Any]:
    """English Wikipedia's map stands for all. In the address of a sister project, `$2` is the wiki's code."""
    entries = {e["prefix"]: e for reply in english for e in reply["interwikimap"] if "language" not in e}
    urls = {prefix: entry["url"] for prefix, entry in entries.items()}
    return {
        "urls": urls | {prefix: urls[prefix].replace("//en.", "//$2.") for prefix in SISTER_PROJECTS if prefix in urls},
        "local": sorted(prefix for prefix, entry in entries.items() if entry.get("local")),
    }


def write(file: Path, records: dict[str, Any]) -> None:
    lines = (json.dumps([key, records[key]], ensure_ascii=False, separators=(",", ":")) for key in sorted(records))
    file.write_text("".join(f"{line}\n" for line in lines), "utf-8", newline="\n")


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("folder", type=Path)
@click.argument("codes", nargs=-1)
@click.option("--contact", help="Your e-mail address or user page, for Wikimedia.")
@click.option("--api-url", help="Another API than the wiki's own.")
def fetch(folder: Path, codes: tuple[str, ...], contact: str | None, api_url: str | None) -> None:
    """Save the replies of the Wikipedias with these CODES, or of all, in FOLDER."""
    siteinfo.fetch(codes or [wiki.code for wiki in all_wikipedias()], folder, Options(contact=contact, api_url=api_url))


@main.command()
@click.argument("mediawiki", type=EXISTING)
@click.argument("settings_file", type=EXISTING)
@click.argument("folders", type=EXISTING, nargs=-1, required=True)
@click.option("--out", type=EXISTING, default=FOLDER, help="Another folder than the package's.")
def generate(mediawiki: Path, settings_file: Path, folders: tuple[Path, ...], out: Path) -> None:
    """Write the data from an unpacked MEDIAWIKI, Wikimedia's settings, and FOLDERS of replies, the oldest first."""
    settings, known = json.loads(settings_file.read_bytes()), mediawiki_languages.ask(mediawiki)
    wikipedias, by_database = wikipedia_records(settings, known), siteinfo.read_folders(folders)
    replies = {code: by_database.get(wiki["database"], []) for code, wiki in wikipedias.items()}
    raw = {wiki["language"]: known["languages"]["en"] | {"fallbacks": ["en"]} for wiki in wikipedias.values()}
    raw |= known["languages"]
    languages = {code: mediawiki_languages.language_record(code, facts) for code, facts in raw.items()}
    by_language = {w["language"]: replies[code] for code, w in wikipedias.items() if replies[code] and code != "simple"}
    add_replies(languages, by_language)
    add_fallback_names(languages)

    sites = {
        code: site_record(Settings(settings, wiki["database"]), replies[code], languages[wiki["language"]])
        for code, wiki in wikipedias.items()
    }
    files = {"wikipedias": wikipedias, "sites": sites, "languages": as_differences(languages)}
    for name, records in (
        files | shared_files(known, languages["en"]["magic_words"], {*wikipedias}, replies["en"])
    ).items():
        write(out / f"{name}.jsonl", records)


def shared_files(known: Any, words: dict[str, list[str]], codes: set[str], english: list[Any]) -> dict[str, Any]:
    """What is the same for every wiki. `words` and `english` are English Wikipedia's magic words and replies."""
    autonyms = {e["prefix"]: e["language"] for reply in english for e in reply["interwikimap"] if "language" in e}
    return {
        "magic_words": {
            "english": words,
            "case_sensitive": sorted({w["name"] for r in english for w in r["magicwords"] if w["case-sensitive"]}),
            "switches": sorted(word for word, spellings in words.items() if ENGLISH_SWITCH.fullmatch(spellings[0])),
        },
        "interwikis": interwiki_facts(english) | {"languages": sorted({*codes, *autonyms})},
        "language_codes": {
            "autonyms": dict(sorted((autonyms | known["autonyms"]).items())),
            **{name: known[name] for name in ("supported", "renamed", "bcp47")},
        },
    }


if __name__ == "__main__":
    main()
