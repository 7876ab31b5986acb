"""What a temple does for its fee. Its priests do not fail."""

from referee.base.errors import Impossible
from referee.slayers.commands.effects import conditions, healing, wounds
from referee.slayers.model.character import Character
from referee.slayers.model.gear import Ware
from referee.slayers.model.holdings import Held
from referee.slayers.model.state import SlayersPlay
from referee.slayers.model.vocabulary import Heal
from referee.slayers.queries.characters import goods
from referee.slayers.queries.effects.situation import Situation
from referee.slayers.queries.things import shops


def count_needed(unit: Character, ware: Ware, count: int) -> int:
    """Nobody pays for more healing than there are wounds."""
    if ware.id != shops.TEMPLE_HEALING:
        return count
    if not shops.wounds_to_heal(unit):
        raise Impossible("temple.nothing_to_heal", name=unit.name)
    return min(count, shops.wounds_to_heal(unit))


def serve(play: SlayersPlay, unit_id: int, ware: Ware, count: int) -> None:
    unit = play.state.units[unit_id]
    if ware.id == shops.TEMPLE_HEALING:
        wounds.heal(play, unit_id, ware.title, count)
    elif ware.id == "temple_cure_all":
        if unit.state == "dead":
            raise Impossible("temple.nothing_to_heal", name=unit.name)
        conditions.end_these(play, unit_id, healing.lost_limbs(unit))
        _cast(play, "Heal all", ware, play.state.units[unit_id])
    elif ware.id == "temple_resurrection":
        _cast(play, "Resurrection", ware, _last_to_die(play))


def _cast(play: SlayersPlay, spell: str, ware: Ware, patient: Character) -> None:
    use = goods.ours("spell", spell).use
    for effect in use.effects if use else ():
        if isinstance(effect, Heal):
            healing.heal(play, Held(effect, ware.title, "use"), Situation(patient), patient.max_life - patient.life)


def _last_to_die(play: SlayersPlay) -> Character:
    """Heroes come before allies."""
    company = (unit for unit in play.state.units.values() if unit.is_with_party and unit.id not in play.state.unseen)
    dead = [unit for unit in company if unit.state == "dead" and not unit.is_summoned and not unit.is_object]
    if not dead:
        raise Impossible("temple.nobody_dead")
    return max(dead, key=lambda unit: (unit.side == "hero", unit.died_at or 0))
