"""The arithmetic of `#expr`. As in PHP, every written number is a float, but some operators give integers."""

import math
import operator
import re
from collections.abc import Callable
from contextlib import suppress
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache

from open_wikipedia.errors import TemplateError
from open_wikipedia.wikis.numbers import as_php_prints

TOKEN = re.compile(r"[0-9.]+|[a-z]+|<=|>=|<>|!=|[^ \t\r\n]")
SPELLINGS = {"&minus;": "-", "\N{MINUS SIGN}": "-", "&lt;": "<", "&gt;": ">"}
CONSTANTS = {"e": math.e, "pi": math.pi}
MOST_WAITING = 100  # operators, as in MediaWiki
LONGEST_REMEMBERED = 300
INTEGER_LIMIT = 2**63
ROUNDED_DIGITS = 15  # PHP first rounds a float to these, so that 1.005 becomes 1.01
WIDE = Context(prec=700)


def _integer(number: float) -> int:
    return (int(number) + INTEGER_LIMIT) % (2 * INTEGER_LIMIT) - INTEGER_LIMIT if math.isfinite(number) else 0


def _round(number: float, places: float) -> float:
    places = max(_integer(places), -310)
    if not math.isfinite(number) or not number or math.log10(abs(number)) + places >= ROUNDED_DIGITS:
        return float(number)
    step = Decimal(1).scaleb(-places)
    return float(Decimal(f"{number:.{ROUNDED_DIGITS}g}").quantize(step, ROUND_HALF_UP, WIDE))


def _power(base: float, exponent: float) -> float:
    try:
        power = math.pow(base, exponent)
    except (OverflowError, ValueError):
        if base < 0 and exponent % 1:
            return math.nan
        return math.copysign(math.inf, base) if exponent % 2 == 1 else math.inf
    is_whole = isinstance(base, int) and isinstance(exponent, int) and exponent >= 0 and abs(power) < INTEGER_LIMIT
    return base**exponent if is_whole else power


def _divide(left: float, right: float) -> float:
    return left // right if isinstance(left, int) and isinstance(right, int) and not left % right else left / right


def _modulo(left: float, right: float) -> float:
    rest = abs(left := _integer(left)) % abs(_integer(right))
    return -rest if left < 0 else rest


def _fmod(left: float, right: float) -> float:
    if not right:
        raise ZeroDivisionError
    return math.nan if math.isinf(left) else math.fmod(left, right)


def _exp(number: float) -> float:
    with suppress(OverflowError):
        return math.exp(number)
    return math.inf


def _whole(function: Callable[[float], int]) -> Callable[[float], float]:
    return lambda number: math.copysign(function(number), number) if math.isfinite(number) else number


def _periodic(function: Callable[[float], float]) -> Callable[[float], float]:
    return lambda number: function(number) if math.isfinite(number) else math.nan


def _square_root(number: float) -> float:
    return math.sqrt(-1 if math.isnan(number) else number)


# Each operator's precedence, whether it takes two operands, and its meaning.
Operator = tuple[int, bool, Callable[..., float]]
OPENING: Operator = (-1, False, operator.pos)
UNARY: dict[str, Operator] = {
    "(": OPENING,
    "-": (10, False, operator.neg),
    "+": (10, False, operator.pos),
    "not": (9, False, operator.not_),
    "abs": (9, False, abs),
    "ln": (9, False, math.log),
    "exp": (9, False, _exp),
    "sqrt": (9, False, _square_root),
    "trunc": (9, False, _integer),
    "floor": (9, False, _whole(math.floor)),
    "ceil": (9, False, _whole(math.ceil)),
    **{name: (9, False, _periodic(getattr(math, name))) for name in ("sin", "cos", "tan")},
    **{name: (9, False, getattr(math, name)) for name in ("asin", "acos", "atan")},
}
BINARY: dict[str, Operator] = {
    "e": (10, True, lambda left, right: left * _power(10, right)),
    "^": (8, True, _power),
    "*": (7, True, operator.mul),
    "/": (7, True, _divide),
    "div": (7, True, _divide),
    "mod": (7, True, _modulo),
    "fmod": (7, True, _fmod),
    "+": (6, True, operator.add),
    "-": (6, True, operator.sub),
    "round": (5, True, _round),
    "=": (4, True, operator.eq),
    "<>": (4, True, operator.ne),
    "!=": (4, True, operator.ne),
    "<": (4, True, operator.lt),
    ">": (4, True, operator.gt),
    "<=": (4, True, operator.le),
    ">=": (4, True, operator.ge),
    "and": (3, True, lambda left, right: bool(left and right)),
    "or": (2, True, lambda left, right: bool(left or right)),
}


def evaluate(expression: str) -> float | None:
    """The value of an expression; None if it is empty."""
    try:
        return _remembered(expression) if len(expression) <= LONGEST_REMEMBERED else _evaluate(expression)
    except (ArithmeticError, ValueError, LookupError) as error:
        raise TemplateError(expression[:100]) from error


def _evaluate(expression: str) -> float | None:
    if "&" in expression or not expression.isascii():
        for spelling, plain in SPELLINGS.items():
            expression = expression.replace(spelling, plain)
    operands: list[float] = []
    waiting = [OPENING]
    wants_operand = True
    for token in TOKEN.findall(expression.lower()):
        if token == ")":
            _apply(waiting, operands, 0)
            waiting.pop()
            wants_operand = False
        elif not wants_operand:
            binary = BINARY[token]
            if waiting[-1][0] >= binary[0]:
                _apply(waiting, operands, binary[0])
            waiting.append(binary)
            wants_operand = True
        elif token in UNARY:
            waiting.append(UNARY[token])
        else:
            operands.append(_number(token) if token[0] in "0123456789." else CONSTANTS[token])
            wants_operand = False
        if not 0 < len(waiting) <= MOST_WAITING + 1:
            raise ValueError("a stray bracket, or too many")
    _apply(waiting, operands, 0)
    if len(waiting) > 1:
        raise ValueError("an unclosed bracket")
    return operands[0] if operands else None


_remembered = lru_cache(maxsize=8192)(_evaluate)


def _number(token: str) -> float:
    return float(token) if token.isdecimal() else float("0" + ".".join(token.split(".")[:2]))


def _apply(waiting: list[Operator], operands: list[float], precedence: int) -> None:
    """Apply the waiting operators that bind at least as tightly as `precedence`."""
    while waiting[-1][0] >= precedence:
        _, is_binary, function = waiting.pop()
        last = operands.pop()
        value = function(operands.pop(), last) if is_binary else function(last)
        operands.append(value if type(value) is float or -INTEGER_LIMIT <= value < INTEGER_LIMIT else float(value))


def format_value(value: float | None) -> str:
    return "" if value is None else as_php_prints(value)
