"""What a script may import.

This is a guard rail against mistakes. What contains a script is the context, which has no files,
sockets, processes, threads, environment or Java, whichever module asks for them.
"""
import builtins
import sys

from rowsmith_additions import ADDITIONS

MODULES = "collections datetime decimal functools hashlib itertools json math operator random re string time".split()
ALLOWED = {*MODULES, "collections.abc", "json.decoder", "json.encoder"}
ADVICE = "A script may import only " + ", ".join(MODULES)
# Our files whose ADDITIONS replace names of a module. They are slow to load, so each waits for its module.
IMPROVED = {"decimal": "rowsmith_decimals", "json": "rowsmith_encoding"}

Module = type(sys)
real_import = builtins.__import__
views = {}


class View(Module):
    """A module's public names, fixed so that no row leaves a variable there for the next."""

    def __setattr__(self, name, value=None):
        raise AttributeError("a script cannot change a module")

    __delattr__ = __setattr__


def view_of(name):
    if name not in views:
        timed_import(name)
        view = View(name)
        for key, value in vars(sys.modules[name]).items():
            if key == "__all__" or not (key.startswith("_") or isinstance(value, Module)):
                vars(view)[key] = value
        vars(view).update(timed_import(IMPROVED[name]).ADDITIONS if name in IMPROVED else ADDITIONS.get(name, {}))
        for child in ALLOWED:
            if child.startswith(name + "."):
                vars(view)[child.partition(".")[2]] = view_of(child)
        views[name] = view
    return views[name]


def timed_import(name, *arguments, **keywords):
    """Imports any module, and stops the script's clock while a new one loads."""
    if name in sys.modules:
        return real_import(name, *arguments, **keywords)
    was_counting = host.count(False)
    try:
        return real_import(name, *arguments, **keywords)
    finally:
        host.count(was_counting)


def script_import(name, globals=None, locals=None, fromlist=(), level=0):
    if level or name not in ALLOWED:
        raise ImportError(ADVICE)
    return view_of(name if fromlist else name.partition(".")[0])


def any_import(name, *arguments, **keywords):
    """Tells a script's imports from the library's: only a script's scope has no spec."""
    scope = arguments[0] if arguments else None if keywords else sys._getframe(1).f_globals
    if scope is not None and not keywords and "__spec__" not in scope:
        return script_import(name, *arguments)
    return timed_import(name, *arguments, **keywords)


builtins.__import__ = any_import
