"""The typed commands of Wizard of the Dungeon."""

import re
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from referee.base.errors import Malformed
from referee.base.text import text
from referee.console import arguments
from referee.console.patterns import Cursor, Pattern, Slot
from referee.engine import fog, rolls
from referee.engine.play import Result
from referee.engine.units import ids
from referee.wizard import (
    alike,
    arrivals,
    building,
    casting,
    chronicle,
    combat,
    editing,
    forecast,
    monsters,
    raids,
    rows,
    study,
    terrain,
    travel,
    turn,
)
from referee.wizard.catalogue import Facility, Kind, MonsterKind, Spell, TrapKind
from referee.wizard.places import DIRECTIONS, HERE, SIDE, Place, shifted
from referee.wizard.rules import RANKS
from referee.wizard.state import Tile, WizardPlay

_COORDINATE = r"([zyx])[:=](-?[0-9]{1,6})"
_MOST_WORDS_OF_A_PLACE = 12


@dataclass(frozen=True)
class FightTold(Result):
    rounds: int
    survivors: dict[str, int]
    exact: bool


@dataclass(frozen=True)
class RaidTold(Result):
    chance: float
    margin: float
    runs: int


def _kinds(what: str, model: type[Kind]) -> Slot:
    return arguments.named(what, lambda state: {kind.name: kind for kind in state.kinds_of(model)})


def _trap(cursor: Cursor, at: int) -> Iterator[tuple[TrapKind, int]]:
    """A kind of trap by its name, its strength, or both."""
    for kind, after in _kinds("trap", TrapKind)(cursor, at):
        yield kind, after
        yield from ((kind.edited({"strength": n}), end) for n, end in arguments.SLOTS["N"](cursor, after))
    yield from ((building.trap_of_strength(cursor.state, n), end) for n, end in arguments.SLOTS["N"](cursor, at))


def _place(cursor: Cursor, at: int) -> Iterator[tuple[Place, int]]:
    """Three numbers, or as the source writes it: (Z:1, Y:9, X:8)."""
    yield from arguments.numbers(3, "place")(cursor, at)
    for end in range(at + 1, min(at + _MOST_WORDS_OF_A_PLACE, len(cursor.words)) + 1):
        written = "".join(word.text for word in cursor.words[at:end]).casefold()
        if re.fullmatch(rf"\(?(?:{_COORDINATE},?){{3}}\)?", written):
            values = {axis: int(value) for axis, value in re.findall(_COORDINATE, written)}
            if len(values) == 3:
                yield (values["z"], values["y"], values["x"]), end


def _times(cursor: Cursor, at: int) -> Iterator[tuple[int, int]]:
    yield from arguments.one_of("times", {"once": 1, "twice": 2, "thrice": 3})(cursor, at)
    for times, end in arguments.SLOTS["N"](cursor, at):
        if not 1 <= times < SIDE:
            raise Malformed("typed.times", most=SIDE - 1)
        yield from ((times, after) for _, after in arguments.one_of("word", ("times", "time"))(cursor, end))


def _party(cursor: Cursor, at: int) -> Iterator[tuple[int, int]]:
    known = {name: n for n, party in cursor.state.parties.items() for name in (party.name, f"Party {n}", str(n))}
    return arguments.one_of("party", known)(cursor, at)


def _monsters(cursor: Cursor, at: int) -> Iterator[tuple[tuple[int, ...], int]]:
    """Units by name, or `all` the living monsters, or `all Orc`."""
    yield from arguments.SLOTS["NAMES"](cursor, at)
    living = [unit for unit in cursor.state.units.values() if unit.role == "monster" and unit.standing]
    if at < len(cursor.words) and cursor.words[at].says("all"):
        if not living:
            cursor.causes[at] = text("wizard.no_monsters")
            return
        kinds = {group[0].stem: ids(group) for group in alike.grouped(living)}
        yield from arguments.one_of("monster", kinds | {f"{name}s": v for name, v in kinds.items()})(cursor, at + 1)
        yield ids(living), at + 1


SLOTS: dict[str, Slot] = {
    "DIRECTION": arguments.one_of("direction", DIRECTIONS),
    "TIMES": _times,
    "Z_Y_X": _place,
    "RANK": arguments.one_of("rank", RANKS),
    "MONSTER": _kinds("monster", MonsterKind),
    "FACILITY": _kinds("facility", Facility),
    "SPELL": _kinds("spell", Spell),
    "TRAP": _trap,
    "TRAP_KIND": _kinds("trap", TrapKind),
    "PARTY": _party,
    "MONSTERS": _monsters,
    "TEST": arguments.one_of(
        "test", {stat: partial(lambda stat, unit: rolls.stat_trial(unit, stat), stat) for stat in ("st", "hp", "mhp")}
    ),
}


def _near(rule: Callable[..., None]) -> Callable[..., None]:
    """Gives a rule the tile in the direction typed last, or with none the wizard's own."""
    return lambda play, *values: rule(play, *values[:-1], shifted(play.state.wizard.at, values[-1] or HERE))


def _row(rule: Callable[..., None]) -> Callable[..., None]:
    """Gives a rule the tiles in the direction and of the number typed last."""

    def build(play: WizardPlay, *values: Any) -> None:
        *kind, direction, times = values
        places = [shifted(play.state.wizard.at, direction, n + 1) for n in range(times)]
        rows.build_row(play, places, lambda play, place: rule(play, *kind, place))

    return build


def _portal(play: WizardPlay, before: Place | None, to: Place, after: Place | None) -> None:
    building.install_portal(play, shifted(play.state.wizard.at, before or after or HERE), to)


def _fog(play: WizardPlay, verb: str, place: Place) -> None:
    terrain.require_inside(play.state, place)
    fog.brush(play, place[0], (SIDE, SIDE), [(place[2], place[1])], verb == "reveal")


def _forecast_fight(play: WizardPlay, place: Place | None) -> None:
    found = deque(forecast.forecast_fight(play.state, place or next(iter(play.state.fights()), HERE)), 1)[0]
    play.answers += [*found.lines, found.verdict]
    play.results.append(FightTold(len(found.rounds), {unit.name: unit.life for unit in found.survivors}, found.exact))


def _forecast_raid(play: WizardPlay) -> None:
    found = deque(forecast.forecast_raid(play.state), 1)[0]
    play.answers += [found.verdict, *found.remarks]
    play.results.append(RaidTold(found.core_taken.chance, found.core_taken.margin, found.core_taken.runs))


def _forecast_choice(play: WizardPlay, _: str) -> None:
    found = deque(forecast.forecast_choice(play.state), 1)[0]
    for number, (coming, outlook) in enumerate(zip(arrivals.on_offer(play.state), found, strict=True), 1):
        play.answers += [text("muster.offer", number=number, party=arrivals.described(coming)), outlook.in_brief]


# The source's words and the window's, for commands that have their own in `PATTERNS`.
_SYNONYMS: dict[str, Callable[..., None]] = {
    "dig DIRECTION [TIMES]": building.excavate_toward,
    "fill stairs": building.landfill_stairs,
    "fill DIRECTION": _near(building.landfill),
    "stairs down|up": building.dig_stairs,
    "install stairs down|up": building.dig_stairs,
    "dig stairs down|up": building.dig_stairs,
    "excavate down|up": building.dig_stairs,
    "dig down|up": building.dig_stairs,
    "install dungeon core [DIRECTION]": _near(building.install_core),
    "relocate dungeon core [DIRECTION]": _near(building.relocate_core),
    "install magic circle [DIRECTION]": _near(building.install_circle),
    "install magic circle DIRECTION TIMES": _row(building.install_circle),
    "install TRAP_KIND [DIRECTION]": _near(building.install_trap),
    "teleport Z_Y_X": travel.teleport,
    "teleport movement to Z_Y_X": travel.teleport,
    "summon monster MONSTER": monsters.summon,
    "resolve round": turn.progress,
    "step one round": turn.step,
}

PATTERNS = [
    Pattern("excavate DIRECTION [TIMES]", building.excavate_toward),
    Pattern("landfill stairs", building.landfill_stairs),
    Pattern("landfill DIRECTION", _near(building.landfill)),
    Pattern("install downward stairs", lambda play: building.dig_stairs(play, "down")),
    Pattern("install upward stairs", lambda play: building.dig_stairs(play, "up")),
    Pattern("install core [DIRECTION]", _near(building.install_core)),
    Pattern("install circle [DIRECTION]", _near(building.install_circle)),
    Pattern("install trap TRAP [DIRECTION]", _near(building.install_trap)),
    Pattern("install circle DIRECTION TIMES", _row(building.install_circle)),
    Pattern("install trap TRAP DIRECTION TIMES", _row(building.install_trap)),
    Pattern("install portal [DIRECTION] to Z_Y_X [DIRECTION]", _portal),
    Pattern(
        "install [facility] FACILITY [DIRECTION]",
        _near(lambda play, _, kind, at: building.install_facility(play, kind, at)),
    ),
    Pattern("install FACILITY DIRECTION TIMES", _row(building.install_facility)),
    Pattern("install bait [DIRECTION]", _near(building.lay_bait)),
    Pattern("cash gems", building.cash_gems),
    Pattern("repair [trap] [DIRECTION]", _near(lambda play, _, at: building.repair(play, at))),
    Pattern("study st|mhp|spells", study.study),
    Pattern("remove [DIRECTION]", _near(building.remove)),
    Pattern("relocate core [DIRECTION]", _near(building.relocate_core)),
    Pattern("move to Z_Y_X", travel.move),
    Pattern("move DIRECTION", _near(travel.stride)),
    Pattern("move up|down", travel.climb),
    Pattern("teleport to Z_Y_X", travel.teleport),
    Pattern("display monster list", monsters.list_monsters),
    Pattern("summon MONSTER", monsters.summon),
    Pattern("summon N MONSTER", lambda play, number, kind: monsters.summon(play, kind, number)),
    Pattern("summon by NAME", monsters.summon_by),
    Pattern("dismiss defeated", monsters.dismiss_defeated),
    Pattern("dismiss MONSTERS", lambda play, units: monsters.dismiss(play, *units)),
    Pattern("order MONSTERS to Z_Y_X", lambda play, units, to: monsters.give_order(play, "go", to, *units)),
    Pattern(
        "order MONSTERS patrol [to] Z_Y_X", lambda play, units, _, to: monsters.give_order(play, "patrol", to, *units)
    ),
    Pattern("order MONSTERS hold|follow", lambda play, units, kind: monsters.give_order(play, kind, None, *units)),
    Pattern("progress turn", turn.progress),
    Pattern("step", turn.step),
    Pattern("run on", turn.run_on),
    Pattern("stop turn", turn.hold),
    Pattern("play on", chronicle.play_on),
    Pattern("chronicle", chronicle.tell),
    Pattern("break traps [MODIFIER]", turn.roll_traps),
    Pattern("break trap at Z_Y_X [st N] [MODIFIER]", raids.try_trap),
    Pattern("next party", arrivals.tell),
    Pattern("next party N", arrivals.choose),
    Pattern("forecast choice|parties", _forecast_choice, is_forecast=True),
    Pattern("cast SPELL [on NAME]", casting.cast),
    Pattern("effect LABEL dungeon|adventurers N [at Z_Y_X]", casting.hand_effect),
    Pattern("pad dungeon|adventurers N [at Z_Y_X]", combat.set_modifier),
    Pattern("pad", combat.show_pads),
    Pattern("forecast fight [at Z_Y_X]", _forecast_fight, is_forecast=True),
    Pattern("forecast", _forecast_raid, is_forecast=True),
    Pattern("party RANK N at Z_Y_X", editing.place_party),
    Pattern("party PARTY to Z_Y_X", editing.move_party),
    Pattern("party PARTY goal Z_Y_X", editing.set_goal),
    Pattern("party PARTY home", editing.send_home),
    Pattern("party PARTY add N", editing.reinforce),
    Pattern("party PARTY add thief|healer|mage|champion", editing.reinforce_with),
    Pattern("party PARTY loot N", editing.set_loot),
    Pattern("party PARTY name TITLE", editing.name_party),
    Pattern("place NAME [at] Z_Y_X", lambda play, unit, _, at: editing.place_unit(play, unit, at)),
    Pattern("place MONSTERS at Z_Y_X", editing.place_units),
    Pattern("add MONSTER at Z_Y_X", editing.place_monster),
    Pattern("set mana N", editing.set_mana),
    Pattern("set reputation NUMBER", editing.set_reputation),
    Pattern("set cores lost N", editing.set_cores_lost),
    Pattern("set actions N", editing.set_actions),
    Pattern("set concentration N at Z_Y_X", editing.set_concentration),
    Pattern("clear concentration at Z_Y_X", lambda play, at: editing.set_concentration(play, None, at)),
    Pattern(
        "paint earth|floor|down|up|core|circle at Z_Y_X",
        lambda play, kind, at: editing.paint(play, Tile(kind=kind), at),
    ),
    Pattern("paint trap TRAP at Z_Y_X", lambda play, kind, at: editing.paint(play, building.trap_tile(kind), at)),
    Pattern("paint portal at Z_Y_X to Z_Y_X", editing.paint_portal),
    Pattern("paint FACILITY at Z_Y_X", lambda play, kind, at: editing.paint(play, building.facility_tile(kind), at)),
    Pattern("define monster|trap|facility|spell LABEL FIELD_VALUE…", editing.define),
    Pattern("forget monster|trap|facility|spell TITLE", editing.forget),
    Pattern("fog reveal|cover Z_Y_X", _fog),
    Pattern("fog reveal|cover room Z_Y_X", lambda play, verb, at: editing.fog_room(play, at, verb == "reveal")),
    *(Pattern(usage, rule, listed=False) for usage, rule in _SYNONYMS.items()),
]
