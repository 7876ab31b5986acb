"""House rules: the numbers of a game as fields that know their limits and where they come from."""

from collections.abc import Mapping
from typing import Any, ClassVar, Literal

from pydantic import Field

from referee.base.errors import unknown
from referee.base.model import Model
from referee.base.text import text
from referee.dice.check import Style

Origin = Literal["source", "ruling", "changed"]

Preset = Mapping[str, Any]


def source(default: Any, group: str, **bounds: Any) -> Any:
    """A rule that the game's own text gives."""
    return _rule(default, group, "source", bounds)


def ruling(default: Any, group: str, **bounds: Any) -> Any:
    """A rule of ours, where the game's text has a gap."""
    return _rule(default, group, "ruling", bounds)


def _rule(default: Any, group: str, origin: Origin, bounds: dict[str, Any]) -> Any:
    if type(default) is int:
        bounds = {"ge": 0, "le": 100_000, **bounds}
    return Field(default, json_schema_extra={"group": group, "origin": origin}, **bounds)


class HouseRules(Model):
    """The defaults are the game as its author published it."""

    # A game may add to these. Where several fit the values, the first names them.
    PRESETS: ClassVar[Mapping[str, Preset]] = {
        "rulebook": {"succeed_on_equal": True, "assign_dice": True, "obstacle_penalty": 1, "combat_details": True},
        "jsdsh": {"succeed_on_equal": False, "assign_dice": False, "obstacle_penalty": 2, "combat_details": False},
    }

    succeed_on_equal: bool = source(False, "tests")
    assign_dice: bool = source(False, "tests")
    trap_target: int = source(70, "tests")

    @property
    def style(self) -> Style:
        return Style(self.succeed_on_equal, self.assign_dice)

    @classmethod
    def preset(cls, name: str) -> dict[str, Any]:
        if name not in cls.PRESETS:
            raise unknown(text("word.preset"), name, cls.PRESETS)
        return {rule: value for rule, value in cls.PRESETS[name].items() if rule in cls.model_fields}

    @property
    def preset_name(self) -> str | None:
        return next((name for name in self.PRESETS if self.preset(name).items() <= dict(self).items()), None)

    @classmethod
    def group(cls, rule: str) -> str:
        return str(cls._facts(rule)["group"])

    def origin(self, rule: str) -> Origin:
        value = getattr(self, rule)
        preset = self.PRESETS.get(self.preset_name or "", {})
        if value in (type(self).model_fields[rule].default, preset.get(rule)):
            return "source" if self._facts(rule)["origin"] == "source" else "ruling"
        return "changed"

    def refuse_contradictions(self) -> None:
        """Raises if values that are each within their limits do not go together."""

    @classmethod
    def _facts(cls, rule: str) -> Mapping[str, Any]:
        facts = cls.model_fields[rule].json_schema_extra
        assert isinstance(facts, dict)
        return facts
