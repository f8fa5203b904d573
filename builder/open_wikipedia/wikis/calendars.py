"""The calendars beside the Gregorian, and numerals made of letters."""

from datetime import date
from functools import lru_cache
from typing import NamedTuple

IRANIAN_MONTH_LENGTHS = [31] * 6 + [30] * 5 + [29]  # MediaWiki gives the last month 29 days in a leap year too
HIJRI_EPOCH = date(622, 7, 19)
LAST_JULIAN_DAY = date(1582, 10, 14)
JAPANESE_ERAS = [  # the first day, the first year, the name; Japan took the Gregorian calendar in Meiji 6
    (date(2019, 5, 1), 2019, "令和"),
    (date(1989, 1, 8), 1989, "平成"),
    (date(1926, 12, 25), 1926, "昭和"),
    (date(1912, 7, 30), 1912, "大正"),
    (date(1873, 1, 1), 1868, "明治"),
]
ROMAN = dict(
    zip((1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1), "M CM D CD C XC L XL X IX V IV I".split(), strict=True)
)
HEBREW = dict(zip((400, 300, 200, *range(100, 9, -10), *range(9, 0, -1)), "תשרקצפעסנמלכיטחזוהדגבא", strict=True))
FINAL_FORMS = str.maketrans("כמנפצ", "ךםןףץ")


class Day(NamedTuple):
    year: int
    month: int
    day: int
    month_key: str  # of the message with the month's name
    month_length: int = 0


@lru_cache(maxsize=64)
def iranian(day: date) -> Day:
    from persiantools.jdatetime import JalaliDate

    found = JalaliDate(day)
    length = IRANIAN_MONTH_LENGTHS[found.month - 1]
    return Day(found.year, found.month, found.day, f"iranian-calendar-m{found.month}", length)


@lru_cache(maxsize=64)
def hebrew(day: date) -> Day:
    """MediaWiki counts the months from Tishrei, and the two Adars of a leap year as 13 and 14."""
    from pyluach import dates, hebrewcal

    found = dates.HebrewDate.from_pydate(day)
    month = (found.month + 5) % 12 + 1
    key = str(month)
    if found.month >= 12 and hebrewcal.Year(found.year).leap:
        month, key = found.month + 1, "6a" if found.month == 12 else "6b"
    return Day(found.year, month, found.day, f"hebrew-calendar-m{key}", len(hebrewcal.Month(found.year, found.month)))


def hijri(day: date) -> Day:
    """The tabular calendar: 30 years have 10,631 days. MediaWiki takes a day before the reform for a Julian one."""
    days = (day - HIJRI_EPOCH).days
    if day <= LAST_JULIAN_DAY:
        centuries = (day.year - (day.month < 3)) // 100
        days += centuries - centuries // 4 - 2
    year = (30 * days + 10646) // 10631
    days -= (10631 * year - 10617) // 30
    month = min(2 * days // 59, 11)
    return Day(year, month + 1, days - (59 * month + 1) // 2 + 1, f"hijri-calendar-m{month + 1}")


def thai_year(year: int, month: int) -> int:
    """From 1912 to 1940 the year began in April."""
    return year + 543 - (1912 <= year <= 1940 and month < 4)


def japanese_year(year: int, day: date) -> str:
    for first_day, first_year, era in JAPANESE_ERAS:
        if day >= first_day:
            return era + (str(year - first_year + 1) if year > first_year else "元")
    return f"西暦{year}"


def _letters(number: int, values: dict[int, str]) -> str:
    numeral = ""
    for value, letters in values.items():
        count, number = divmod(number, value)
        numeral += letters * count
    return numeral


def roman_numeral(number: int) -> str:
    return _letters(number, ROMAN) if 0 < number <= 10_000 else str(number)


def hebrew_numeral(number: int) -> str:
    if not 0 < number < 10_000:
        return str(number)
    thousands, rest = (_letters(part, HEBREW) for part in divmod(number, 1000))
    if not rest:
        return f"{thousands}' {'אלף' if number == 1000 else 'אלפים'}"
    rest = rest.replace("יה", "טו").replace("יו", "טז")  # 15 and 16 would spell a name of God
    last = rest[-1].translate(FINAL_FORMS) if thousands or len(rest) > 1 else rest
    return (thousands and f"{thousands}'") + (f'{rest[:-1]}"{last}' if len(rest) > 1 else f"{last}'")
