"""Finding what a typed name means among a character's talents, spells and gear, and using it."""

from collections.abc import Mapping, Sequence
from functools import partial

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
from referee.slayers.queries.combat import readiness
from referee.slayers.queries.combat.actions import Action
from referee.slayers.queries.combat.means import is_active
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
    action = partial(Action, unit_id, targets=tuple(targets), at=at, edits=edits or {})
    owned, is_gear = _entry_named(unit, name), bool(belongings.places_named(unit, name))
    if owned and owned.entry.use:
        using.perform(play, action("entry", owned.entry.key), count)
    elif owned and not is_gear:
        _remind_of(play, unit, owned)
    else:
        if not is_gear:
            _refuse_entry(unit, name)
        shelf, index = belongings.owned_named(unit, name)
        good = belongings.on_shelf(unit, shelf)[index]
        if isinstance(good, Spell):
            _use_spell(play, action("spell", good.key), index)
        elif readiness.is_carried_out(good) and (is_aimed or isinstance(good, Item)):
            using.perform(play, action("thing", good.key), count)
        else:
            pack.take_up(play, unit_id, shelf, index)


def _use_spell(play: SlayersPlay, casting: Action, index: int) -> None:
    """After a change of spell it is cast only if the change has worked and has left the action."""
    unit, is_aimed = play.state.units[casting.actor], bool(casting.targets or casting.at)
    was_active = is_active(unit, unit.spells[index])
    if not (is_aimed and was_active):
        preparing.switch_spell(play, unit.id, index)
    fight, is_chosen = play.state.fight, play.state.units[unit.id].spells[index].ready
    has_acted = fight is not None and fight.turn.acted
    if is_aimed and (was_active or (is_chosen and not has_acted)):
        using.perform(play, casting)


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
    everything = (*(owned for owned, _ in uses.usable(unit).values()), *unit.all_talents, *unit.abilities)
    for owned in everything:
        if loose(name) in (loose(owned.entry.name), loose(owned.entry.german or owned.entry.name)):
            return owned
    shipped = rulebook.find(name, "talent", "ability")
    return next((owned for owned in everything if shipped and owned.entry.key == shipped.key), None)


def _refuse_entry(unit: Character, name: str) -> None:
    """For a talent or an ability that the character lacks, or that is misspelt."""
    if entry := rulebook.find(name, "talent", "ability"):
        raise Impossible("deed.lacks", name=unit.name, what=entry.title)
    known = [owned.entry.name for owned in (*unit.all_talents, *unit.abilities)]
    if nearest(name, known):
        raise unknown(text("expected.gear"), name, known)
