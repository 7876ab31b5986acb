"""The typed commands of Dungeonslayers."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from referee.base.errors import Malformed, unknown
from referee.base.text import Text, text
from referee.campaign.table import Outcome, Table
from referee.console import arguments
from referee.console.patterns import Cursor, Pattern
from referee.console.patterns import Slot as Reader
from referee.engine import by_hand
from referee.engine.rolls import Trial
from referee.engine.scene import Square
from referee.slayers import views
from referee.slayers.characters import bestiary, named_tests, roster
from referee.slayers.characters.character import AttackKind, Character
from referee.slayers.characters.gear import GEAR_TYPES, Gear, Slot, shipped_gear
from referee.slayers.combat import aftermath, attacks, forecast, initiative, rounds
from referee.slayers.combat.targeting import Strike
from referee.slayers.maps import drawing, traps, walking
from referee.slayers.state import SlayersPlay
from referee.storage import library

_SLOT_OF: dict[str, Slot] = {"weapon": "weapons", "armour": "armour", "spell": "spells"}


def _test(cursor: Cursor, at: int) -> Iterator[tuple[Callable[[Character], Trial], int]]:
    known = (*named_tests.NAMED, *Character.STATS)
    cursor.expect(at, "test", known)
    for phrase, end in arguments.phrases(cursor, at):
        parts = [arguments.folded(part).replace(" ", "_") for part in phrase.split("+")]
        if all(part in (known if len(parts) == 1 else Character.STATS) for part in parts):
            yield partial(named_tests.trial, what="+".join(parts)), end


SLOTS: dict[str, Reader] = {
    "X_Y": arguments.numbers(2, "square"),
    "TEST": _test,
    "KIND": arguments.one_of("attack", ("melee", "shoot", "shoot_chant")),
    "CREATURE": arguments.named(
        "creature", lambda state: {c.name: c for c in (*library.read().creatures, *bestiary.every(state))}
    ),
    "GEAR": arguments.named(
        "gear", lambda _: {name: gear for slot in GEAR_TYPES for name, gear in shipped_gear(slot).items()}
    ),
    "MAP": arguments.named("map", lambda state: {of.name: number for number, of in state.maps.items()}),
}


def _owned(play: SlayersPlay, unit_id: int, name: str) -> tuple[Slot, int]:
    unit = play.state.units[unit_id]
    owned = {gear.name: (slot, index) for slot in GEAR_TYPES for index, gear in enumerate(getattr(unit, slot))}
    for other, place in owned.items():
        if arguments.folded(other) == arguments.folded(name):
            return place
    raise unknown(text("expected.gear"), name, owned)


def _use(play: SlayersPlay, unit_id: int, name: str) -> None:
    slot, index = _owned(play, unit_id, name)
    if slot == "spells":
        attacks.switch_spell(play, unit_id, index)
    else:
        roster.ready(play, unit_id, slot, index)


def _give(play: SlayersPlay, unit_id: int, what: str, name: str, values: Mapping[str, Any] | None) -> None:
    gear: Gear = GEAR_TYPES[_SLOT_OF[what]].checked({"name": name, **(values or {})})
    roster.give(play, unit_id, gear)


def _striking(rule: Callable[[SlayersPlay, Strike], None]) -> Callable[..., None]:
    def typed(
        play: SlayersPlay,
        a: int,
        b: int,
        kind: AttackKind | None,
        undefendable: bool,
        by: int | None,
        edits: dict[str, Any] | None,
    ) -> None:
        for name, value in (edits or {}).items():
            if not isinstance(value, int):
                raise Malformed("invalid.whole", name=name, value=str(value))
        counts = {**({"situation": by} if by else {}), **(edits or {})}
        rule(play, Strike(a, b, kind or play.state.units[a].attack, undefendable, counts))

    return typed


def _add(play: SlayersPlay, number: int | None, creature: Character, near: Square | None, hidden: bool) -> None:
    library.add_copies(play, 1 if number is None else number, creature, near, hidden)


def _modify_until(
    play: SlayersPlay, unit: int, stat: str, amount: float, name: str | None, until: str, of: int, secret: bool
) -> None:
    values = {"name": name or "Modifier", "stat": stat, "amount": amount, "secret": secret or play.secret}
    by_hand.put_modifier(play, unit, None, {**values, "until": until, "until_turn_of": of})


def _list_bestiary(play: SlayersPlay, search: str | None) -> None:
    for creature in bestiary.matching(bestiary.every(play.state), search or ""):
        play.answers.append(text("check.public", trial=creature.name, roll=bestiary.outline(creature)))


def _forecast(play: SlayersPlay, unit_ids: tuple[int, ...] | None) -> None:
    chosen = unit_ids or [seat.unit for seat in play.state.seats] or list(play.state.units)
    found = deque(forecast.forecast(play.state, chosen), 1)[0]
    falls = {play.state.units[hero].name: estimate for hero, estimate in found.falls.items()}
    play.answers += [*found.lines(play.state), Text("forecast.tactics")]
    play.report.update(chance=found.heroes_win.chance, margin=found.heroes_win.margin, runs=found.heroes_win.runs)
    play.report.update(rounds=found.rounds_at(0.5), falls={name: estimate.chance for name, estimate in falls.items()})


def _portrait(play: SlayersPlay, unit_id: int, path: str) -> None:
    from referee.exchange import pictures

    roster.set_portrait(play, unit_id, pictures.portrait(Path(path)))


def _share(table: Table, creature: Character) -> Outcome:
    library.keep(creature, table.file.picture(creature.portrait or ""))
    return Outcome(answers=[text("table.in_library", name=creature.name)])


def _rectangle(play: SlayersPlay, corner: Square, other: Square | None) -> list[Square]:
    return drawing.rectangle(play.state.map, corner, other)


PATTERNS = [
    Pattern("add hero|foe TITLE", roster.add_blank),
    Pattern("add [N] CREATURE [at X_Y] [hidden]", _add),
    Pattern("portrait NAME off", lambda play, unit: roster.set_portrait(play, unit, None)),
    Pattern("portrait NAME from TEXT", _portrait),
    Pattern("duplicate NAME", roster.duplicate),
    Pattern("sheet NAME FIELD_VALUE…", roster.edit),
    Pattern("give NAME GEAR", roster.give),
    Pattern("give NAME weapon|armour|spell LABEL [FIELD_VALUE…]", _give),
    Pattern(
        "gear NAME LABEL FIELD_VALUE…",
        lambda play, unit, name, values: roster.edit_gear(play, unit, *_owned(play, unit, name), values),
    ),
    Pattern("take NAME TITLE", lambda play, unit, name: roster.take(play, unit, *_owned(play, unit, name))),
    Pattern("use NAME TITLE", _use),
    Pattern(
        "condition NAME LABEL [off]", lambda play, unit, name, off: roster.set_condition(play, unit, name, not off)
    ),
    Pattern("modify NAME STAT NUMBER [LABEL] until start|end of NAME [secret]", _modify_until),
    Pattern("place NAME X_Y", walking.place),
    Pattern("place NAME off", walking.take_off),
    Pattern("walk NAME X_Y", walking.walk),
    Pattern("run NAME X_Y", lambda play, unit, to: walking.walk(play, unit, to, running=True)),
    Pattern("attack NAME NAME [KIND] [undefendable] [MODIFIER] [with FIELD_VALUE…]", _striking(attacks.attack)),
    Pattern("odds attack NAME NAME [KIND] [undefendable] [MODIFIER] [with FIELD_VALUE…]", _striking(attacks.tell_odds)),
    Pattern(
        "cast NAME [on NAME] [MODIFIER]",
        lambda play, a, b, by: _striking(attacks.attack)(play, a, b or a, "spell", False, by, None),
    ),
    Pattern(
        "odds cast NAME [on NAME] [MODIFIER]",
        lambda play, a, b, by: _striking(attacks.tell_odds)(play, a, b or a, "spell", False, by, None),
    ),
    Pattern("correct damage N", attacks.correct_damage),
    Pattern("aim NAME", attacks.aim),
    Pattern("spend NAME N LABEL [STAT NUMBER]", attacks.spend_slayer_points),
    Pattern("fight in view", lambda play: rounds.start(play, views.in_view(play.state))),
    Pattern("fight [NAMES]", rounds.start),
    Pattern("next", rounds.next_turn),
    Pattern("wait", rounds.wait),
    Pattern("act NAME", rounds.act_now),
    Pattern("join NAME", initiative.join),
    Pattern("leave NAME", initiative.leave),
    Pattern("reorder NAME [to] N", lambda play, unit, _, position: initiative.reorder(play, unit, position)),
    Pattern("end fight", aftermath.end_fight),
    Pattern("catch breath", aftermath.catch_breath),
    Pattern("share experience", aftermath.share_experience),
    Pattern("forecast [NAMES]", _forecast),
    Pattern("bestiary keep NAME", bestiary.keep),
    Pattern("bestiary share CREATURE", _share, on_table=True),
    Pattern("bestiary forget CREATURE", bestiary.forget),
    Pattern("bestiary [TITLE]", _list_bestiary),
    Pattern("map new LABEL N N [solid]", drawing.new_map),
    Pattern("map use MAP", drawing.use_map),
    Pattern("map rename TITLE", drawing.rename_map),
    Pattern("map resize N N", drawing.resize_map),
    Pattern("map delete", drawing.delete_map),
    Pattern(
        "draw floor|wall|obstacle|water X_Y [to X_Y]",
        lambda play, what, a, b: drawing.paint(play, what, _rectangle(play, a, b)),
    ),
    Pattern("draw room X_Y to X_Y", lambda play, a, b: drawing.draw_room(play, _rectangle(play, a, b))),
    Pattern("draw line X_Y to X_Y", lambda play, a, b: drawing.add_wall(play, (*a, *b))),
    Pattern("draw note X_Y TEXT", drawing.put_note),
    Pattern("door X_Y open|closed|secret", drawing.put_door),
    Pattern("door X_Y to X_Y open|closed|secret", lambda play, a, b, how: drawing.put_thin_door(play, (*a, *b), how)),
    Pattern("erase line X_Y to X_Y", lambda play, a, b: drawing.erase_line(play, (*a, *b))),
    Pattern("erase X_Y", lambda play, at: drawing.erase(play, [(at[0] + 0.5, at[1] + 0.5)])),
    Pattern("trap X_Y [FIELD_VALUE…]", lambda play, at, values: drawing.edit_trap(play, at, values or {})),
    Pattern("notice NAMES at X_Y", traps.notice),
    Pattern("disarm NAME at X_Y", traps.disarm),
    Pattern("smash NAME at X_Y", traps.smash),
    Pattern("spring NAME at X_Y", traps.spring),
    Pattern("fog reveal|cover room X_Y", lambda play, verb, at: drawing.fog_room(play, at, verb == "reveal")),
    Pattern(
        "fog reveal|cover X_Y [to X_Y]",
        lambda play, verb, a, b: drawing.fog_squares(play, _rectangle(play, a, b), verb == "reveal"),
    ),
]
