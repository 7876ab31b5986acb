"""The typed commands of Wizard of the Dungeon."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import partial

from referee.base.errors import Malformed
from referee.base.text import Text
from referee.console import arguments
from referee.console.patterns import Cursor, Pattern, Slot
from referee.engine import fog, rolls
from referee.wizard import building, combat, editing, forecast, monsters, terrain, travel, turn
from referee.wizard.catalogue import Facility, Kind, MonsterKind, Spell, TrapKind
from referee.wizard.places import DIRECTIONS, HERE, SIDE, Place, shifted
from referee.wizard.rules import RANKS
from referee.wizard.state import Tile, WizardPlay


def _kinds(what: str, model: type[Kind]) -> Slot:
    return arguments.named(what, lambda state: {kind.name: kind for kind in state.kinds_of(model)})


def _trap(cursor: Cursor, at: int) -> Iterator[tuple[TrapKind, int]]:
    """A kind of trap by its name or its strength."""
    yield from _kinds("trap", TrapKind)(cursor, at)
    yield from ((building.trap_of_strength(cursor.state, n), end) for n, end in arguments.SLOTS["N"](cursor, at))


def _times(cursor: Cursor, at: int) -> Iterator[tuple[int, int]]:
    yield from arguments.one_of("times", {"once": 1, "twice": 2, "thrice": 3})(cursor, at)
    for times, end in arguments.SLOTS["N"](cursor, at):
        if not 1 <= times < SIDE:
            raise Malformed("typed.times", most=SIDE - 1)
        yield from ((times, after) for _, after in arguments.one_of("word", ("times", "time"))(cursor, end))


def _party(cursor: Cursor, at: int) -> Iterator[tuple[int, int]]:
    known = {spelling: n for n, party in cursor.state.parties.items() for spelling in (party.name, str(n))}
    return arguments.one_of("party", known)(cursor, at)


SLOTS: dict[str, Slot] = {
    "DIRECTION": arguments.one_of("direction", DIRECTIONS),
    "TIMES": _times,
    "Z_Y_X": arguments.numbers(3, "place"),
    "RANK": arguments.one_of("rank", RANKS),
    "MONSTER": _kinds("monster", MonsterKind),
    "FACILITY": _kinds("facility", Facility),
    "SPELL": _kinds("spell", Spell),
    "TRAP": _trap,
    "PARTY": _party,
    "TEST": arguments.one_of(
        "test", {stat: partial(lambda stat, unit: rolls.stat_trial(unit, stat), stat) for stat in ("st", "hp", "mhp")}
    ),
}


def _near(rule: Callable[..., None]) -> Callable[..., None]:
    """Gives a rule the tile in the direction typed last, or with none the wizard's own."""
    return lambda play, *values: rule(play, *values[:-1], shifted(play.state.wizard.at, values[-1] or HERE))


def _portal(play: WizardPlay, before: Place | None, to: Place, after: Place | None) -> None:
    building.install_portal(play, shifted(play.state.wizard.at, before or after or HERE), to)


def _fog(play: WizardPlay, verb: str, place: Place) -> None:
    terrain.require_inside(play.state, place)
    fog.brush(play, place[0], (SIDE, SIDE), [(place[2], place[1])], verb == "reveal")


def _forecast_fight(play: WizardPlay, place: Place | None) -> None:
    found = deque(forecast.forecast_fight(play.state, place or next(iter(play.state.fights()), HERE)), 1)[0]
    play.answers += [*found.lines, found.verdict]
    play.report.update(rounds=len(found.rounds), survivors={unit.name: unit.life for unit in found.survivors})
    play.report.update(exact=found.exact)


def _forecast_raid(play: WizardPlay) -> None:
    found = deque(forecast.forecast_raid(play.state), 1)[0]
    play.answers += [found.verdict, Text("forecast.raid_assumes")]
    play.report.update(chance=found.core_taken.chance, margin=found.core_taken.margin, runs=found.core_taken.runs)


PATTERNS = [
    Pattern("excavate DIRECTION [TIMES]", building.excavate_toward),
    Pattern("landfill stairs", building.landfill_stairs),
    Pattern("landfill DIRECTION", _near(building.landfill)),
    Pattern("install downward stairs", lambda play: building.dig_stairs(play, "down")),
    Pattern("install upward stairs", lambda play: building.dig_stairs(play, "up")),
    Pattern("install core [DIRECTION]", _near(building.install_core)),
    Pattern("install circle [DIRECTION]", _near(building.install_circle)),
    Pattern("install trap TRAP [DIRECTION]", _near(building.install_trap)),
    Pattern("install portal [DIRECTION] to Z_Y_X [DIRECTION]", _portal),
    Pattern(
        "install [facility] FACILITY [DIRECTION]",
        _near(lambda play, _, kind, at: building.install_facility(play, kind, at)),
    ),
    Pattern("remove [DIRECTION]", _near(building.remove)),
    Pattern("relocate core [DIRECTION]", _near(building.relocate_core)),
    Pattern("move to Z_Y_X", travel.move),
    Pattern("move DIRECTION", _near(travel.stride)),
    Pattern("teleport to Z_Y_X", travel.teleport),
    Pattern("display monster list", monsters.list_monsters),
    Pattern("summon MONSTER", monsters.summon),
    Pattern("dismiss defeated", monsters.dismiss_defeated),
    Pattern("dismiss NAME", monsters.dismiss),
    Pattern("order NAME to Z_Y_X", lambda play, unit, to: monsters.give_order(play, "go", to, unit)),
    Pattern("order NAME patrol [to] Z_Y_X", lambda play, unit, _, to: monsters.give_order(play, "patrol", to, unit)),
    Pattern("order NAME hold|follow", lambda play, unit, kind: monsters.give_order(play, kind, None, unit)),
    Pattern("progress turn", turn.progress),
    Pattern("step", turn.step),
    Pattern("stop turn", turn.hold),
    Pattern("break traps [MODIFIER]", turn.roll_traps),
    Pattern("cast SPELL [on NAME]", combat.cast),
    Pattern("effect LABEL dungeon|adventurers N [at Z_Y_X]", combat.hand_effect),
    Pattern("pad dungeon|adventurers N [at Z_Y_X]", combat.set_modifier),
    Pattern("pad", combat.show_pads),
    Pattern("forecast fight [at Z_Y_X]", _forecast_fight),
    Pattern("forecast", _forecast_raid),
    Pattern("party RANK N at Z_Y_X", editing.place_party),
    Pattern("party PARTY to Z_Y_X", editing.move_party),
    Pattern("party PARTY goal Z_Y_X", editing.set_goal),
    Pattern("party PARTY home", editing.send_home),
    Pattern("party PARTY add N", editing.reinforce),
    Pattern("party PARTY loot N", editing.set_loot),
    Pattern("place NAME [at] Z_Y_X", lambda play, unit, _, at: editing.place_unit(play, unit, at)),
    Pattern("add MONSTER at Z_Y_X", editing.place_monster),
    Pattern("set mana N", editing.set_mana),
    Pattern("set reputation NUMBER", editing.set_reputation),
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
]
