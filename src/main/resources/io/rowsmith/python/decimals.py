"""Quick paths for Decimal, which in GraalPy is written in Python and slow.

They cover finite numbers far from the context's limits, and give the library's own digits and flags.
Whatever they decline goes to the library.
"""
import functools
import operator

import _pydecimal as library
from _pydecimal import Decimal, Inexact, Rounded
from rowsmith_values import EXPORTERS, NOTES

# The most digits, and the widest gap between two exponents, that a quick path takes on.
REACH = 100
POWERS = [10**power for power in range(REACH)]

# Whether an inexact number rounds away from zero. `excess` has the sign of the lost part less a half.
ROUNDS_AWAY = {
    library.ROUND_HALF_EVEN: lambda sign, kept, excess: excess > 0 or excess == 0 and kept % 2,
    library.ROUND_HALF_UP: lambda sign, kept, excess: excess >= 0,
    library.ROUND_HALF_DOWN: lambda sign, kept, excess: excess > 0,
    library.ROUND_DOWN: lambda sign, kept, excess: False,
    library.ROUND_UP: lambda sign, kept, excess: True,
    library.ROUND_FLOOR: lambda sign, kept, excess: sign,
    library.ROUND_CEILING: lambda sign, kept, excess: not sign,
    library.ROUND_05UP: lambda sign, kept, excess: kept % 5 == 0,
}

# A script has one thread, so one variable holds its context.
USUAL = library.Context()
USUAL_PRECISION = USUAL.prec
current = USUAL.copy()
held_by_script = False
new = object.__new__


def current_context():
    """The context, for work that may raise its flags. Until now the quick paths have only noted those that they would."""
    NOTES["reset"] = reset
    if not held_by_script:
        current.flags[Rounded] |= "rounded" in NOTES or "inexact" in NOTES
        current.flags[Inexact] |= "inexact" in NOTES
    return current


def getcontext():
    global held_by_script
    context = current_context()
    held_by_script = True
    return context


def setcontext(context):
    global current
    if not isinstance(context, library.Context):
        raise TypeError("argument must be a context")
    if context in (library.DefaultContext, library.BasicContext, library.ExtendedContext):
        context = context.copy()
        context.clear_flags()
    getcontext()
    current = context


def reset():
    """Gives the next row a fresh context. Making one is slow, so that is done only if a script could have changed it."""
    global current, held_by_script
    if held_by_script:
        current, held_by_script = USUAL.copy(), False
    else:
        current.flags.update(USUAL.flags)


def from_parts(sign, digits, exponent, unused=None):
    number = new(Decimal)
    number._sign = sign
    number._int = digits
    number._exp = exponent
    number._is_special = False
    return number


def shorten(sign, digits, lost_digits, rounding):
    """Rounds off the last digits, and signals that."""
    unit = POWERS[lost_digits]
    whole = int(digits)
    kept = whole // unit
    lost = whole % unit
    if lost and ROUNDS_AWAY[rounding](sign, kept, 2 * lost - unit):
        kept += 1
    if held_by_script:
        if lost:
            current._raise_error(Inexact)
        current._raise_error(Rounded)
    else:
        NOTES["inexact" if lost else "rounded"] = True
    return f"{kept}"


def fit(sign, digits, exponent):
    """An exact result, rounded to the context's precision."""
    if not held_by_script and len(digits) <= USUAL_PRECISION and abs(exponent) < REACH:
        return from_parts(sign, digits, exponent)
    precision = current.prec
    lost_digits = len(digits) - precision
    if lost_digits >= REACH or not current.Emin <= exponent < current.Emax - precision - REACH:
        return None
    if lost_digits <= 0:
        return from_parts(sign, digits, exponent)
    digits = shorten(sign, digits, lost_digits, current.rounding)
    return from_parts(sign, digits[:precision], exponent + lost_digits + len(digits) - precision)


# Each operation takes the sign, coefficient and exponent of two numbers, and gives None to decline.
def multiply(a_sign, a, a_exponent, b_sign, b, b_exponent):
    return fit(a_sign ^ b_sign, f"{a * b}", a_exponent + b_exponent)


def signed_sum(a_sign, a, a_exponent, b_sign, b, b_exponent):
    """The coefficient of the sum, at the smaller exponent."""
    gap = a_exponent - b_exponent
    if not -REACH < gap < REACH:
        return None
    if gap > 0:
        a *= POWERS[gap]
    else:
        b *= POWERS[-gap]
    return (-a if a_sign else a) + (-b if b_sign else b)


def add(a_sign, a, a_exponent, b_sign, b, b_exponent):
    total = signed_sum(a_sign, a, a_exponent, b_sign, b, b_exponent)
    if total is None:
        return None
    negative = total < 0 if total else a_sign if a_sign == b_sign else current.rounding == library.ROUND_FLOOR
    return fit(1 if negative else 0, str(abs(total)), a_exponent if a_exponent < b_exponent else b_exponent)


def subtract(a_sign, a, a_exponent, b_sign, b, b_exponent):
    return add(a_sign, a, a_exponent, 1 - b_sign, b, b_exponent)


def divide(a_sign, a, a_exponent, b_sign, b, b_exponent):
    shift = current.prec + 1 + len(str(b)) - len(str(a))
    if not (a and b and 0 <= shift < REACH):
        return None
    quotient, remainder = divmod(a * POWERS[shift], b)
    digits, exponent = str(quotient), a_exponent - b_exponent - shift
    if remainder:
        # One more digit stands for all the rest, and is enough to round them rightly.
        return fit(a_sign ^ b_sign, digits + "1", exponent - 1)
    zeros = min(shift, len(digits) - len(digits.rstrip("0")))
    return fit(a_sign ^ b_sign, digits[: len(digits) - zeros], exponent + zeros)


def comparison(holds):
    def compare(a_sign, a, a_exponent, b_sign, b, b_exponent):
        difference = signed_sum(a_sign, a, a_exponent, 1 - b_sign, b, b_exponent)
        return None if difference is None else holds(difference, 0)

    return compare


def swapped(operation):
    return lambda a_sign, a, a_exponent, b_sign, b, b_exponent: operation(b_sign, b, b_exponent, a_sign, a, a_exponent)


def install(name, operation):
    by_library = getattr(Decimal, name)

    def method(self, other, context=None):
        result = None
        digits = self._int
        if context is None and not self._is_special and len(digits) < REACH:
            kind = type(other)
            if kind is int:
                result = operation(self._sign, int(digits), self._exp, 1 if other < 0 else 0, abs(other), 0)
            elif kind is Decimal and not other._is_special and len(other._int) < REACH:
                result = operation(self._sign, int(digits), self._exp, other._sign, int(other._int), other._exp)
        return by_library(self, other, context) if result is None else result

    setattr(Decimal, name, method)


def quantize(self, exp, rounding=None, context=None, by_library=Decimal.quantize):
    if context is None and type(exp) is Decimal and not (self._is_special or exp._is_special):
        digits = self._int
        exponent = exp._exp
        lost_digits = exponent - self._exp
        mode = current.rounding if rounding is None else rounding
        if held_by_script:
            fits = len(digits) - lost_digits < current.prec and current.Emin <= exponent < current.Emax - current.prec
        else:
            fits = len(digits) - lost_digits < USUAL_PRECISION and abs(exponent) < REACH
        if fits and abs(lost_digits) < REACH and mode in ROUNDS_AWAY:
            if digits != "0":
                digits = shorten(self._sign, digits, lost_digits, mode) if lost_digits > 0 else digits + "0" * -lost_digits
            return from_parts(self._sign, digits, exponent)
    return by_library(self, exp, rounding, context)


@functools.lru_cache(256)
def parse(text):
    """A number written with no exponent, or None. A script builds the same constants for every row."""
    whole, _, fraction = text.removeprefix("-").partition(".")
    digits = whole + fraction
    if not (digits.isascii() and digits.isdigit()):
        return None
    return from_parts(1 if text[0] == "-" else 0, digits.lstrip("0") or "0", -len(fraction))


def construct(cls, value="0", context=None, by_library=Decimal.__new__):
    number = parse(value) if type(value) is str and cls is Decimal and len(value) < REACH else None
    return by_library(cls, value, context) if number is None else number


def export(number):
    if number._is_special:
        return "decimal", "NaN"
    return "decimal", f"-{number._int}E{number._exp}" if number._sign else f"{number._int}E{number._exp}"


for name, operation in {"add": add, "sub": subtract, "mul": multiply, "truediv": divide}.items():
    install(f"__{name}__", operation)
    install(f"__r{name}__", swapped(operation))
for name in "eq", "lt", "le", "gt", "ge":
    install(f"__{name}__", comparison(getattr(operator, name)))
Decimal.quantize = quantize
Decimal.__new__ = staticmethod(construct)
library.getcontext, library.setcontext = current_context, setcontext
EXPORTERS[Decimal] = export

ADDITIONS = {"getcontext": getcontext, "setcontext": setcontext}
