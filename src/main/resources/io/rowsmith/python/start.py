"""Lets Python import each of the other files as rowsmith_NAME. Those modules see Java's functions as `host`."""
import sys
from _frozen_importlib import ModuleSpec

PREFIX = "rowsmith_"


class Importer:
    def __init__(self, host):
        self.host = host

    def find_spec(self, name, path, target=None):
        return ModuleSpec(name, self) if name.startswith(PREFIX) else None

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        name = module.__name__.removeprefix(PREFIX)
        module.host = self.host
        exec(compile(self.host.source(name), name + ".py", "exec"), vars(module))


def start(host, real_import=__import__):
    sys.meta_path.insert(0, Importer(host))
    return lambda name: real_import(PREFIX + name)


start
