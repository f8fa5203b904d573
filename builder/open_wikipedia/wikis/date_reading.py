"""A date as PHP reads it: `5 March 1850`, `2001-05-01T10:20+02:00`, `last day of next month`."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo

from open_wikipedia.wikis.date_forms import DAYS, MONTHS, NAMED_DAYS, ORDINALS, SECONDS, WEEKDAYS, ZONE_MINUTES, forms
from open_wikipedia.wikis.days import DAY, EPOCH, after_workdays, civil_date, day_number, weekday_of

LONGEST_DATE = 200
ONLY_A_YEAR = re.compile(r"[0-9]{4}")


def _minutes(offset: str) -> int:
    """Of `2`, `5:30`, `530` or `053000`."""
    width = 2 - len(offset) % 2
    hours, minutes = offset.split(":")[:2] if ":" in offset else (offset[:width], offset[width : width + 2])
    return int(hours) * 60 + int(minutes or 0)


@dataclass
class Reading:
    """What a text says. Each `take_` method takes in a form of that kind."""

    year: int | None = None
    month: int | None = None
    day: int | None = None
    clock: int | None = None  # seconds since midnight
    zone: tzinfo | None = None
    has_date: bool = False
    times: int = 0
    months_on: int = 0
    days_on: int = 0
    workdays_on: int | None = None
    seconds_on: int = 0
    weekday: int | None = None
    weekday_from: int = 0  # 1 if the weekday must come after the day, not on it
    in_same_week: bool = False
    day_of_month: str = ""  # "first", "last", or "weekday" for the first or last such weekday

    def take_fields(self, found: dict[str, str]) -> None:
        if month := found.get("month"):
            self._take_date(found.get("year"), MONTHS.get(month) or int(month), found.get("day"))
        if hour := found.get("hour"):
            hours = int(hour) % 12 + 12 * (found["half"] == "p") if found.get("half") else int(hour)
            self._take_time(hours * 3600 + int(found.get("minute") or 0) * 60 + int(found.get("second") or 0))
        if offset := found.get("offset"):
            self._take_offset(_minutes(offset[1:]) * (-1 if offset[0] == "-" else 1))

    def _take_date(self, year: str | None, month: int, day: str | None) -> None:
        if self.has_date:
            raise ValueError("two dates")
        self.has_date, self.month = True, month
        if year:
            century = 0 if len(year) > 3 or int(year) > 99 else 2000 if int(year) < 70 else 1900
            self.year, self.day = century + int(year), 1
        if day:
            self.day = int(day)

    def _take_time(self, seconds: int) -> None:
        if self.times:
            raise ValueError("two times")
        self.times, self.clock = 1, seconds

    def _take_offset(self, minutes: int) -> None:
        self.zone = self.zone or timezone(timedelta(minutes=minutes))

    def take_zone(self, found: dict[str, str]) -> None:
        name = found["text"].strip("()")
        if "/" in name:
            self.zone = self.zone or ZoneInfo(name)
        elif not self.zone:  # PHP only warns of a second zone, whatever its name
            self._take_offset(ZONE_MINUTES[name.lower()])

    def take_time_or_year(self, found: dict[str, str]) -> None:
        if self.times == 1:
            self.times, self.year = 2, int(found["hour"] + found["minute"])
        else:
            self.take_fields(found)

    def take_year(self, found: dict[str, str]) -> None:
        self.year = int(found["year"])

    def take_day_of_year(self, found: dict[str, str]) -> None:
        self._take_date(found["year"], 1, found["days"])

    def take_week_of_year(self, found: dict[str, str]) -> None:
        self._take_date(found["year"], 1, "1")
        # The fourth of January always lies in the first week.
        first_monday = 3 - weekday_of(day_number(int(found["year"]), 1, 4))
        self.days_on = first_monday + (int(found["week"]) - 1) * 7 + int(found.get("days") or 1) - 1

    def take_timestamp(self, found: dict[str, str]) -> None:
        self.year, self.month, self.day, self.clock, self.times, self.has_date = 1970, 1, 1, 0, 0, False
        self.seconds_on += int(found["seconds"])
        self._take_offset(0)

    def take_named_day(self, found: dict[str, str]) -> None:
        self.times, self.clock = (1, DAY // 2) if found["name"] == "noon" else (0, 0)
        self.days_on = NAMED_DAYS[found["name"]] or self.days_on

    def take_end_of_month(self, found: dict[str, str]) -> None:
        self.day_of_month = found["end"]

    def take_weekday(self, found: dict[str, str]) -> None:
        self.weekday, self.weekday_from = WEEKDAYS.index(found["weekday"][:3]), 0
        self.times, self.clock = 0, 0

    def take_weekday_of_month(self, found: dict[str, str]) -> None:
        count = ORDINALS[found["count"]]
        self.take_weekday(found)
        self.day_of_month = "weekday"
        self.months_on += count < 0
        self.days_on += 7 * (count - (count > 0))

    def take_shift(self, found: dict[str, str]) -> None:
        word, unit = found["count"], found.get("unit", "")
        count = ORDINALS[word] if word in ORDINALS else int(word) * (-1) ** found.get("signs", "").count("-")
        if not unit:
            time = self.times, self.clock
            self.take_weekday(found)
            self.times, self.clock = (0, 0) if word in ORDINALS else time
            self.weekday_from = word in ORDINALS and count > 0
            self.days_on += 7 * (count - (count > 0))
        elif unit.startswith("weekday"):
            self.workdays_on = count
        else:
            if unit == "week" and word in ("this", "next", "last", "previous"):
                self.in_same_week, self.weekday = True, self.weekday or 0
            self.months_on += count * {"mon": 1, "yea": 12}.get(unit[:3], 0)
            self.days_on += count * DAYS.get(unit[:3], 0)
            self.seconds_on += count * SECONDS.get(unit[:3], 0)

    def take_ago(self, _: dict[str, str]) -> None:
        self.months_on, self.days_on, self.seconds_on = -self.months_on, -self.days_on, -self.seconds_on
        self.workdays_on = self.workdays_on and -self.workdays_on

    def take_nothing(self, _: dict[str, str]) -> None:
        pass


@lru_cache(maxsize=4096)
def _read(text: str) -> Reading:
    reading, at = Reading(), 0
    while at < len(text):
        matches = [(match, kind) for kind, form in forms() if (match := form.match(text, at))]
        match, kind = max(matches, key=lambda found: found[0].end())
        found = {name: value.lower() for name, value in match.groupdict().items() if value}
        getattr(reading, f"take_{kind}")({**found, "text": match[0]})
        at = match.end()
    return reading


def _day(reading: Reading, year: int, month: int, day: int) -> int:
    """The day that the shifts lead to."""
    months_on = reading.months_on
    if reading.day_of_month == "weekday":
        month, day, months_on = month + months_on, 1, 0
    elif reading.day_of_month:
        return day_number(year, month + months_on + (reading.day_of_month == "last"), reading.day_of_month == "first")
    number = day_number(year, month, day)
    if reading.weekday is not None:
        ahead = reading.weekday - weekday_of(number)
        number += ahead if reading.in_same_week else (ahead - reading.weekday_from) % 7 + reading.weekday_from
    if months_on:
        year, month, day = civil_date(number)
        number = day_number(year, month + months_on, day)
    number += reading.days_on
    return number if reading.workdays_on is None else after_workdays(number, reading.workdays_on)


def read_date(text: str, now: Callable[[], datetime]) -> int:
    """Seconds since 1970. `now` is asked only for what `text` leaves open. Raises ValueError."""
    try:
        if len(text) > LONGEST_DATE:
            raise ValueError("too long")
        # MediaWiki takes four digits for a year, where PHP would see a time.
        return _seconds(_read(f"00:00 {text}" if ONLY_A_YEAR.fullmatch(text) else text.strip()), now)
    except (LookupError, OverflowError, OSError) as error:
        raise ValueError(f"no date: {text}") from error


def _seconds(reading: Reading, now: Callable[[], datetime]) -> int:
    year, month, day = reading.year, reading.month, reading.day
    clock = 0 if reading.clock is None and reading.has_date else reading.clock
    if year is None or month is None or day is None or clock is None:
        today = now().astimezone(UTC)
        year, month = today.year if year is None else year, today.month if month is None else month
        day = today.day if day is None else day
        clock = today.hour * 3600 + today.minute * 60 + today.second if clock is None else clock
    seconds = _day(reading, year, month, day) * DAY + clock
    if reading.zone:
        wall_clock = EPOCH + timedelta(seconds=seconds if isinstance(reading.zone, ZoneInfo) else 0)
        seconds -= int((reading.zone.utcoffset(wall_clock) or timedelta()).total_seconds())
    return seconds + reading.seconds_on
