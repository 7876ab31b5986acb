"""Which of a character's gear an effect can harm."""

from collections.abc import Sequence

from referee.slayers.model.character import Character
from referee.slayers.model.gear import Armour, Weapon
from referee.slayers.model.vocabulary import Wear


def exposed(unit: Character, effect: Wear, attack: str | None = None) -> Sequence[Weapon | Armour]:
    """The best first. `attack` is the kind that the character has just made."""
    pieces: list[Weapon | Armour] = []
    if effect.what == "armour":
        pieces += (piece for piece in unit.worn if piece.material != "natural" and piece.armour > 0)
    elif weapon := unit.weapon(attack or "") or unit.weapon(unit.attack) or unit.weapon("melee"):
        pieces += [] if weapon.natural else [weapon]
    if effect.metal_only:
        pieces = [piece for piece in pieces if piece.is_metal and not piece.is_magical]
    return sorted(pieces, key=figure, reverse=True)


def figure(piece: Weapon | Armour) -> int:
    return piece.bonus if isinstance(piece, Weapon) else piece.armour
