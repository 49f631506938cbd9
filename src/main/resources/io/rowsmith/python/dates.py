"""Makes dates behave as in CPython on Linux. GraalPy leaves many strftime codes unexpanded, and gives UTC another name."""
import functools
import re
import time as _time
from datetime import date, datetime, time, timedelta, timezone

DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
MONTHS = "January February March April May June July August September October November December".split()
TWO_DIGITS = [str(number).zfill(2) for number in range(100)]
LOCAL_ZONE = timezone(timedelta(0), "UTC")


def offset_text(moment, separator):
    offset = moment.utcoffset()
    if offset is None:
        return ""
    return str(timezone(offset))[3:].replace(":", separator) or separator.join(("+00", "00"))


# Each code is an expression over the datetime t. A number also has a width and a padding.
NUMBERS = {
    "C": (1, "0", "t.year // 100"),
    "d": (2, "0", "t.day"),
    "e": (2, " ", "t.day"),
    "G": (1, "0", "t.isocalendar()[0]"),
    "g": (2, "0", "t.isocalendar()[0] % 100"),
    "H": (2, "0", "t.hour"),
    "I": (2, "0", "t.hour % 12 or 12"),
    "j": (3, "0", "t.timetuple()[7]"),
    "k": (2, " ", "t.hour"),
    "l": (2, " ", "t.hour % 12 or 12"),
    "M": (2, "0", "t.minute"),
    "m": (2, "0", "t.month"),
    "S": (2, "0", "t.second"),
    "s": (1, " ", "int(t.replace(microsecond=0, tzinfo=timezone.utc).timestamp())"),
    "U": (2, "0", "(t.timetuple()[7] + 6 - t.isoweekday() % 7) // 7"),
    "u": (1, "0", "t.isoweekday()"),
    "V": (2, "0", "t.isocalendar()[1]"),
    "W": (2, "0", "(t.timetuple()[7] + 6 - t.weekday()) // 7"),
    "w": (1, "0", "t.isoweekday() % 7"),
    "Y": (1, "0", "t.year"),
    "y": (2, "0", "t.year % 100"),
}
WORDS = {
    "A": "DAYS[t.weekday()]",
    "a": "DAYS[t.weekday()][:3]",
    "B": "MONTHS[t.month - 1]",
    "b": "MONTHS[t.month - 1][:3]",
    "h": "MONTHS[t.month - 1][:3]",
    "p": "'AM' if t.hour < 12 else 'PM'",
}
TAKE_NO_FLAGS = {
    "%%": "'%'",
    "%": "'%'",
    "%n": "'\\n'",
    "%t": "'\\t'",
    "%f": "str(t.microsecond).zfill(6)",
    "%P": "'am' if t.hour < 12 else 'pm'",
    "%Z": "t.tzname() or ''",
    "%z": "offset_text(t, '')",
    "%:z": "offset_text(t, ':')",
}
SHORTHANDS = {
    "%c": "%a %b %e %H:%M:%S %Y",
    "%D": "%m/%d/%y",
    "%F": "%Y-%m-%d",
    "%R": "%H:%M",
    "%r": "%I:%M:%S %p",
    "%T": "%H:%M:%S",
    "%X": "%H:%M:%S",
    "%x": "%m/%d/%y",
}


def expression_of_code(code):
    if code in TAKE_NO_FLAGS:
        return TAKE_NO_FLAGS[code]
    if code in SHORTHANDS:
        return expression_of(SHORTHANDS[code])
    flag, letter = code[1:-1], code[-1]
    if letter in NUMBERS and flag in ("", "-", "_", "0"):
        width, padding, number = NUMBERS[letter]
        padding = {"_": " ", "0": "0"}.get(flag, padding)
        if flag == "-" or width == 1:
            return f"str({number})"
        return f"TWO_DIGITS[{number}]" if (width, padding) == (2, "0") else f"str({number}).rjust({width}, {padding!r})"
    if letter in WORDS and flag in ("", "^"):
        return f"({WORDS[letter]}).upper()" if flag else WORDS[letter]
    raise ValueError(f"the strftime code {code} is not supported")


def expression_of(format):
    parts = re.split(r"(?s)(%[-_0^:]?.?)", format)
    terms = [expression_of_code(part) if at % 2 else str.__repr__(part) for at, part in enumerate(parts) if part]
    return f"''.join([{', '.join(terms)}])"


@functools.lru_cache(256)
def writer_of(format):
    """One compiled function for a format is several times quicker than a loop over its codes."""
    return eval("lambda t: " + expression_of(format))


def format_moment(self, format):
    return writer_of(format)(self)


def format_date(self, format):
    return format_moment(datetime(self.year, self.month, self.day), format)


def format_time(self, format):
    return format_moment(datetime.combine(date(1900, 1, 1), self), format)


class TupleMoment(datetime):
    """A time tuple states its own weekday and day of the year."""

    def timetuple(self):
        return self.fields

    def weekday(self):
        return self.fields[6] % 7

    def isoweekday(self):
        return self.weekday() + 1


def format_tuple(format, fields=None, /):
    fields = _time.localtime() if fields is None else fields
    year, month, day, hour, minute, second = fields[:6]
    zone = timezone(timedelta(seconds=getattr(fields, "tm_gmtoff", 0) or 0), getattr(fields, "tm_zone", "") or "UTC")
    moment = TupleMoment(year, month or 1, day or 1, hour, minute, second, 0, zone)
    moment.fields = fields
    return format_moment(moment, format)


MONTH_NUMBERS = {name.lower(): number for number, month in enumerate(MONTHS, 1) for name in (month, month[:3])}
# For the commonest codes: the argument of datetime() that each gives, and how its text is read.
READERS = {
    "Y": (0, int),
    "m": (1, int),
    "b": (1, lambda text: MONTH_NUMBERS[text.lower()]),
    "B": (1, lambda text: MONTH_NUMBERS[text.lower()]),
    "d": (2, int),
    "H": (3, int),
    "M": (4, int),
    "S": (5, int),
    "f": (6, lambda text: int(text.ljust(6, "0"))),
}


@functools.lru_cache(256)
def quick_parser_of(format):
    """CPython's own pattern for a format of common codes, with a reader for each group."""
    codes = re.findall(r"(?s)%(.?)", format)
    if not READERS.keys() >= set(codes):
        return None
    import _strptime

    return _strptime._TimeRE_cache.compile(format).match, [READERS[code] for code in codes]


def parse(cls, text, format, /):
    parser = quick_parser_of(format)
    found = parser and parser[0](text)
    if found and found.end() == len(text):
        fields = [1900, 1, 1, 0, 0, 0, 0]
        for (position, read), part in zip(parser[1], found.groups()):
            fields[position] = read(part)
        return cls(*fields)
    import _strptime

    return _strptime._strptime_datetime(cls, text, format)


def astimezone(self, tz=None, *, convert=datetime.astimezone):
    return convert(self, LOCAL_ZONE if tz is None else tz)


def replace_methods(built_in_type, **methods):
    """A built-in type refuses new attributes, but a comparison with its view shows its dictionary."""

    class Receiver:
        def __eq__(self, attributes):
            for name, method in methods.items():
                attributes[name] = method
            return True

    vars(built_in_type) == Receiver()


replace_methods(
    date,
    strftime=format_date,
    ctime=lambda self: format_date(self, "%c"),
)
replace_methods(
    datetime,
    strftime=format_moment,
    ctime=lambda self: format_moment(self, "%c"),
    strptime=classmethod(parse),
    astimezone=astimezone,
)
replace_methods(time, strftime=format_time)
_time.strftime = format_tuple
