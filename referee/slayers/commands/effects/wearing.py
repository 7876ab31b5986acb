"""Weapons and armour that rust or are shattered."""

from referee.base.text import text
from referee.engine.by_hand import put_edited
from referee.slayers.model.character import Character
from referee.slayers.model.gear import Armour, Weapon
from referee.slayers.model.holdings import Held
from referee.slayers.model.state import SlayersPlay
from referee.slayers.model.vocabulary import Wear
from referee.slayers.queries.characters import belongings
from referee.slayers.queries.effects import wear
from referee.slayers.queries.effects.situation import Situation


def wear_down(play: SlayersPlay, held: Held[Wear], situation: Situation, unit: Character) -> None:
    effect = held.effect
    exposed = wear.exposed(unit, effect, situation.attack)
    if not exposed:
        return
    piece = exposed[0]
    if effect.amount and len(exposed) > 1:
        purpose = text("worn.which_piece", what=held.title, name=unit.name)
        source = situation.own
        piece = exposed[play.dice.roll(len(exposed), purpose, play.state.is_hero(source), source.id).value - 1]
    if piece.is_magical:
        return
    if effect.amount is None:
        worse = None
        line = text("worn.destroyed", name=unit.name, gear=piece.title)
    else:
        worse = _lessened(piece, situation.whole(effect.amount, held.values))
        line = text("worn.damaged" if worse.ready else "worn.ruined", name=unit.name, gear=piece.title)
    put_edited(play, belongings.with_bare_hands(unit, belongings.with_exchanged(unit, piece, worse)))
    play.log(line, "harm" if unit.is_with_party else "good", about=(unit.id,), public=True)


def _lessened(piece: Weapon | Armour, points: int) -> Weapon | Armour:
    """Ruined armour goes to the pack, as it can be repaired."""
    if isinstance(piece, Weapon):
        return piece.edited({"bonus": piece.bonus - points})
    return piece.but(armour=max(0, piece.armour - points), ready=piece.armour > points)
