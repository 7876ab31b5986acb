"""What is saved is checked and written just as pydantic itself would, from the same type hints."""

import shutil
import subprocess
import sys
from contextlib import closing
from dataclasses import FrozenInstanceError, fields, is_dataclass

import pytest
from pydantic import TypeAdapter, ValidationError

from referee.base.checking import serialiser, validator
from referee.base.errors import Malformed
from referee.base.model import Model
from referee.campaign.table import Table
from referee.engine.game import GAMES
from referee.slayers.characters import bestiary
from referee.storage.settings import Recent, Settings
from tests.fixtures import make

ODD_VALUES = [
    *(None, True, -1, 2.0, 2.5, 10**20, "", " 7 ", "1/2", "y" * 20_000, [], [1, 2], ["a"], {"a": 1}, {"1": 2}),
    *({"name": "n"}, [{"name": "n"}], [{"kind": "heal"}], [{"kind": "zap"}], [{"kind": "heal", "amout": 1}]),
]


class Purse(Model):
    coins: float = 0


def one_of_each(value, found):
    if is_dataclass(value):
        found.setdefault(type(value), value)
        value = [getattr(value, field.name) for field in fields(value)]
    for part in value.values() if isinstance(value, dict) else value if isinstance(value, tuple | list) else ():
        one_of_each(part, found)
    return found


def answer(validate, values):
    """The value, or the first complaint, which is the one that the GM is told."""
    try:
        return validate(values)
    except ValidationError as error:
        return [error.errors()[0][part] for part in ("type", "loc", "msg")]
    except Malformed as error:
        return error.text


@pytest.mark.parametrize("game", GAMES)
def test_every_saved_type_is_read_and_written_as_by_pydantics_own_adapter(game, tmp_path):
    with closing(Table(shutil.copyfile(make.FOLDER / f"{game}-2.referee", tmp_path / "a.referee"))) as table:
        saved = [table.state, list(table.log()), Settings(recent=(Recent("a", "b", game),))]
    for kind, sample in one_of_each([*saved, bestiary.shipped() if game == "slayers" else ()], {}).items():
        adapter, values = TypeAdapter(kind), {field.name: getattr(sample, field.name) for field in fields(kind)}
        written = adapter.dump_json(sample, warnings=False)
        assert serialiser(kind).to_json(sample, warnings=False) == written
        assert validator(kind).validate_json(written) == sample
        for changed in (values | {name: odd} for name in (*values, "misspelt") for odd in ODD_VALUES):
            assert answer(validator(kind).validate_python, changed) == answer(adapter.validate_python, changed)


def test_a_model_is_a_frozen_value_that_is_checked_when_made():
    assert {Purse(coins="3"), Purse().but(coins=3), Purse.unchecked(coins=3)} == {Purse(coins=3)} != {Purse()}
    with pytest.raises(FrozenInstanceError):
        Purse().coins = 1
    with pytest.raises(TypeError, match="cions"):
        Purse.unchecked(cions=3)
    for values in ({"coins": "many"}, {"coins": float("inf")}, {"cions": 3}):
        with pytest.raises(ValidationError):
            Purse(**values)


@pytest.mark.parametrize("game", GAMES)
def test_opening_loads_only_the_compiled_part_and_pydantic_shares_it_later(game, tmp_path):
    program = f"""
import sys
from pathlib import Path
from referee.base import compiled
from referee.campaign.table import Table
import ui.app, ui.{game}.view

Table(Path(sys.argv[1])).close()
assert not {{"pydantic", "pydantic_core"}} & sys.modules.keys()
import pydantic
assert pydantic.ValidationError is compiled.ValidationError
assert pydantic.TypeAdapter(list[int]).validate_python(["7"]) == [7]
"""
    path = shutil.copyfile(make.FOLDER / f"{game}-2.referee", tmp_path / "a.referee")
    subprocess.run([sys.executable, "-c", program, path], check=True)
