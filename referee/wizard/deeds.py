"""The list of the wizard's actions. The GM's tools and the wizard's player choose from it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from referee.base.text import Text, text
from referee.wizard import building, casting, monsters, price_list, study, terrain, traits, travel
from referee.wizard.catalogue import Facility, MonsterKind, Spell, TrapKind, TrapTrait
from referee.wizard.places import Place
from referee.wizard.state import SUBJECTS, Tile, WizardPlay, WizardState

Key = str | tuple[str, str]
Rule = Callable[[WizardPlay, Place], None]
USUAL_STRENGTH = 30
_TRAP_TRAITS: tuple[TrapTrait, ...] = ("holds", "blinds")


@dataclass(frozen=True)
class Deed:
    key: Key
    title: Text | str
    # In words where it depends on the tile.
    price: Text | int
    rule: Rule
    # Where it can be done: on the wizard's own tile, also beside him, or anywhere.
    reach: Literal["own", "near", "far"] = "near"
    detail: Text | str = ""
    # What it installs.
    tile: Tile | None = None
    in_rows: bool = False
    trait: str = "none"

    @property
    def intervenes(self) -> bool:
        """Whether it can be done at step 5 of a fight."""
        return self.key == "teleport" or self.key[0] in ("summon", "summoner", "cast")

    @property
    def takes_strength(self) -> bool:
        return self.key == "any_trap" or self.key[0] == "any_trap"


def digging(state: WizardState) -> list[Deed]:
    rules = state.rules
    stairs = _by_level(rules.stairs_price)
    return [
        Deed("dig", text("tool.dig"), _by_level(rules.excavate_price), building.excavate),
        Deed("down", text("tile.down"), stairs, _in_place(building.dig_stairs, "down"), "own"),
        Deed("up", text("tile.up"), stairs, _in_place(building.dig_stairs, "up"), "own"),
        Deed("fill", text("tool.fill"), _by_level(rules.landfill_price), building.landfill_any),
    ]


def installations(state: WizardState, strength: int = USUAL_STRENGTH) -> list[Deed]:
    """`strength` is that of a trap which is none of the catalogue's. A portal's rule only tries its site."""
    rules = state.rules
    circle = Deed("circle", text("tile.circle"), rules.circle_price, building.install_circle, in_rows=True)
    found = [_core(state), circle]
    for trap in state.kinds_of(TrapKind):
        title = text("steering.trap", name=trap.name, strength=trap.strength)
        found.append(_trap(state, ("trap", trap.name), _with_trait(state, title, trap.trait), trap))
    any_trap = building.trap_of_strength(state, strength)
    found.append(_trap(state, "any_trap", text("dungeon.any_trap", strength=strength), any_trap))
    for trait in _TRAP_TRAITS if rules.traits else ():
        title = text(f"dungeon.trap_that_{trait}", strength=strength)
        found.append(_trap(state, ("any_trap", trait), title, building.trap_that(state, trait, strength)))
    if rules.trap_wear or any(tile.worn for tile in state.tiles.values()):
        by_wear = text("price.by_wear", each=rules.repair_price)
        found.append(Deed("repair", text("dungeon.repair"), by_wear, building.repair))
    for kind in state.kinds_of(Facility):
        rule, tile = _with(building.install_facility, kind), building.facility_tile(kind)
        found.append(
            Deed(("facility", kind.name), kind.name, kind.price, rule, tile=tile, in_rows=True, trait=kind.trait)
        )
    if state.gems:
        gem = building.bait_tile(state)
        found.append(Deed("bait", text("bait.lay", value=gem.loot), 0, building.lay_bait, tile=gem, trait=gem.trait))
    return [
        *found,
        Deed("portal", text("tile.portal"), _by_level(rules.portal_price), building.begin_portal),
        Deed("remove", text("dungeon.remove"), rules.remove_price, building.remove),
    ]


def summonings(state: WizardState) -> list[Deed]:
    found = []
    for place in state.fights() if state.fight_waits else ():
        for summoner, kind in monsters.summoners(state, place):
            title = text("summoner.offer", summoner=summoner.name, name=kind.name)
            rule = _in_place(monsters.summon_by, summoner.id)
            found.append(Deed(("summoner", str(summoner.id)), title, kind.price, rule, "own"))
    for kind in state.kinds_of(MonsterKind):
        if monsters.can_summon(state, kind):
            rule, detail = _in_place(monsters.summon, kind), monster_line(state, kind)
            found.append(Deed(("summon", kind.name), kind.name, kind.price, rule, "own", detail, trait=kind.trait))
    return found


def monster_line(state: WizardState, kind: MonsterKind) -> Text:
    """Beside a trait there is room only for the bare figures."""
    line = "dungeon.monster_figures" if state.rules.traits else "dungeon.monster_line"
    figures = text(line, rank=kind.rank, st=kind.st, mhp=kind.mhp)
    return text("word.plain", value=(figures, *monsters.gifts(state, kind)))


def moves(state: WizardState) -> list[Deed]:
    return [
        Deed("move", text("tool.move"), state.rules.move_price, travel.stride_or_climb, "far"),
        Deed("teleport", text("tool.teleport"), state.rules.teleport_price, travel.teleport, "far"),
    ]


def magic(state: WizardState) -> list[Deed]:
    found = []
    for spell in state.kinds_of(Spell):
        cast, rule = study.as_cast(state, spell), _in_place(casting.cast, spell)
        outlook = casting.spell_outlook(state, spell, state.wizard.at) if spell.damage else None
        found.append(Deed(("cast", spell.name), price_list.effect(cast), cast.price, rule, "own", outlook or ""))
    for subject in SUBJECTS if state.rules.study else ():
        lesson, price = study.lesson(state, subject), study.price(state, subject)
        found.append(
            Deed(("study", subject), lesson, price, _in_place(study.study, subject), "own", text("study.title"))
        )
    return found


def every(state: WizardState, strength: int = USUAL_STRENGTH) -> dict[Key, Deed]:
    deeds = (*digging(state), *installations(state, strength), *summonings(state), *moves(state), *magic(state))
    return {deed.key: deed for deed in deeds}


def trait_meaning(state: WizardState, key: object) -> Text | None:
    """What the trait of a deed's monster, trap or bait does."""
    for deed in every(state).values() if state.rules.traits else ():
        if deed.key == key and deed.trait != "none":
            return traits.meaning(state, deed.trait)
    return None


def of_any_strength(state: WizardState, key: object) -> Key:
    """The deed that installs a trap with the trait of this one, at whatever strength is asked for."""
    for deed in installations(state) if state.rules.traits else ():
        if deed.key == key and deed.trait in _TRAP_TRAITS:
            return "any_trap", deed.trait
    return "any_trap"


def _core(state: WizardState) -> Deed:
    if terrain.core(state):
        return Deed("relocate", text("dungeon.relocate"), _by_level(state.rules.relocate_price), building.relocate_core)
    return Deed("core", text("tile.core"), state.rules.core_price, building.install_core)


def _with_trait(state: WizardState, title: Text, trait: str) -> Text:
    return text("word.plain", value=(title, *traits.name(state, trait)))


def _trap(state: WizardState, key: Key, title: Text, trap: TrapKind) -> Deed:
    rule = _with(building.install_trap, trap)
    return Deed(
        key,
        title,
        building.trap_price(state, trap),
        rule,
        tile=building.trap_tile(trap),
        in_rows=True,
        trait=trap.trait,
    )


def _by_level(each: int) -> Text:
    return text("price.by_level", each=each)


def _with(rule: Callable[..., None], kind: object) -> Rule:
    return lambda play, place: rule(play, kind, place)


def _in_place(rule: Callable[..., None], what: object) -> Rule:
    """For what happens where the wizard stands."""
    return lambda play, place: rule(play, what)
