"""Character references. MediaWiki, unlike a browser, needs the semicolon and leaves invalid ones as typed."""

import re
from html.entities import html5

ENTITY = re.compile(r"&(?:([A-Za-z][A-Za-z0-9]*+;|רלמ;|رلم;)|#0*+([0-9]{1,7}+);|#[xX]0*+([0-9A-Fa-f]{1,6}+);)")


def _character(entity: re.Match[str]) -> str:
    if entity[1]:
        return html5.get(entity[1] if entity[1].isascii() else "rlm;", entity[0])
    point = int(entity[2]) if entity[2] else int(entity[3], 16)
    valid = point in (9, 10) or 0x20 <= point < 0x7F or 0xA0 <= point < 0xD800 or 0xE000 <= point <= 0x10FFFF
    return chr(point) if valid and point not in (0xFFFE, 0xFFFF) else entity[0]


def decode_entities(text: str) -> str:
    return ENTITY.sub(_character, text) if "&" in text else text
