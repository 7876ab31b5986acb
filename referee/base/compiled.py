"""The compiled part of pydantic, which does all of its checking and writing.

Importing it through its package would also run the type hints of every kind of schema, which is a twentieth of the
start. Whoever imports pydantic later gets this same module.
"""

import sys
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from types import ModuleType
from typing import TYPE_CHECKING

__all__ = ["SchemaSerializer", "SchemaValidator", "ValidationError"]


def _without_its_package(name: str) -> ModuleType:
    if name not in sys.modules:
        package = find_spec(name.partition(".")[0])
        spec = package and PathFinder.find_spec(name, package.submodule_search_locations)
        assert spec and spec.loader
        sys.modules[name] = module_from_spec(spec)
        spec.loader.exec_module(sys.modules[name])
    return sys.modules[name]


if TYPE_CHECKING:
    from pydantic_core import SchemaSerializer, SchemaValidator, ValidationError
else:
    _core = _without_its_package("pydantic_core._pydantic_core")
    SchemaSerializer, SchemaValidator = _core.SchemaSerializer, _core.SchemaValidator
    ValidationError = _core.ValidationError
