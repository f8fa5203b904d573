"""Dates written with the format codes of `#time`."""

import calendar
import re
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple
from zoneinfo import ZoneInfo

from open_wikipedia.errors import TemplateError
from open_wikipedia.wikis.calendars import (
    IRANIAN_MONTH_LENGTHS,
    hebrew,
    hebrew_numeral,
    hijri,
    iranian,
    japanese_year,
    roman_numeral,
    thai_year,
)
from open_wikipedia.wikis.date_reading import read_date
from open_wikipedia.wikis.days import CYCLE_DAYS, CYCLE_YEARS, DAY, EPOCH, day_number
from open_wikipedia.wikis.language import Language, language
from open_wikipedia.wikis.numbers import leading_integer

LONGEST_PATTERN = 6000  # what MediaWiki allows all patterns of a page together
LONGEST_REMEMBERED = 100
FORMAT_CODE = re.compile(r'x[ijkmot].|x.|\\.|"[^"]*+"|.', re.DOTALL)
EARLY = day_number(2, 1, 1) * DAY


class Moment(NamedTuple):
    time: datetime  # which has no year 0: an early moment is moved on by a whole cycle of the calendar
    year: int
    seconds: int  # since 1970


def _offset(moment: Moment) -> int:
    return int((moment.time.utcoffset() or timedelta()).total_seconds())


NUMBERS: dict[str, Callable[[Moment], int | str]] = {
    "Y": lambda m: f"{m.year:04}",
    "y": lambda m: f"{m.year % 100:02}",
    "L": lambda m: int(calendar.isleap(m.year)),
    "o": lambda m: m.time.isocalendar().year - m.time.year + m.year,
    "n": lambda m: m.time.month,
    "m": lambda m: f"{m.time.month:02}",
    "t": lambda m: calendar.monthrange(m.time.year, m.time.month)[1],
    "j": lambda m: m.time.day,
    "d": lambda m: f"{m.time.day:02}",
    "z": lambda m: m.time.timetuple().tm_yday - 1,
    "W": lambda m: f"{m.time.isocalendar().week:02}",
    "N": lambda m: m.time.isoweekday(),
    "w": lambda m: m.time.isoweekday() % 7,
    "g": lambda m: m.time.hour % 12 or 12,
    "h": lambda m: f"{m.time.hour % 12 or 12:02}",
    "G": lambda m: m.time.hour,
    "H": lambda m: f"{m.time.hour:02}",
    "i": lambda m: f"{m.time.minute:02}",
    "s": lambda m: f"{m.time.second:02}",
    "U": lambda m: m.seconds,
    "I": lambda m: int(bool(m.time.dst())),
    "Z": _offset,
    "xij": lambda m: iranian(m.time.date()).day,
    "xin": lambda m: iranian(m.time.date()).month,
    "xiY": lambda m: iranian(m.time.date()).year,
    "xiy": lambda m: str(iranian(m.time.date()).year)[-2:],
    "xit": lambda m: iranian(m.time.date()).month_length,
    "xiz": lambda m: (day := iranian(m.time.date())).day - 1 + sum(IRANIAN_MONTH_LENGTHS[: day.month - 1]),
    "xmj": lambda m: hijri(m.time.date()).day,
    "xmn": lambda m: hijri(m.time.date()).month,
    "xmY": lambda m: hijri(m.time.date()).year,
    "xjj": lambda m: hebrew(m.time.date()).day,
    "xjn": lambda m: hebrew(m.time.date()).month,
    "xjY": lambda m: hebrew(m.time.date()).year - m.time.year + m.year,
    "xjt": lambda m: hebrew(m.time.date()).month_length,
    "xkY": lambda m: thai_year(m.year, m.time.month),
    "xoY": lambda m: m.year - 1911,
    "xtY": lambda m: japanese_year(m.year, m.time.date()),
}
WORDS: dict[str, Callable[[Moment, Language], str]] = {
    "F": lambda m, names: names.months[m.time.month - 1],
    "M": lambda m, names: names.months_short[m.time.month - 1],
    "xg": lambda m, names: names.months_genitive[m.time.month - 1],
    "l": lambda m, names: names.weekdays[m.time.isoweekday() % 7],
    "D": lambda m, names: names.weekdays_short[m.time.isoweekday() % 7],
    "a": lambda m, _: "am" if m.time.hour < 12 else "pm",
    "A": lambda m, _: "AM" if m.time.hour < 12 else "PM",
    "c": lambda m, _: _written(r"Y-m-d\TH:i:sP", m, language("en")),
    "r": lambda m, _: _written("D, d M Y H:i:s O", m, language("en")),
    "e": lambda m, _: str(m.time.tzinfo),
    "T": lambda m, _: m.time.tzname() or "",
    "O": lambda m, _: f"{m.time:%z}"[:5],
    "P": lambda m, _: "{0[0]}{0[1]}{0[2]}:{0[3]}{0[4]}".format(f"{m.time:%z}"),
    "xiF": lambda m, names: names.phrases[iranian(m.time.date()).month_key],
    "xmF": lambda m, names: names.phrases[hijri(m.time.date()).month_key],
    "xjF": lambda m, names: names.phrases[hebrew(m.time.date()).month_key],
    "xjx": lambda m, names: names.phrases[hebrew(m.time.date()).month_key + "-gen"],
}
# How the next number is written, in their order of precedence.
STYLES: dict[str, Callable[[str], str]] = {
    "xn": str,
    "xr": lambda number: roman_numeral(leading_integer(number)),
    "xh": lambda number: hebrew_numeral(leading_integer(number)),
}


def _codes(pattern: str) -> list[tuple[str, str]]:
    """Each code with its style, or else no code and the text to copy."""
    codes = []
    always_raw, waiting = False, set()
    for code in FORMAT_CODE.findall(pattern):
        if code == "xN":
            always_raw = not always_raw
        elif code in STYLES:
            waiting.add(code)
        elif code in NUMBERS:
            style = "xn" if always_raw else next((style for style in STYLES if style in waiting), "")
            waiting.discard(style)
            codes.append((code, style))
        elif code in WORDS:
            codes.append((code, ""))
        else:
            codes.append(("", code[1:-1] if code[0] == '"' and len(code) > 1 else code[-1]))
    return codes


_remembered_codes = lru_cache(maxsize=512)(_codes)


def _written(pattern: str, moment: Moment, names: Language) -> str:
    pieces = []
    for code, detail in (_remembered_codes if len(pattern) <= LONGEST_REMEMBERED else _codes)(pattern):
        if code in NUMBERS:
            number = str(NUMBERS[code](moment))
            is_local = not detail and number.isdecimal()
            pieces.append(names.numbers.local_digits(number) if is_local else STYLES[detail or "xn"](number))
        else:
            pieces.append(WORDS[code](moment, names) if code else detail)
    return "".join(pieces)


def _written_at(pattern: str, seconds: int, names: Language, zone: str) -> str:
    cycles = seconds < EARLY
    time = EPOCH + timedelta(days=cycles * CYCLE_DAYS, seconds=seconds)
    time = time.astimezone(UTC if zone == "UTC" else ZoneInfo(zone))
    if (year := time.year - cycles * CYCLE_YEARS) < 0:
        raise ValueError("MediaWiki's years start at 0")
    return _written(pattern, Moment(time, year, seconds), names)


_remembered = lru_cache(maxsize=4096)(_written_at)


def written_date(pattern: str, date: str, now: Callable[[], datetime], names: Language, zone: str = "UTC") -> str:
    """`date` in the time zone `zone`. `now` is asked only for what `date` leaves open: everything, if it is empty."""
    try:
        if len(pattern) > LONGEST_PATTERN:
            raise ValueError("the pattern is too long")
        write = _remembered if len(pattern) <= LONGEST_REMEMBERED else _written_at
        return write(pattern, read_date(date, now) if date else int(now().timestamp()), names, zone)
    except (ValueError, OverflowError) as error:
        raise TemplateError(date[:100]) from error
