"""The forms in which PHP, and so `#time`, takes the parts of a date. At each place the longest match wins."""

import re
from functools import cache

MONTH_NAMES = "january february march april may june july august september october november december".split()
ROMAN_MONTHS = "I II III IV V VI VII VIII IX X XI XII".split()
MONTHS = {
    **{name[:3]: number for number, name in enumerate(MONTH_NAMES, 1)},
    **{name: number for number, name in enumerate(MONTH_NAMES, 1)},
    **{name.lower(): number for number, name in enumerate(ROMAN_MONTHS, 1)},
    "sept": 9,
}
WEEKDAYS = "mon tue wed thu fri sat sun".split()  # numbered from 0
COUNTING = "this first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split()
ORDINALS = {name: number for number, name in enumerate(COUNTING)} | {"next": 1, "last": -1, "previous": -1}
SECONDS = {"sec": 1, "min": 60, "hou": 3600}  # units go by their first three letters
DAYS = {"day": 1, "wee": 7, "for": 14}
NAMED_DAYS = {"yesterday": -1, "today": 0, "midnight": 0, "noon": 0, "tomorrow": 1}
ZONE_MINUTES = {
    name: round(float(hours) * 60)
    for hours, names in {
        "-12": "y", "-11": "x sst", "-10": "w hst", "-9": "v akst", "-8": "u pst akdt", "-7": "t mst pdt",
        "-6": "s cst mdt", "-5": "r est cdt", "-4": "q ast edt", "-3.5": "nst", "-3": "p adt", "-2": "o", "-1": "n",
        "0": "z utc uct gmt wet", "1": "a bst cet met wat west", "2": "b cat cest eet ist mest sast",
        "3": "c eat eest idt msk", "4": "d msd", "5": "e pkt", "6": "f", "7": "g wib", "8": "h awst hkt wita",
        "8.5": "kst", "9": "i jst wit", "9.5": "acst", "10": "k aest chst gst", "10.5": "acdt", "11": "l aedt",
        "12": "m nzst", "13": "nzdt",
    }.items()
    for name in names.split()
}  # fmt: skip


def _longest_first(names: list[str]) -> str:
    return "|".join(sorted(names, key=len, reverse=True))


_SHORT_MONTH = _longest_first([name[:3] for name in MONTH_NAMES] + ["sept"])
_MONTH_WORD = f"{_longest_first(MONTH_NAMES)}|{_SHORT_MONTH}"
_WEEKDAY = "(?:mon|tues|wednes|thurs|fri|satur|sun)days?|tues|wednes|thurs?|" + "|".join(WEEKDAYS)
_UNIT = "weekdays?|(?:second|sec|minute|min|hour|day|week|forth?night|month|year)s?"
PARTS = {
    "year": "(?P<year>[0-9]{1,4})",
    "year2": "(?P<year>[0-9]{2})",
    "year4": "(?P<year>[0-9]{4})",
    "month": "(?P<month>1[0-2]|0?[0-9])",
    "month2": "(?P<month>1[0-2]|0[0-9])",
    "month_name": f"(?P<month>{_MONTH_WORD}|(?-i:{_longest_first(ROMAN_MONTHS)}))",
    "month_short": f"(?P<month>{_SHORT_MONTH})",
    "day": "(?P<day>3[01]|[0-2]?[0-9])(?-i:st|nd|rd|th)?",
    "day2": "(?P<day>3[01]|[0-2][0-9])",
    "hour": "(?P<hour>2[0-4]|[01]?[0-9])",
    "hour2": "(?P<hour>2[0-4]|[01][0-9])",
    "hour12": "(?P<hour>1[0-2]|0?[1-9])",
    "minute": "(?P<minute>[0-5]?[0-9])",
    "minute2": "(?P<minute>[0-5][0-9])",
    "second": "(?P<second>60|[0-5]?[0-9])",
    "second2": "(?P<second>60|[0-5][0-9])",
    "half": r"[ \t]*(?P<half>[ap])\.?m\.?(?:[ \t]|\Z)",
    "offset": "(?-i:GMT)?(?P<offset>[-+](?:(?:2[0-4]|[01][0-9])(?::[0-5][0-9]:|[0-5][0-9])[0-5][0-9]"
    "|(?:2[0-4]|[01]?[0-9])(?::?[0-5]?[0-9])?))",
    "gap": r"[ .\t-]*",
    "comma": r"(?-i:[,.stndrh\t ]+)",
    "ordinal": f"(?P<count>{_longest_first(list(ORDINALS))})[ \t]+",
    "weekday": f"(?P<weekday>{_WEEKDAY})",
    "unit": f"(?:(?P<unit>{_UNIT})|(?P<weekday>{_WEEKDAY}))",
}
# Each form's kind, and its pattern with <parts>. Of two matches of one length, the earlier form wins.
FORMS = [
    ("named_day", f"(?P<name>{'|'.join(NAMED_DAYS)})"),
    ("nothing", r"now|[ .,\t\n]"),
    ("timestamp", r"@(?P<seconds>-?[0-9]+)(?:\.[0-9]{0,6})?"),
    ("end_of_month", "(?P<end>first|last) day of"),
    ("weekday_of_month", r"<ordinal><weekday>[ \t]+of"),
    ("fields", "<hour12>(?:[:.]<minute2>)?<half>"),
    ("fields", "<hour12>[:.]<minute>[:.]<second2>(?:[:.][0-9]+)?<half>"),
    ("fields", "t<hour>"),
    ("fields", r"t?<hour>[:.]<minute>(?:[:.]<second>(?:\.[0-9]+)?)?"),
    ("time_or_year", "t?<hour2><minute2>"),
    ("fields", "t?<hour2><minute2><second2>"),
    ("fields", "<month>/<day>(?:/<year>)?"),
    ("fields", "(?P<year>[-+]?[0-9]{4}|[-+][0-9]{5,18})-<month2>-<day2>"),
    ("fields", "<year4>/<month2>/<day2>/"),
    ("fields", "<year4>/<month>/<day>"),
    ("fields", "<year4>-<month>"),
    ("fields", "<year>-<month>-<day>"),
    ("fields", "<day><gap><month_name>[ .-]*<year>"),
    ("fields", r"<day>[.\t-]<month>[.-]<year4>"),
    ("fields", r"<day>[.\t]<month>\.<year2>"),
    ("fields", "<month_name><gap><year4>"),
    ("fields", "<year4><gap><month_name>"),
    ("fields", "<month_name><gap><day><comma><year>"),
    ("fields", r"<month_name><gap><day>(?:<comma>|\Z)"),
    ("fields", "<day><gap><month_name>"),
    ("fields", "<year4><month2><day2>"),
    ("fields", "<year4><month2><day2>t<hour>:?<minute2>:?<second2>"),
    ("fields", r"<year4>-<month>-<day>(?-i:T)<hour>:<minute>:<second>(?:\.[0-9]+)?"),
    ("fields", "<year4>:<month2>:<day2> <hour2>:<minute2>:<second2>"),
    ("day_of_year", "<year4>[.-]?(?P<days>(?!000)[0-2][0-9][0-9]|3[0-5][0-9]|36[0-6])"),
    ("week_of_year", "<year4>-?(?-i:W)(?P<week>0[1-9]|[1-4][0-9]|5[0-3])(?:-?(?P<days>[0-7]))?"),
    ("fields", "<month_short>-<day2>-<year>"),
    ("fields", "<year>-<month_short>-<day2>"),
    ("fields", r"<day>/<month_short>/<year4>:<hour2>:<minute2>:<second2>[ \t]+<offset>"),
    ("year", "<year4>"),
    ("ago", "ago"),
    ("weekday", "<weekday>"),
    ("shift", "<ordinal><unit>"),
    ("fields", f"(?P<month>{_MONTH_WORD})"),
    ("fields", "<offset>"),
    ("zone", r"(?-i:[A-Z][a-z][A-Za-z_-]+(?:/[A-Za-z_-]+)+)|\(?[a-z]{1,6}\)?"),
    ("fields", "<month_name><gap><day><comma><hour12>[:.]<minute2>(?:[:.]<second2>)?<half>"),
    ("fields", "<month_name><gap><day><comma>t?<hour>[:.]<minute>(?:[:.]<second>)?"),
    ("shift", r"(?P<signs>[-+]*)[ \t]*(?P<count>[0-9]{1,13})[ \t]*<unit>"),
]
PART = re.compile(r"(?<!P)<(\w+)>")


@cache
def forms() -> list[tuple[str, re.Pattern[str]]]:
    flags = re.IGNORECASE | re.ASCII
    return [(kind, re.compile(PART.sub(lambda part: PARTS[part[1]], form), flags)) for kind, form in FORMS]
