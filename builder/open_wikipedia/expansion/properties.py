"""The functions that show nothing, and say something of the page: its description and its place on the globe."""

import re

from open_wikipedia.expansion.context import Context
from open_wikipedia.markup.entities import decode_entities
from open_wikipedia.markup.html_tags import ANY_TAG
from open_wikipedia.markup.markers import release, without_reserved

NUMBER = re.compile(r"[-+]?(?:[0-9]{1,3}(?:\.[0-9]*)?|\.[0-9]+)")
SIGNS = {"N": 1, "E": 1, "S": -1, "W": -1}
OTHER_GLOBE = re.compile(r"globe[:=]\s*(?!earth)\w", re.IGNORECASE)


def set_description(context: Context, arguments: list[str]) -> str:
    description = " ".join(without_reserved(release(decode_entities(ANY_TAG.sub("", arguments[0])))).split())
    context.notes.descriptions.append((description, "noreplace" in arguments[1:]))
    return ""


def _degrees(fields: list[str]) -> float | None:
    """From degrees, perhaps minutes and seconds, and perhaps a point of the compass."""
    sign = SIGNS.get(fields[-1].upper())
    numbers = [field or "0" for field in (fields[:-1] if sign else fields)]
    if not 0 < len(numbers) <= 3 or not all(map(NUMBER.fullmatch, numbers)):
        return None
    size = sum(abs(float(number)) / 60**place for place, number in enumerate(numbers))
    return size * (sign or 1) * (-1 if numbers[0].startswith("-") else 1)


def set_coordinates(context: Context, arguments: list[str]) -> str:
    """Only the primary coordinates are the page's own."""
    fields = [field for field in arguments if field != "primary" and ":" not in field and "=" not in field]
    while fields and not fields[-1]:
        fields.pop()
    half = len(fields) // 2
    if "primary" in arguments and half and len(fields) == 2 * half and not OTHER_GLOBE.search(" ".join(arguments)):
        latitude, longitude = _degrees(fields[:half]), _degrees(fields[half:])
        if latitude is not None and longitude is not None and abs(latitude) <= 90 and abs(longitude) <= 360:
            context.notes.coordinates.append((latitude, longitude))
    return ""
