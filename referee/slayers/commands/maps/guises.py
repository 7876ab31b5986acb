"""What a figure on the map is and seems: disguises, objects, and how many squares it covers."""

from referee.base.text import text
from referee.engine import by_hand
from referee.engine.scene import Square
from referee.slayers.commands.characters import roster
from referee.slayers.commands.maps import walking
from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.maps.placing import free_places

_OBJECT_LIFE, _OBJECT_DEFENSE = 10, 10


def disguise(play: SlayersPlay, unit_id: int, name: str | None) -> None:
    """The players see an object of that name. With None, they see it for what it is."""
    unit = play.state.units[unit_id]
    if name and unit.side == "hero":
        play.refuse("guise.no_hero", name=unit.name)
    play.put(changed := unit.edited({"disguise": name or None}))
    if changed.disguise:
        play.log(text("guise.disguised", name=unit.name, guise=changed.disguise), "gm")
    elif unit.disguise:
        line = text("guise.unmasked", name=unit.name, guise=unit.disguise)
        play.log(line, "alert", about=(unit_id,), public=True)
    else:
        play.answers.append(text("guise.none", name=unit.name))


def add_object(play: SlayersPlay, name: str | None, square: Square | None = None) -> None:
    """It can be attacked, takes no turn and is worth no experience."""
    made = Character.checked({"name": name or next(play.numbered_names("Object")), "is_object": True})
    by_hand.refuse_taken(play.state, made.name)
    if name:
        play.keep_as_typed(made.name)
    (added,) = play.enlist([made.with_printed({"max_life": _OBJECT_LIFE, "defense": _OBJECT_DEFENSE, "walk": 0})])
    play.log(text("slayers.added", names=(added.name,)), "gm")
    if square:
        walking.place(play, added.id, square)
    else:
        roster.keep_offstage(play, [added])


def set_object(play: SlayersPlay, unit_id: int, is_object: bool) -> None:
    unit = play.state.units[unit_id]
    play.put(unit.but(is_object=is_object))
    play.log(text("guise.object" if is_object else "guise.creature", name=unit.name), "gm")


def set_span(play: SlayersPlay, unit_id: int, span: int) -> None:
    """It moves aside if it does not fit where it stands."""
    unit = play.state.units[unit_id].edited({"span": span})
    if at := play.state.square_of(unit):
        near = next(free_places(play.state, at, unit.span, leaving=(unit_id,)), at)
        walking.require_free(play, unit, near)
        unit = unit.but(at=near)
    play.put(unit)
    play.log(text("guise.span", name=unit.name, span=unit.span), "gm")
