"""The arithmetic of `#expr`."""

import math
import operator
import re
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Context, Decimal

from open_wikipedia.errors import TemplateError

TOKEN = re.compile(r"[0-9.]+|[A-Za-z]+|<=|>=|<>|!=|[^ \t\r\n]")
SPELLINGS = {"&minus;": "-", "\N{MINUS SIGN}": "-", "&lt;": "<", "&gt;": ">"}
CONSTANTS = {"e": math.e, "pi": math.pi}
DEEPEST = 100


def _round(number: float, places: float) -> float:
    if not math.isfinite(number) or places > 300:
        return number
    step = Decimal(1).scaleb(-max(int(places), -310))
    return float(Decimal(f"{number:.15g}").quantize(step, ROUND_HALF_UP, Context(prec=700)))


def _power(base: float, exponent: float) -> float:
    try:
        return math.pow(base, exponent)
    except OverflowError:
        return math.inf
    except ValueError:
        return math.inf if base == 0 else math.nan


def _modulo(left: float, right: float) -> float:
    return int(math.copysign(abs(int(left)) % abs(int(right)), left))


# Each operator's precedence and meaning.
UNARY: dict[str, tuple[int, Callable[[float], float]]] = {
    "-": (10, lambda number: -float(number)),
    "+": (10, operator.pos),
    "not": (9, operator.not_),
    "abs": (9, abs),
    "ln": (9, math.log),
    "exp": (9, lambda number: math.exp(number) if number < 709 else math.inf),
    "trunc": (9, int),
    "floor": (9, lambda number: math.copysign(math.floor(number), number)),
    "ceil": (9, lambda number: math.copysign(math.ceil(number), number)),
    **{name: (9, getattr(math, name)) for name in "sin cos tan asin acos atan sqrt".split()},
}
BINARY: dict[str, tuple[int, Callable[[float, float], float]]] = {
    "e": (10, lambda left, right: left * _power(10, right)),
    "^": (8, _power),
    "*": (7, operator.mul),
    "/": (7, operator.truediv),
    "div": (7, operator.truediv),
    "mod": (7, _modulo),
    "fmod": (7, math.fmod),
    "+": (6, operator.add),
    "-": (6, operator.sub),
    "round": (5, _round),
    "=": (4, operator.eq),
    "<>": (4, operator.ne),
    "!=": (4, operator.ne),
    "<": (4, operator.lt),
    ">": (4, operator.gt),
    "<=": (4, operator.le),
    ">=": (4, operator.ge),
    "and": (3, lambda left, right: bool(left and right)),
    "or": (2, lambda left, right: bool(left or right)),
}


def evaluate(expression: str) -> float | None:
    """The value of an expression; None if it is empty."""
    for spelling, plain in SPELLINGS.items():
        expression = expression.replace(spelling, plain)
    tokens = TOKEN.findall(expression.lower())[::-1]
    if not tokens:
        return None
    try:
        value = _operand_and_operators(tokens, 0, 0)
    except (ArithmeticError, ValueError, LookupError) as error:
        raise TemplateError(expression) from error
    if tokens:
        raise TemplateError(expression)
    return value


def _operand_and_operators(tokens: list[str], weakest: int, depth: int) -> float:
    """Read an operand, and the operators after it that bind more tightly than `weakest`."""
    token = tokens.pop()
    if depth > DEEPEST:
        raise ValueError("nested too deeply")
    if token == "(":
        value = _operand_and_operators(tokens, 0, depth + 1)
        if tokens.pop() != ")":
            raise ValueError("unclosed bracket")
    elif token in UNARY:
        precedence, unary = UNARY[token]
        value = unary(_operand_and_operators(tokens, precedence, depth + 1))
    elif token[0] in "0123456789.":
        value = float("0" + ".".join(token.split(".")[:2]))
    else:
        value = CONSTANTS[token]
    while tokens and tokens[-1] != ")" and BINARY[tokens[-1]][0] > weakest:
        precedence, binary = BINARY[tokens.pop()]
        value = binary(value, _operand_and_operators(tokens, precedence, depth + 1))
        if isinstance(value, int) and abs(value) >= 2**63:
            value = float(value)
    return value


def format_value(value: float | None) -> str:
    """A number as PHP prints it."""
    if value is None or isinstance(value, int):
        return "" if value is None else str(int(value))
    digits, _, exponent = f"{value:.14G}".partition("E")
    return f"{digits if '.' in digits else digits + '.0'}E{int(exponent):+}" if exponent else digits
