"""What the passes leave in the text for later passes: control characters, which no page can contain."""

import re

SHOWN = "\x01"  # something that the page has but that is no text: a footnote mark, an icon, a hidden element
GAP = "\x02"  # a template that was dropped; the punctuation around it is tidied
BREAK = "\x03"  # the end of a block
LINE = "\x04"  # a line break inside a block
POEM, POEM_END = "\x05", "\x06"
KIND = "\x07"  # encloses the kind of the block that starts here
NO_VALUE = "\x08"  # a value that only Wikidata has; its sentence is left out
SEAM = "\x13"  # where markup stood, so that what was on either side of it is not read as one
SUPERSCRIPT, SUBSCRIPT, INDEX_END = "\x14", "\x15", "\x16"
EXPONENT = "\x17"  # starts a superscript in italics, which is a variable and no word's ending
# Marks, which only a parse with some Detail leaves.
ITALIC, BOLD, CODE = "\x0e", "\x0f", "\x10"  # each turns its style on or off
LINK = "\x12"  # starts a link. Until the blocks are made, two of them enclose its target
LINK_END = "\x11"  # ends its label
MARKS = ITALIC + BOLD + CODE + LINK + LINK_END
HELD = "\x7f"
REFERENCES = f"{BREAK}{KIND}@references{KIND}{BREAK}"  # where a list of footnotes stood

INDEX_MARKERS = SUPERSCRIPT + SUBSCRIPT + EXPONENT + INDEX_END
RESERVED = (SHOWN, GAP, BREAK, LINE, POEM, POEM_END, NO_VALUE, KIND, SEAM, *INDEX_MARKERS, *MARKS, HELD)
# Lua modules recognise MediaWiki's strip markers by this shape.
HELD_TEXT = re.compile("\x7fUNIQ--([a-z]+)-((?:[0-9a-f]{2})*+)-QINU\x7f")
WHITE_SPACE = re.compile(r"[ \t\n]+")


def hold(kind: str, text: str) -> str:
    """Hide `text` from every pass. The marker carries the text itself, so it means the same on any page."""
    return f"\x7fUNIQ--{kind}-{text.encode('utf-8', 'replace').hex()}-QINU\x7f"


def held_text(marker: re.Match[str]) -> str:
    return bytes.fromhex(marker[2]).decode("utf-8", "replace")


def release(text: str) -> str:
    """Put the held text back, on one line unless it is a block of code."""
    return HELD_TEXT.sub(_released, text).replace(HELD, "")


def _released(marker: re.Match[str]) -> str:
    text = without_reserved(held_text(marker))
    return text if marker[1] == "pre" else WHITE_SPACE.sub(" ", text)


def start_block(kind: str) -> str:
    return f"{BREAK}{KIND}{kind}{KIND}"


def follows(rare: str, before: str, text: str) -> bool:
    """Whether the character `rare` stands after one of `before`. One character is found much faster than a pattern."""
    at = 0
    while (at := text.find(rare, at + 1)) > 0:
        if text[at - 1] in before:
            return True
    return False


def without(characters: str | tuple[str, ...], text: str) -> str:
    for character in characters:
        if character in text:
            text = text.replace(character, "")
    return text


def without_reserved(text: str) -> str:
    return without(RESERVED, text)
