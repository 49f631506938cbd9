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


def outcome(context, call):
    decimal.setcontext(context)
    try:
        result = repr(call())
    except ArithmeticError as error:
        result = type(error).__name__
    return result, [flag.__name__ for flag, raised in context.flags.items() if raised]


retvalue = []
for _ in range(record_value["rounds"]):
    quick = decimal.Context(chance.choice([1, 3, 28]), chance.choice(MODES), clamp=chance.randrange(2))
    if chance.random() < 0.2:
        quick.Emin, quick.Emax = -5, chance.choice([5, 135])
    quick.traps[decimal.Inexact] = chance.random() < 0.1
    slow = quick.copy()
    a, b = number(), number() if chance.random() < 0.7 else chance.randint(-20, 20)
    if chance.random() < 0.3:
        method, arguments = a.quantize, (b, chance.choice([None, *MODES]))
    else:
        method, arguments = getattr(a, f"__{chance.choice(OPERATIONS)}__"), (b,)
    if outcome(quick, lambda: method(*arguments)) != outcome(slow, lambda: method(*arguments, context=slow)):
        retvalue.append(f"{method!r} {arguments} {slow}")
