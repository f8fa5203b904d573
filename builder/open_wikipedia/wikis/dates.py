"""The dates of `#time`: read as PHP reads the usual forms, and written with MediaWiki's format codes."""

import calendar
import re
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from open_wikipedia.errors import TemplateError
from open_wikipedia.wikis.language import Language, language

MONTHS = {
    name.lower(): number
    for names in (language("en").months, language("en").months_short)
    for number, name in enumerate(names, 1)
} | {"sept": 9}
_MONTH = rf"(?P<month>{'|'.join(sorted(MONTHS, key=len, reverse=True))})\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?(?![\d:])"
DATE_FORMS = [
    re.compile(form)
    for form in (
        r"\+?(?P<year>\d{4}|\d{1,3}(?=-))[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)(?!\d)",
        r"(?P<day>\d\d?)[-.](?P<month>\d\d?)[-.](?P<year>\d{4})",
        r"(?P<month>\d\d?)/(?P<day>\d\d?)(?:/(?P<year>\d{4}|\d\d))?(?![\d/])",
        r"(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)(?:t?(?P<clock>\d{6}))?(?!\d)",
        r"(?P<year>\d{4})-(?P<month>\d\d?)(?!\d)",
        rf"(?P<year>\d{{4}})[ .-]*{_MONTH}(?:[ .-]*{_DAY})?",
        rf"{_DAY}[ .-]*{_MONTH}(?:[ ,.-]*(?P<year>\d{{1,4}})(?![\d:]))?",
        rf"{_MONTH}[ .-]*{_DAY}(?:[ ,.]+(?P<year>\d{{1,4}})(?![\d:]))?",
        rf"{_MONTH}(?:[ .-]*(?P<year>\d{{4}}))?",
        r"(?P<year>\d{4})(?![\d:])",
    )
]
CLOCK = re.compile(r"t?(?<!\d)(\d\d?):(\d\d?)(?::(\d\d?)(?:\.\d+)?)? ?([ap]m)?(?: ?([-+]\d\d):?(\d\d)\b)?")
SHIFT = re.compile(r"([-+]*) *(\d+|next|last) *(sec|second|min|minute|hour|day|week|fortnight|month|year)s?\b( ago)?")
NAMED_DAYS = {"today": 0, "midnight": 0, "tomorrow": 1, "yesterday": -1}
NAMED_DAY = re.compile("|".join(NAMED_DAYS))
IGNORED = re.compile(r"\(?\b(?:now|utc|gmt|z|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b\)?|(?<=\d)z\b")
SECONDS = {"sec": 1, "min": 60, "hou": 3600, "day": 86400, "wee": 7 * 86400, "for": 14 * 86400}
FORMAT_CODE = re.compile(r'x[a-zA-Z]|\\.|"[^"]*"|.', re.DOTALL)
ROMAN = dict(
    zip((1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1), "M CM D CD C XC L XL X IX V IV I".split(), strict=True)
)


def parse_date(text: str, now: Callable[[], datetime]) -> datetime:
    """What `text` leaves open comes from `now`."""
    try:
        if len(text) > 200:
            raise ValueError("too long")
        if text.startswith("@"):
            return datetime.fromtimestamp(int(text[1:]), UTC)
        return _parse(IGNORED.sub(" ", text.lower()), now)
    except (ValueError, OverflowError, OSError) as error:
        raise TemplateError(text) from error


def _parse(text: str, now: Callable[[], datetime]) -> datetime:
    shifts, clock, named_day = SHIFT.findall(text), CLOCK.search(text), NAMED_DAY.search(text)
    rest = NAMED_DAY.sub(" ", CLOCK.sub(" ", SHIFT.sub(" ", text))).strip(" ,\n")
    if rest:
        form = next((match for pattern in DATE_FORMS if (match := pattern.fullmatch(rest))), None)
        if form is None:
            raise ValueError("unknown form")
        year, month, day, seconds = _calendar_day(form.groupdict(), now)
    else:
        moment = now()
        year, month, day = moment.year, moment.month, moment.day
        seconds = 0 if named_day else moment.hour * 3600 + moment.minute * 60 + moment.second
    if clock:
        hour, minute, second, half, zone_hours, zone_minutes = clock.groups("")
        if int(hour) > 24 or int(minute) > 59:
            raise ValueError("no such time")
        hours = int(hour) % 12 + 12 * (half == "pm") if half else int(hour)
        zone = int(zone_hours) * 60 + int(zone_hours[0] + zone_minutes) if zone_hours else 0
        seconds = hours * 3600 + (int(minute) - zone) * 60 + int(second or 0)
    day += NAMED_DAYS[named_day[0]] if named_day else 0
    for signs, count, unit, ago in shifts:
        amount = {"next": 1, "last": -1}.get(count) or int(count)
        amount *= (-1) ** (signs.count("-") + bool(ago))
        month += amount * {"month": 1, "year": 12}.get(unit, 0)
        seconds += amount * SECONDS.get(unit[:3], 0)
    # A day past the month's end runs on into the next month, as in PHP.
    first = datetime(year + (month - 1) // 12, (month - 1) % 12 + 1, 1, tzinfo=UTC)
    return first + timedelta(days=day - 1, seconds=seconds)


def _calendar_day(fields: dict[str, str | None], now: Callable[[], datetime]) -> tuple[int, int, int, int]:
    written_year, written_month, written_day = (fields.get(name) for name in ("year", "month", "day"))
    year = int(written_year) if written_year else now().year
    if written_year and len(written_year) < 4 and year < 100:
        year += 2000 if year < 70 else 1900
    month = (MONTHS.get(written_month) or int(written_month)) if written_month else now().month
    day = int(written_day) if written_day else 1 if written_year and written_month else now().day
    if month > 12 or day > 31:
        raise ValueError("no such day")
    clock = fields.get("clock") or "000000"
    return year, month, day, int(clock[:2]) * 3600 + int(clock[2:4]) * 60 + int(clock[4:])


NUMBERS: dict[str, Callable[[datetime], int | str]] = {
    "Y": lambda t: f"{t.year:04}",
    "y": lambda t: f"{t.year % 100:02}",
    "L": lambda t: int(calendar.isleap(t.year)),
    "o": lambda t: t.isocalendar().year,
    "n": lambda t: t.month,
    "m": lambda t: f"{t.month:02}",
    "t": lambda t: calendar.monthrange(t.year, t.month)[1],
    "j": lambda t: t.day,
    "d": lambda t: f"{t.day:02}",
    "z": lambda t: t.timetuple().tm_yday - 1,
    "W": lambda t: f"{t.isocalendar().week:02}",
    "N": lambda t: t.isoweekday(),
    "w": lambda t: t.isoweekday() % 7,
    "g": lambda t: t.hour % 12 or 12,
    "h": lambda t: f"{t.hour % 12 or 12:02}",
    "G": lambda t: t.hour,
    "H": lambda t: f"{t.hour:02}",
    "i": lambda t: f"{t.minute:02}",
    "s": lambda t: f"{t.second:02}",
    "U": lambda t: int(t.timestamp()),
    "I": lambda _: 0,
    "Z": lambda _: 0,
}
WORDS: dict[str, Callable[[datetime, Language], str]] = {
    "F": lambda t, names: names.months[t.month - 1],
    "M": lambda t, names: names.months_short[t.month - 1],
    "xg": lambda t, names: names.months_genitive[t.month - 1],
    "l": lambda t, names: names.weekdays[t.isoweekday() % 7],
    "D": lambda t, names: names.weekdays_short[t.isoweekday() % 7],
    "a": lambda t, _: "am" if t.hour < 12 else "pm",
    "A": lambda t, _: "AM" if t.hour < 12 else "PM",
    "c": lambda t, _: t.isoformat(),
    "r": lambda t, _: format_date("D, d M Y H:i:s O", t, language("en")),
}
FIXED = {"e": "UTC", "T": "UTC", "O": "+0000", "P": "+00:00", "xx": "x"}
YEAR_OFFSETS = {"xk": 543, "xo": -1911}  # the Thai solar and Minguo calendars
OTHER_CALENDARS = ("xi", "xj", "xm", "xt", "xh")


def format_date(pattern: str, moment: datetime, names: Language) -> str:
    pieces = []
    always_raw, prefix = False, ""
    for code in FORMAT_CODE.findall(pattern):
        if code in OTHER_CALENDARS:
            raise TemplateError(f"calendar {code}")
        if code == "xN":
            always_raw = not always_raw
        elif code in ("xn", "xr", *YEAR_OFFSETS):
            prefix = code
        elif code in NUMBERS:
            number = str(moment.year + YEAR_OFFSETS[prefix] if prefix in YEAR_OFFSETS else NUMBERS[code](moment))
            raw = always_raw or prefix == "xn"
            pieces.append(
                _roman(int(number)) if prefix == "xr" else number if raw else names.numbers.local_digits(number)
            )
            prefix = ""
        elif code in WORDS:
            pieces.append(WORDS[code](moment, names))
        else:
            pieces.append(FIXED.get(code) or (code[1:-1] if code[0] == '"' and len(code) > 1 else code[-1]))
    return "".join(pieces)


def _roman(number: int) -> str:
    if not 0 < number <= 10_000:
        return str(number)
    numeral = ""
    for value, letters in ROMAN.items():
        count, number = divmod(number, value)
        numeral += letters * count
    return numeral
