"""Finding what a typed name means among a character's talents, spells and gear, and using it."""

from collections.abc import Mapping, Sequence

from referee.base.errors import Impossible, nearest, unknown
from referee.base.names import loose
from referee.base.text import text
from referee.engine.scene import Square
from referee.slayers.book import rulebook
from referee.slayers.commands.characters import pack
from referee.slayers.commands.combat import preparing, using
from referee.slayers.commands.effects import reminding
from referee.slayers.model.character import Character
from referee.slayers.model.entries import Owned
from referee.slayers.model.gear import Item, Spell
from referee.slayers.model.holdings import Held
from referee.slayers.model.state import SlayersPlay
from referee.slayers.model.vocabulary import Remind
from referee.slayers.queries.characters import belongings
from referee.slayers.queries.combat import deeds, readiness
from referee.slayers.queries.combat.deeds import Means
from referee.slayers.queries.effects import reminders, uses


def use_named(
    play: SlayersPlay,
    unit_id: int,
    name: str,
    targets: Sequence[int] = (),
    at: Square | None = None,
    count: int | None = None,
    edits: Mapping[str, int] | None = None,
) -> None:
    """A spell is made active, or cast if it is active and has a target. Gear is made ready."""
    unit, is_aimed = play.state.units[unit_id], bool(targets or at)
    owned = _entry_named(unit, name)
    if owned and (owned.entry.use or not belongings.places_named(unit, name)):
        if owned.entry.use:
            using.perform(play, unit_id, Means("entry", owned.entry.key), targets, at, edits, count=count)
        else:
            _remind_of(play, unit, owned)
        return
    if not belongings.places_named(unit, name):
        if entry := rulebook.find(name, "talent", "ability"):
            raise Impossible("deed.lacks", name=unit.name, what=entry.title)
        _suggest_entry(unit, name)
    shelf, index = belongings.owned_named(unit, name)
    good = belongings.on_shelf(unit, shelf)[index]
    if isinstance(good, Spell):
        if not (is_aimed and deeds.is_active(unit, good)):
            preparing.switch_spell(play, unit_id, index)
        fight, is_ready = (
            play.state.fight,
            deeds.is_active(play.state.units[unit_id], play.state.units[unit_id].spells[index]),
        )
        if is_aimed and is_ready and (deeds.is_active(unit, good) or not (fight and fight.turn.acted)):
            using.perform(play, unit_id, Means("spell", good.key), targets, at, edits)
    elif readiness.is_carried_out(good) and (is_aimed or isinstance(good, Item)):
        using.perform(play, unit_id, Means("thing", good.key), targets, at, edits)
    else:
        pack.take_up(play, unit_id, shelf, index)


def withdraw_named(play: SlayersPlay, unit_id: int, name: str) -> None:
    unit = play.state.units[unit_id]
    owned = _entry_named(unit, name)
    if owned is None or not uses.spent_of(unit, owned.entry.key).declared:
        raise Impossible("uses.not_declared", name=unit.name, what=name[:60])
    using.withdraw(play, unit, owned.entry.key)


def _remind_of(play: SlayersPlay, unit: Character, owned: Owned) -> None:
    """What always applies, or is left to the table, needs no declaring."""
    entry = owned.entry
    reminding.tell(play, unit, reminders.worded(Held(Remind(kind="note"), entry.title, "owned", entry)))


def _entry_named(unit: Character, name: str) -> Owned | None:
    shipped = rulebook.find(name, "talent", "ability")
    owned = (*unit.all_talents, *unit.abilities)
    named = (
        talent
        for talent in owned
        if loose(name) in (loose(talent.entry.name), loose(talent.entry.german or talent.entry.name))
    )
    return next(named, None) or next((talent for talent in owned if shipped and talent.entry.key == shipped.key), None)


def _suggest_entry(unit: Character, name: str) -> None:
    known = [owned.entry.name for owned in (*unit.all_talents, *unit.abilities)]
    if nearest(name, known):
        raise unknown(text("expected.gear"), name, known)
