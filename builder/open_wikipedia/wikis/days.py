"""Days of the Gregorian calendar by their number, for the years that `datetime` lacks too."""

from datetime import UTC, date, datetime

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
DAY = 86400
CYCLE_YEARS, CYCLE_DAYS = 400, 146097  # after these the calendar repeats, weekdays included
FRIDAY = 4


def day_number(year: int, month: int, day: int) -> int:
    """Days since 1970, for any year. A month or a day past the end runs on, as in PHP."""
    years, month_index = divmod(month - 1, 12)
    cycles, year = divmod(year + years - 1, CYCLE_YEARS)
    return date(year + 1, month_index + 1, 1).toordinal() + cycles * CYCLE_DAYS + day - 1 - EPOCH.toordinal()


def civil_date(number: int) -> tuple[int, int, int]:
    cycles, rest = divmod(number + EPOCH.toordinal() - 1, CYCLE_DAYS)
    day = date.fromordinal(rest + 1)
    return day.year + cycles * CYCLE_YEARS, day.month, day.day


def weekday_of(number: int) -> int:
    return (number + EPOCH.weekday()) % 7


def after_workdays(number: int, count: int) -> int:
    if (past_friday := weekday_of(number) - FRIDAY) > 0:
        number += -past_friday if count > 0 else 3 - past_friday
    weeks, weekday = divmod(weekday_of(number) + count, 5)
    return number - weekday_of(number) + weeks * 7 + weekday
