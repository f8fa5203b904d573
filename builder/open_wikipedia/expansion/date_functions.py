"""The functions that write dates: `#time`, `#timef` and `#formatdate`."""

import re
from functools import lru_cache

from open_wikipedia.errors import TemplateError
from open_wikipedia.expansion.context import Context
from open_wikipedia.wikis.codes import autonyms
from open_wikipedia.wikis.dates import written_date
from open_wikipedia.wikis.language import Language

STEPS_A_DATE, STEPS_A_CHARACTER = 20, 4
# The orders that `#formatdate` knows, under the names of the preferences where they are one.
ORDERS = {
    "mdy": "{month} {day}, {year}",
    "dmy": "{day} {month} {year}",
    "ymd": "{year} {month} {day}",
    "ISO 8601": "{iso}",
    "ydm": "{year}, {day} {month}",
    "dm": "{day} {month}",
    "md": "{month} {day}",
}
PREFERENCES = ("mdy", "dmy", "ymd", "ISO 8601")
WITHOUT_YEAR = {"mdy": "md", "dmy": "dm"}
ISO_DATE = re.compile(r"(-?[0-9]{4})-(0[1-9]|1[0-2])-([0-9]{2})")


def _names(context: Context, code: str) -> Language:
    return context.site.language_named(code) if code and code in autonyms() else context.site.language


def time(is_local: bool, context: Context, pattern: str, date: str = "", code: str = "", *_: str) -> str:
    context.spend(STEPS_A_DATE + len(pattern) + STEPS_A_CHARACTER * len(date))
    zone = context.site.time_zone if is_local else "UTC"
    return written_date(pattern, date, context.now, _names(context, code), zone)


def time_as_usual(is_local: bool, context: Context, date: str, kind: str = "", code: str = "", *_: str) -> str:
    """`#timef`: the language's own pattern."""
    for name, pattern in _names(context, code).date_patterns.items():
        if context.is_word(f"timef-{name}", kind) if kind else name == "both":
            return time(is_local, context, pattern, date, code)
    raise TemplateError(f"no kind of date: {kind[:100]}")


@lru_cache(maxsize=16)
def _worded_forms(names: Language) -> tuple[dict[str, int], dict[str, re.Pattern[str]]]:
    months = {name.lower(): n for own in (names.months_short, names.months) for n, name in enumerate(own, 1)}
    day, month = "(?P<day>[0-9]{1,2})", f"(?P<month>{'|'.join(map(re.escape, months))})"
    year, comma = "(?P<year>[0-9]{1,4}(?:[ _](?-i:BC))?)", "(?: *+, *+| ++)"
    forms = {"dm": f"{day}[ _]{month}", "md": f"{month}[ _]{day}"}
    for name, form in list(forms.items()):
        forms |= {f"{name}y": form + comma + year, f"y{name}": year + comma + form}
    return months, {name: re.compile(form, re.IGNORECASE) for name, form in forms.items()}


def _read(date: str, names: Language) -> tuple[str, str, int, str, str] | None:
    """The date's order, its year as written, month, day as written, and ISO form. There is no year 0 but in that."""
    if iso := ISO_DATE.fullmatch(date):
        year = int(iso[1])
        return "ISO 8601", str(year) if year > 0 else f"{1 - year} BC", int(iso[2]), str(int(iso[3])), date
    months, forms = _worded_forms(names)
    for order, form in forms.items():
        if (found := form.fullmatch(date)) and (month := months.get(found["month"].lower())):
            written = found.groupdict().get("year", "")
            iso_year = f"-{int(written[:-3]) - 1:04}-" if written.endswith("BC") else written and f"{int(written):04}-"
            return order, written, month, found["day"], f"{iso_year}{month:02}-{int(found['day']):02}"
    return None


def formatdate(context: Context, date: str, preference: str = "", *_: str) -> str:
    names = context.site.language
    if (parts := _read(date, names)) is None:
        return date
    order, year, month, day, iso = parts
    if preference in PREFERENCES:
        order = preference if year else WITHOUT_YEAR.get(preference, order)
    text = ORDERS[order].format(year=year, month=names.months[month - 1], day=day, iso=iso)
    return f'<span class="mw-formatted-date" title="{iso}">{text}</span>'
