"""Compares Decimal's quick paths with the library, which an explicit context always reaches. The result lists what differs."""
import decimal
import random
from decimal import Decimal

chance = random.Random(7)
MODES = [value for name, value in vars(decimal).items() if name.startswith("ROUND_")]
OPERATIONS = "add radd sub rsub mul rmul truediv rtruediv eq lt le gt ge".split()


def number():
    if chance.random() < 0.03:
        return Decimal(chance.choice(["NaN", "-Inf", "1E+999990", "1E-999999", "7E+150"]))
    digits = [chance.choice([0, 0, 5, 9, 9, chance.randrange(10)]) for _ in range(chance.choice([1, 1, 2, 4, 15, 29]))]
    return Decimal((chance.randrange(2), digits, chance.randint(-6, 2)))


def operation():
    a, b = number(), number() if chance.random() < 0.7 else chance.randint(-20, 20)
    if chance.random() < 0.3:
        return a.quantize, (b, chance.choice([None, *MODES]))
    return getattr(a, f"__{chance.choice(OPERATIONS)}__"), (b,)


def result_of(call):
    try:
        return repr(call())
    except ArithmeticError as error:
        return type(error).__name__


def raised(context):
    return [flag.__name__ for flag, is_raised in context.flags.items() if is_raised]


def outcome(context, call):
    decimal.setcontext(context)
    return result_of(call), raised(context)


retvalue = []
# Most scripts never ask for the context, and the quick paths then take the usual one for granted.
usual = decimal.Context()
for _ in range(record_value["rounds"] // 3):
    method, arguments = operation()
    if result_of(lambda: method(*arguments)) != result_of(lambda: method(*arguments, context=usual)):
        retvalue.append(f"{method!r} {arguments}")
if raised(decimal.getcontext()) != raised(usual):
    retvalue.append(f"flags {raised(decimal.getcontext())}")
for _ in range(record_value["rounds"]):
    quick = decimal.Context(chance.choice([1, 3, 28]), chance.choice(MODES), clamp=chance.randrange(2))
    if chance.random() < 0.2:
        quick.Emin, quick.Emax = -5, chance.choice([5, 135])
    quick.traps[decimal.Inexact] = chance.random() < 0.1
    slow = quick.copy()
    method, arguments = operation()
    if outcome(quick, lambda: method(*arguments)) != outcome(slow, lambda: method(*arguments, context=slow)):
        retvalue.append(f"{method!r} {arguments} {slow}")
