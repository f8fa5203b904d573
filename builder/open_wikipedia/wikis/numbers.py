"""How a language writes numbers, and how PHP reads and prints them."""

import math
import re
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

ASCII_DIGITS = "0123456789"
MINUS = "\N{MINUS SIGN}"
UNSIGNED = r"(?=\.?[0-9])([0-9]*+)(\.[0-9]*+)?([Ee][-+]?[0-9]++)?"
NUMBER = re.compile(f"(-?){UNSIGNED}")
SIGNED_NUMBER = re.compile(rf"[ \t\n\r\v\f]*+([-+]?){UNSIGNED}")
EXACT_DIGITS = 15  # MediaWiki passes a number through a float
INFINITIES = {"INF": "∞", "-INF": f"{MINUS}∞"}
LARGEST_INTEGER = 2**63 - 1


def leading_float(text: str) -> float:
    """The number that `text` starts with, or 0."""
    return float(match[0]) if (match := SIGNED_NUMBER.match(text)) else 0.0


def leading_integer(text: str) -> int:
    number = leading_float(text)
    return int(max(-LARGEST_INTEGER, min(number, LARGEST_INTEGER)))


def as_php_prints(value: float) -> str:
    if isinstance(value, int):
        return str(int(value))
    digits, _, exponent = f"{value:.14G}".partition("E")
    return f"{digits if '.' in digits else digits + '.0'}E{int(exponent):+}" if exponent else digits


@dataclass(frozen=True)
class NumberFormat:
    digits: str
    decimal_mark: str
    group_mark: str
    # What is read. For a few languages MediaWiki writes ICU's marks, which it does not read.
    native_digits: str
    native_decimal_mark: str
    native_group_mark: str
    last_group: int
    other_groups: int
    shortest_grouped: int

    def write(self, text: str, *, grouped: bool = True) -> str:
        """Write every number in `text` the language's way. Without groups, the decimal point stays too."""
        if len(text) <= self.last_group and text.isascii() and text.isdecimal():
            return self.local_digits(text)
        if text in INFINITIES:
            return INFINITIES[text]
        has_marks = self.group_mark or self.decimal_mark != "."
        write = self._with_marks if grouped and has_marks else self._without_marks
        return write(number) if (number := SIGNED_NUMBER.fullmatch(text)) else NUMBER.sub(write, text)

    def _without_marks(self, number: re.Match[str]) -> str:
        return self.local_digits(number[0]).replace("-", MINUS)

    def _with_marks(self, number: re.Match[str]) -> str:
        sign, whole, fraction, exponent = number.groups("")
        if self.shortest_grouped > self.last_group + 1 and (len(whole) < self.shortest_grouped or sign == "+"):
            return self._without_marks(number).replace(".", self.decimal_mark)
        if exponent or sign == "+" or len(whole) + len(fraction) > EXACT_DIGITS:
            if math.isinf(value := float(number[0])):
                return INFINITIES["INF" if value > 0 else "-INF"]
            exact = Decimal(repr(abs(value)))
            if exponent or sign == "+":
                whole, point, decimals = f"{exact:.3f}".rstrip("0").rstrip(".").partition(".")
                fraction = point + decimals
            else:
                rounded, _, decimals = f"{exact:.{max(len(fraction) - 1, 0)}f}".partition(".")
                whole, fraction = rounded.lstrip("0").zfill(len(whole)), fraction[:1] + decimals
        written = self._in_groups(whole) + fraction.replace(".", self.decimal_mark)
        return (MINUS if sign == "-" else "") + self.local_digits(written)

    def _in_groups(self, digits: str) -> str:
        last, other = self.last_group, self.other_groups
        groups = [digits[max(end - other, 0) : end] for end in range(len(digits) - last, 0, -other)]
        return self.group_mark.join([*reversed(groups), digits[-last:]])

    def read(self, text: str) -> str:
        """The number as PHP takes it."""
        plain = text.translate(self._to_plain)
        return {"∞": "INF", "-∞": "-INF"}.get(plain, plain)

    def with_western_digits(self) -> "NumberFormat":
        """As a wiki writes that has turned local digits off. That turns off ICU's marks too."""
        marks = self.native_decimal_mark, self.group_mark and self.native_group_mark
        return replace(self, digits=ASCII_DIGITS, decimal_mark=marks[0], group_mark=marks[1])

    def local_digits(self, text: str) -> str:
        return text if self.digits == ASCII_DIGITS else text.translate(self._to_local)

    @cached_property
    def _to_local(self) -> dict[int, int]:
        return str.maketrans(ASCII_DIGITS, self.digits)

    @cached_property
    def _to_plain(self) -> dict[int, str]:
        marks = {",": "", self.native_group_mark or ",": "", self.native_decimal_mark: ".", MINUS: "-"}
        return str.maketrans(dict(zip(self.native_digits, ASCII_DIGITS, strict=True)) | marks)
