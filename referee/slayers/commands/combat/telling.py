"""What the journal says of a fight. The players' line counts only the foes whom they have met."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from referee.base.text import Text, text
from referee.engine import journal
from referee.slayers.model.character import Character
from referee.slayers.model.fight import Fight
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.queries.maps import knowledge

Naming = Callable[[Character], str]


def fight_ended(play: SlayersPlay, fight: Fight) -> None:
    state = play.state
    took_part = dict.fromkeys((*state.seated_ids(), *fight.left))
    foes = [state.units[key] for key in took_part if key in state.units and state.units[key].side == "foe"]
    foes = [foe for foe in foes if foe.standing or foe.id in fight.spoils]
    heroes = [unit for unit in state.order if unit.side == "hero" and unit.id not in state.hidden]
    is_lost = bool(heroes) and not any(hero.standing for hero in heroes)
    _write(play, foes, lambda told, name: _how_it_ended(fight, is_lost, told, name))


def outwitted(play: SlayersPlay, foes: Sequence[Character]) -> None:
    _write(play, foes, lambda told, name: text("journal.outwitted", foes=_counted(told, name)))


def _write(play: SlayersPlay, foes: Sequence[Character], tell: Callable[[Sequence[Character], Naming], Text]) -> None:
    if not foes:
        return
    names = knowledge.known_names(play.state)
    known = [foe for foe in foes if foe.id in names and _is_known_as_foe(play.state, foe)]
    public = tell(known, lambda foe: names[foe.id]) if known else False
    journal.write(play, tell(foes, lambda foe: foe.name), public=public)


def _is_known_as_foe(state: SlayersState, foe: Character) -> bool:
    return foe.id not in state.hidden and not knowledge.seems_a_thing(foe)


def _how_it_ended(fight: Fight, is_lost: bool, foes: Sequence[Character], name: Naming) -> Text:
    beaten = _counted([foe for foe in foes if not foe.standing], name)
    fled = _counted([foe for foe in foes if foe.standing and foe.id in fight.left], name)
    staying = _counted([foe for foe in foes if foe.standing and foe.id not in fight.left], name)
    parts = [text("journal.defeated", foes=beaten, rounds=fight.round)] if beaten else []
    if fled:
        parts.append(text("journal.fled", foes=fled))
    if staying:
        parts.append(text("journal.lost" if is_lost else "journal.broke_off", foes=staying))
    return text("word.sentences", parts=tuple(parts))


def _counted(foes: Sequence[Character], name: Naming) -> tuple[Text | str, ...]:
    kinds = Counter(re.sub(r" \d+$", "", name(foe)) for foe in foes)
    return tuple(
        text("room.counted", number=count, creature=kind) if count > 1 else kind for kind, count in kinds.items()
    )
