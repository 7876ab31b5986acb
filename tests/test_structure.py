"""The import rules, and that the messages of both languages fit the code."""

import ast
import json
import re
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path
from string import Formatter

import grimp
import pytest

from referee.base.text import LANGUAGES, catalogue
from referee.campaign import games
from referee.engine import game

ROOT = Path(__file__).parent.parent
SOURCES = {
    path.relative_to(ROOT): ast.parse(path.read_text("utf-8"))
    for top in ("referee", "ui")
    for path in (ROOT / top).rglob("*.py")
}


def test_no_files_import_each_other_in_a_circle():
    """Late imports and those under TYPE_CHECKING count too."""
    graph = grimp.build_graph("referee", "ui", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert set(TopologicalSorter(imports).static_order()) == graph.modules


def keys_in(path):
    return [f"{section}.{name}" for section, messages in json.loads(path.read_bytes()).items() for name in messages]


@pytest.mark.parametrize("code", LANGUAGES)
def test_no_message_is_defined_twice(code):
    keys = Counter(key for path in (ROOT / "resources" / "languages" / code).glob("*.json") for key in keys_in(path))
    assert [key for key, count in keys.items() if count > 1] == []


def placeholders(message):
    return {name for _, name, _, _ in Formatter().parse(message) if name}


@pytest.mark.parametrize("code", LANGUAGES[1:])
def test_a_translation_has_the_same_keys_and_placeholders(code):
    translated = {key: message for key, message in catalogue(code).items() if not key.startswith("names.")}
    assert translated.keys() == catalogue("en").keys()
    assert [
        key for key, message in translated.items() if placeholders(message) != placeholders(catalogue("en")[key])
    ] == []


def strings():
    """Every string in the code and in the phones' templates, and as a pattern every one that is put together."""
    for template in (ROOT / "resources" / "phones").rglob("*.html"):
        for key, is_joined in re.findall(r"""["'](\w+\.\w*)["']( ~)?""", template.read_text("utf-8")):
            yield re.compile(rf"{re.escape(key)}\w*") if is_joined else key
    for node in (node for tree in SOURCES.values() for node in ast.walk(tree)):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value
        elif isinstance(node, ast.JoinedStr):
            parts = [re.escape(part.value) if isinstance(part, ast.Constant) else r"\w*" for part in node.values]
            if re.match(r"\w+\\\.", parts[0]):
                yield re.compile("".join(parts))


def test_every_message_in_the_code_exists_and_gets_its_arguments():
    messages, faults = catalogue("en"), []
    sections = "|".join({key.partition(".")[0] for key in messages})
    for path, tree in SOURCES.items():
        for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call) and node.args):
            key = call.args[0].value if isinstance(call.args[0], ast.Constant) else None
            if isinstance(key, str) and re.fullmatch(rf"({sections})\.\w+", key):
                given = {keyword.arg for keyword in call.keywords}
                if key not in messages or (None not in given and not placeholders(messages[key]) <= given):
                    faults.append(f"{path}:{call.lineno} {key}")
    assert not faults, "\n".join(faults)


def test_every_message_is_used():
    found = list(strings())
    plain, patterns = {s for s in found if isinstance(s, str)}, {s for s in found if not isinstance(s, str)}
    # These sections name the choices of a model's field, and are looked up by the field's name.
    by_field = ("effect.", "size.", "role.", "grade.", "side.", "vocabulary.", "icon.")
    plain |= set(keys_in(ROOT / "resources" / "languages" / "en" / "earlier.json"))
    unused = [key for key in catalogue("en") if key not in plain and not key.startswith(by_field)]
    assert [key for key in unused if not any(pattern.fullmatch(key) for pattern in patterns)] == []


@pytest.mark.parametrize("name", game.GAMES)
def test_every_house_rule_has_a_label_and_a_group(name):
    rules = type(games.load(name).begin("Campaign", 1).rules)
    wanted = {key for rule in rules.model_fields for key in (f"rule.{rule}", f"group.{rules.group(rule)}")}
    assert wanted - catalogue("en").keys() == set()
