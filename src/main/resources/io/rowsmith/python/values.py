"""Python's side of Values.java."""
import functools
from datetime import date, datetime, time, timedelta, timezone

MAX_DEPTH = 100
# How modules that load later export their types.
EXPORTERS = {}
# What such modules note for the current row alone. A note named "reset" is a function to call after the row.
NOTES = {}


@functools.lru_cache(64)
def zone(seconds):
    return None if seconds is None else timezone(timedelta(seconds=seconds))


def maker(name):
    """What makes a value of this name from its parts, and one more argument that Crossing.java explains."""
    if name == "decimal":
        from rowsmith_decimals import from_parts

        return from_parts
    return MAKERS[name]


def dict_of(entries):
    """The dict of keys and values that come in turn, without an odd one at the end."""
    result = {}
    at, end = 1, len(entries)
    while at < end:
        result[entries[at - 1]] = entries[at]
        at += 2
    return result


MAKERS = {
    "bytes": lambda text, _: text.encode("latin-1"),
    "integer": lambda digits, _: int(digits, 16),
    "date": lambda year, month, day, _: date(year, month, day),
    "time": lambda hour, minute, second, micro, offset, _: time(hour, minute, second, micro, zone(offset)),
    "datetime": lambda year, month, day, hour, minute, second, micro, offset, _: datetime(year, month, day, hour, minute, second, micro, zone(offset)),
    "list": lambda *items: list(items[:-1]),
    "dict": lambda *entries: dict_of(entries),
}
none = None


def export(value, depth=0):
    """None, a str, a bool or an int as it is, and anything else as a tuple that starts with a tag."""
    kind = type(value)
    if kind is str or value is None or kind is int or kind is bool:
        return value
    if isinstance(value, float):
        return "float", float.__float__(value)
    if isinstance(value, (dict, list, tuple)):
        if depth == MAX_DEPTH:
            raise TooDeep
        if isinstance(value, dict):
            return "dict", *[export(part, depth + 1) for entry in value.items() for part in entry]
        return "list", *[export(item, depth + 1) for item in value]
    if isinstance(value, (date, time)):
        return "iso", (datetime if isinstance(value, datetime) else date if isinstance(value, date) else time).isoformat(value)
    if isinstance(value, (bytes, bytearray)):
        return "bytes", bytes(value).decode("latin-1")
    if isinstance(value, str):
        return "".join(value)
    if isinstance(value, int):
        return int.__add__(value, 0)
    for base, exporter in EXPORTERS.items():
        if isinstance(value, base):
            return exporter(value)
    return "unsupported", kind.__name__


class TooDeep(Exception):
    pass
