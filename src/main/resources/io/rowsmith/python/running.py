"""Runs scripts."""
import functools
import re

import rowsmith_dates
from rowsmith_imports import script_import
from rowsmith_values import EXPORTERS, NOTES, TooDeep, dict_of, export

FILE = "<script>"

# Each call such as re.sub looks its pattern up, which in the library's own cache takes longer than a short match.
re._compile = functools.lru_cache(512)(re._compile)


def load(source, import_lines):
    """Returns a function from a row's names and values, in turn, to the exported result."""
    lines = source.split("\n")
    variables = {"__name__": "__main__", "__import__": script_import}
    exec(compile("\n".join(lines[:import_lines]), FILE, "exec"), variables)
    code = compile("\n" * import_lines + "\n".join(lines[import_lines:]), FILE, "exec")

    def run(*row):
        scope = variables.copy()
        scope["record_value"] = dict_of(row)
        try:
            exec(code, scope)
            result = scope.get("retvalue")
            return result if type(result) is str else EXPORTERS.get(type(result), export)(result)
        except TooDeep:
            return ("too deep",)
        except BaseException as error:
            return "raised", type(error).__name__, line_of(error), text_of(error)
        finally:
            if NOTES:
                if "reset" in NOTES:
                    NOTES["reset"]()
                NOTES.clear()

    return run


def line_of(error):
    """The script's last line in the traceback, or 0."""
    line, step = 0, error.__traceback__
    while step:
        if step.tb_frame.f_code.co_filename == FILE:
            line = step.tb_lineno
        step = step.tb_next
    return line


def text_of(error):
    try:
        return str(error)[:1000]
    except Exception:
        return ""
