"""Learning talents and spells."""

from typing import Any

from referee.base.errors import Impossible, Malformed
from referee.base.text import text
from referee.engine import by_hand
from referee.slayers.model.character import Character
from referee.slayers.model.entries import Entry, Owned
from referee.slayers.model.gear import Spell
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.characters import belongings
from referee.slayers.queries.characters.describing import ranked
from referee.slayers.queries.characters.learnable import (
    access_level,
    choices_for,
    knows,
    needs_scroll,
    rank_of,
    scroll_index,
    why_closed,
    why_kept,
    why_no_spell,
    why_not_for,
    with_rank,
)


def learn_talent(
    play: SlayersPlay, unit_id: int, talent: Entry, rank: int | None = None, choice: str | None = None
) -> None:
    """One more rank, or all up to this one. Each costs a talent point."""
    unit = play.state.units[unit_id]
    known = rank_of(unit, talent, choice)
    rank = known + 1 if rank is None else rank
    if rank < 1:
        raise Malformed("invalid.too_small", name=text("field.rank"), value=rank, limit=1)
    if rank <= known:
        raise Impossible("hero.knows_already", name=unit.name, what=ranked(talent, known))
    if reason := why_closed(unit, talent, rank):
        play.refuse(reason.key, **reason.args)
    if unit.talent_points < rank - known:
        play.refuse("hero.lacks_talent_points", name=unit.name, points=rank - known, left=unit.talent_points)
    learnt = unit
    for next_rank in range(known + 1, rank + 1) if "once" in talent.choice_rules else (rank,):
        chosen = choice or _asked_choice(play, learnt, talent)
        if chosen and (reason := why_not_for(learnt, talent, chosen)):
            play.refuse(reason.key, **reason.args)
        learnt = with_rank(learnt, talent, next_rank, chosen)
    by_hand.put_edited(play, learnt.but(talent_points=max(0, unit.talent_points - rank + known)))
    play.log(text("hero.learns", name=unit.name, what=ranked(talent, rank)), "good", about=(unit_id,))


def grant(play: SlayersPlay, unit_id: int, entry: Entry, ranks: int = 1, choice: str | None = None) -> None:
    """The GM's hand: so many ranks of a talent or an ability more, or fewer, at no cost."""
    unit = play.state.units[unit_id]
    known = rank_of(unit, entry, choice)
    rank = max(0, known + ranks)
    if rank == known:
        raise Impossible("pack.has_none", name=unit.name, thing=entry.title)
    choice = choice or (_asked_choice(play, unit, entry) if ranks > 0 else None)
    by_hand.put_edited(play, with_rank(unit, entry, rank, choice))
    what = ranked(entry, max(rank, known))
    play.log(text("slayers.given" if ranks > 0 else "slayers.taken", name=unit.name, gear=what), "gm")


def edit_owned(play: SlayersPlay, unit_id: int, owned: Owned, changes: dict[str, Any] | None) -> None:
    """Changes its rank or choices. With None it is taken away."""
    unit = play.state.units[unit_id]
    field = "talents" if owned in unit.talents else "abilities"
    before: tuple[Owned, ...] = getattr(unit, field)
    index = before.index(owned)
    changed = () if changes is None else (owned.edited(changes),)
    by_hand.put_edited(play, unit.but(**{field: (*before[:index], *changed, *before[index + 1 :])}))
    if changed:
        play.log(text("hero.now_has", name=unit.name, what=ranked(owned.entry, changed[0].rank)), "gm")
    else:
        play.log(text("slayers.taken", name=unit.name, gear=owned.entry.title), "gm")


def learn_spell(play: SlayersPlay, unit_id: int, spell: Entry) -> None:
    """It uses up its scroll, and its access level of the smallest allowance that has room for it."""
    unit = play.state.units[unit_id]
    if knows(unit, spell):
        raise Impossible("hero.knows_already", name=unit.name, what=spell.title)
    if reason := why_no_spell(unit, spell):
        play.refuse(reason.key, **reason.args)
    if (scroll := scroll_index(unit, spell)) is not None:
        unit = belongings.without(unit, "items", scroll)
    elif needs_scroll(unit):
        play.refuse("hero.needs_scroll", name=unit.name, what=spell.title)
    level, allowances = access_level(unit, spell) or 0, sorted(unit.spell_levels)
    if (fitting := next((at for at, room in enumerate(allowances) if room >= level), None)) is not None:
        allowances[fitting] -= level
    by_hand.put_edited(
        play, belongings.with_given(unit.but(spell_levels=tuple(filter(None, allowances))), Spell.of(spell))
    )
    play.log(text("hero.learns", name=unit.name, what=spell.title), "good", about=(unit_id,))


def unlearn_spell(play: SlayersPlay, unit_id: int, spell: Entry) -> None:
    """Its access level joins the largest allowance, so that several spells can be traded for one."""
    unit = play.state.units[unit_id]
    if not knows(unit, spell):
        raise Impossible("deed.lacks", name=unit.name, what=spell.title)
    if reason := why_kept(unit, spell):
        play.refuse(reason.key, **reason.args)
    level = access_level(unit, spell) or 0
    *smaller, largest = sorted(unit.spell_levels) or [0]
    changes = {
        "spells": tuple(known for known in unit.spells if known.key != spell.key),
        "spell_levels": (*smaller, largest + level),
        "unlearnt": (*unit.unlearnt, (unit.level, level)),
    }
    by_hand.put_edited(play, unit.edited(changes))
    play.log(text("hero.unlearns", name=unit.name, what=spell.title, level=level), about=(unit_id,))


def _asked_choice(play: SlayersPlay, unit: Character, entry: Entry) -> str | None:
    options = choices_for(unit, entry)
    if not options:
        return None
    listed = [text("hero.plain", words=title) for title in options.values()]
    return list(options)[play.choices.ask(text("hero.choose_for", what=entry.title), listed)]
