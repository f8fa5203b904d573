"""Section kinds, judged by their headings. The lists are model-labelled, and the product never sees them."""

from collections import Counter

HEADINGS = {
    "en": """References; Notes; Footnotes; Citations; Sources; Works cited; Explanatory notes; Further reading;
        See also; External links""",
    "ja": "脚注; 出典; 注釈; 参考文献; 関連文献; 関連項目; 外部リンク",
    "uk": """Примітки; Виноски; Джерела; Література; Джерела та література; Див. також; Дивіться також; Посилання;
        Зовнішні посилання""",
    "fur": """Notis; Note; Referencis; Risultives; Risultivis; Bibliografie; Cjale ancje; Viôt ancje; Vôs leadis;
        Leams; Leams esternis; Leams esterns""",
    "csb": """Przëpisczi; Przëpisë; Przëpise; Dopisënczi; Zdroje; Lëteratura; Literatura; Bibliografiô; Bibliografia;
        Òbaczë téż; Òbôcze téż; Zdrzë téż; Bùtnowé lënczi; Bùtnowë lënczi""",
}


def judged(code, rows):
    """Each section with its row, and whether its heading, or one above it, is in the list."""
    listed = {heading.strip().casefold() for heading in HEADINGS[code].split(";")}
    for row in rows:
        levels = []  # of the listed headings that are open
        for section in row["sections"]:
            levels = [level for level in levels if level < section["level"]]
            levels += [section["level"]] * (section["heading"].casefold().strip(": ") in listed)
            yield row, section, bool(levels)


def shares(code, rows):
    """In percent: the listed sections that --drop-sections removes, and the other sections that it does."""
    counts = Counter((is_listed, section["kind"] != "body") for _, section, is_listed in judged(code, rows))
    return tuple(
        100 * counts[listed, True] / (counts[listed, True] + counts[listed, False]) for listed in (True, False)
    )


def body(row):
    """The text that --drop-sections leaves."""
    text = row["text"]
    for section in reversed(row["sections"]):
        if section["kind"] != "body":
            text = text[: section["offset"]] + text[section["end"] :]
    return text
