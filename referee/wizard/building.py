"""The wizard's actions that change the dungeon."""

from referee.base import limits
from referee.base.errors import Impossible
from referee.base.terms import Term
from referee.base.text import Text, text
from referee.engine.flash import Flash
from referee.wizard import terrain
from referee.wizard.catalogue import Facility, TrapKind, TrapTrait
from referee.wizard.mana import by_level, gain, log_action, spend_action
from referee.wizard.places import Place, key, shifted, where, within
from referee.wizard.results import Paid, show
from referee.wizard.state import EARTH, FLOOR, WIZARD_ID, Tile, TileKind, WizardPlay, WizardState


def excavate(play: WizardPlay, *places: Place) -> None:
    """Digs these tiles one after the other. Treasure is rolled for last, so that no refusal comes after a roll."""
    for place in places:
        dig(play, place)
    play.results.append(Paid(sum(play.state.rules.excavate_price * place[0] for place in places)))
    search(play, *places)


def dig(play: WizardPlay, place: Place) -> None:
    _reach(play, place, own_tile=False)
    if place[0] == 0:
        raise Impossible("wizard.no_digging_on_surface")
    _require(play, place, ("earth",), "wizard.dig_needs_earth")
    each = play.state.rules.excavate_price
    spend_action(play, each * place[0])
    terrain.set_tile(play, place, FLOOR)
    put_wizard(play, place)
    log_action(play, text("deed.excavate", place=where(place)), each * place[0], by_level(each, place[0]))


def excavate_toward(play: WizardPlay, direction: Place, times: int | None) -> None:
    excavate(play, *(shifted(play.state.wizard.at, direction, n + 1) for n in range(min(times or 1, 10))))


def dig_stairs(play: WizardPlay, kind: TileKind) -> None:
    start = play.state.wizard.at
    end = shifted(start, terrain.STAIRS[kind])
    if not 0 <= end[0] <= play.state.depth:
        raise Impossible("wizard.no_deeper" if kind == "down" else "wizard.no_higher", depth=play.state.depth)
    _require(play, start, ("floor", "forest"), "wizard.needs_floor")
    _require(play, end, ("earth", "forest", "floor"), "wizard.stairs_blocked")
    each, deeper, was_earth = play.state.rules.stairs_price, max(start[0], end[0]), play.state.tile(end) == EARTH
    spend_action(play, each * deeper)
    lay_stairs(play, start, kind)
    put_wizard(play, end)
    log_action(play, text(f"deed.stairs_{kind}", place=where(end)), each * deeper, by_level(each, deeper))
    if was_earth:
        _search(play, end)


def lay_stairs(play: WizardPlay, place: Place, kind: TileKind) -> None:
    other_end = Tile(kind="up" if kind == "down" else "down")
    terrain.set_pair(play, {place: Tile(kind=kind), shifted(place, terrain.STAIRS[kind]): other_end})


def landfill(play: WizardPlay, place: Place) -> None:
    _reach(play, place, own_tile=False)
    _require(play, place, ("floor",), "wizard.needs_floor")
    for unit in play.state.units.values():
        if unit.at == place and unit.standing:
            play.refuse("wizard.would_bury", name=unit.name)
    before, each = play.state, play.state.rules.landfill_price
    spend_action(play, each * place[0])
    terrain.set_tile(play, place, EARTH)
    _refuse_cutting_off(play, before)
    log_action(play, text("deed.landfill", place=where(place)), each * place[0], by_level(each, place[0]))


def landfill_stairs(play: WizardPlay) -> None:
    before, place = play.state, play.state.wizard.at
    if before.tile(place).kind not in terrain.STAIRS:
        raise Impossible("wizard.no_stairs_here", place=where(place))
    each, deeper = before.rules.landfill_price, place[0] + (before.tile(place).kind == "down")
    spend_action(play, each * deeper)
    terrain.set_tile(play, place, terrain.bare(place))
    _refuse_cutting_off(play, before)
    log_action(play, text("deed.landfill_stairs", place=where(place)), each * deeper, by_level(each, deeper))


def landfill_any(play: WizardPlay, place: Place) -> None:
    """Floor beside the wizard, or the stairs under him."""
    if place == play.state.wizard.at and play.state.tile(place).kind in terrain.STAIRS:
        landfill_stairs(play)
    else:
        landfill(play, place)


def install_core(play: WizardPlay, place: Place) -> None:
    if existing := terrain.core(play.state):
        raise Impossible("wizard.one_core", place=where(existing))
    before = play.state
    _install(play, place, Tile(kind="core"), play.state.rules.core_price)
    _refuse_cutting_off(play, before)


def install_circle(play: WizardPlay, place: Place) -> None:
    _install(play, place, Tile(kind="circle"), play.state.rules.circle_price)


def install_trap(play: WizardPlay, trap: TrapKind, place: Place) -> None:
    _install(play, place, trap_tile(trap), trap_price(play.state, trap))


def install_facility(play: WizardPlay, facility: Facility, place: Place) -> None:
    _install(play, place, facility_tile(facility), facility.price)


def trap_price(state: WizardState, trap: TrapKind) -> int:
    return state.rules.trap_price * trap.strength


def trap_of_strength(state: WizardState, strength: int) -> TrapKind:
    """One that only does harm."""
    plain = (kind for kind in state.kinds_of(TrapKind) if kind.trait == "none" or not state.rules.traits)
    known = (kind for kind in plain if kind.strength == strength)
    return next(known, None) or TrapKind.checked({"name": "Trap", "strength": strength})


def trap_that(state: WizardState, trait: TrapTrait, strength: int) -> TrapKind:
    """It is called after the first kind with that trait."""
    name = next((kind.name for kind in state.kinds_of(TrapKind) if kind.trait == trait), "Trap")
    return TrapKind.checked({"name": name, "strength": strength, "trait": trait})


def trap_tile(trap: TrapKind) -> Tile:
    return Tile(kind="trap", name=trap.name, strength=trap.strength, trait=trap.trait)


def facility_tile(kind: Facility) -> Tile:
    return Tile(kind="facility", **kind.model_dump(exclude={"type", "price"}))


def lay_bait(play: WizardPlay, place: Place) -> None:
    """The gem that was found first."""
    _install(play, place, bait_tile(play.state), 0)
    play.update(gems=play.state.gems[1:])


def bait_tile(state: WizardState) -> Tile:
    if not state.gems:
        raise Impossible("bait.no_gem")
    return Tile(kind="facility", name="Gem", loot=state.gems[0], trait="lures")


def cash_gems(play: WizardPlay) -> None:
    """It takes no action."""
    if not play.state.gems:
        raise Impossible("bait.no_gem")
    value = sum(play.state.gems)
    play.update(gems=())
    gain(play, value)
    play.log(text("bait.cashed", value=value), "good", about=(WIZARD_ID,), public=play.state.players_are_wizard)


def install_portal(play: WizardPlay, place: Place, to: Place) -> None:
    """Like every installation, it moves the wizard onto its tile."""
    require_site(play, place)
    terrain.require_inside(play.state, to)
    if to == place:
        raise Impossible("wizard.portal_to_itself")
    _require(play, to, ("floor", "forest"), "wizard.needs_floor")
    each, deeper = play.state.rules.portal_price, max(place[0], to[0])
    spend_action(play, each * deeper)
    lay_portal(play, place, to)
    put_wizard(play, place)
    log_action(play, text("deed.portal", place=where(place), to=where(to)), each * deeper, by_level(each, deeper))


def begin_portal(play: WizardPlay, place: Place) -> None:
    """For a preview before the exit is chosen: the site, and the least that a portal there costs."""
    require_site(play, place)
    spend_action(play, play.state.rules.portal_price * place[0])


def lay_portal(play: WizardPlay, place: Place, to: Place) -> None:
    terrain.set_pair(play, {place: Tile(kind="portal", link=to), to: Tile(kind="exit", link=place)})


def remove(play: WizardPlay, place: Place) -> None:
    _reach(play, place)
    tile, rules = play.state.tile(place), play.state.rules
    if tile.kind in ("earth", "forest", "floor"):
        raise Impossible("wizard.nothing_to_remove", place=where(place))
    _require(play, place, ("circle", "trap", "facility", "portal"), "wizard.not_removable")
    price = rules.remove_portal_price if tile.kind == "portal" else rules.remove_price
    spend_action(play, price)
    terrain.set_tile(play, place, terrain.bare(place))
    log_action(play, text("deed.remove", what=tile.label, place=where(place)), price)


def repair_price(state: WizardState, trap: Tile) -> int:
    return state.rules.repair_price * trap.worn


def repair(play: WizardPlay, place: Place) -> None:
    """A near trap gets back all the strength that it has lost. The wizard stays where he is."""
    _reach(play, place)
    trap, each = play.state.tile(place), play.state.rules.repair_price
    if not trap.worn:
        raise Impossible("wizard.nothing_to_repair", place=where(place))
    price = repair_price(play.state, trap)
    spend_action(play, price)
    play.store("tiles", key(place), trap.edited({"strength": trap.strength + trap.worn, "worn": 0}))
    deed = text("deed.repair", what=trap.label, place=where(place), strength=trap.strength + trap.worn)
    log_action(play, deed, price, (Term(text("wizard.times_wear", each=each, worn=trap.worn), price),))


def relocate_core(play: WizardPlay, place: Place) -> None:
    before, old = play.state, terrain.core(play.state)
    if old is None:
        raise Impossible("wizard.no_core")
    require_site(play, place)
    if before.rules.core_pinned and any(party.at[0] == old[0] for party in before.parties.values()):
        play.refuse("wizard.core_threatened")
    each = before.rules.relocate_price
    spend_action(play, each * place[0])
    terrain.set_tile(play, old, terrain.bare(old))
    terrain.set_tile(play, place, Tile(kind="core"))
    _refuse_cutting_off(play, before)
    log_action(play, text("deed.relocate", place=where(place)), each * place[0], by_level(each, place[0]))


def put_wizard(play: WizardPlay, place: Place) -> None:
    play.put(play.state.wizard.but(at=place))


def require_site(play: WizardPlay, place: Place) -> None:
    """A tile on which something can be installed."""
    _reach(play, place)
    if place[0] == 0:
        play.refuse("wizard.nothing_on_surface")
    else:
        _require(play, place, ("floor",), "wizard.needs_floor")


def _install(play: WizardPlay, place: Place, tile: Tile, price: int) -> None:
    require_site(play, place)
    spend_action(play, price)
    terrain.set_tile(play, place, tile)
    put_wizard(play, place)
    what: Text | str = text("wizard.trap", name=tile.name, strength=tile.strength) if tile.strength else tile.label
    log_action(play, text("deed.install", what=what, place=where(place)), price)


def _reach(play: WizardPlay, place: Place, own_tile: bool = True) -> None:
    terrain.require_inside(play.state, place)
    at = play.state.wizard.at
    if place == at and not own_tile:
        play.refuse("wizard.not_own_tile")
    if not within(at, place, 1):
        play.refuse("wizard.not_near", place=where(place), wizard=where(at))


def _require(play: WizardPlay, place: Place, kinds: tuple[TileKind, ...], refusal: str) -> None:
    tile = play.state.tile(place)
    if tile.kind not in kinds:
        play.refuse(refusal, place=where(place), tile=tile.label)


def _refuse_cutting_off(play: WizardPlay, before: WizardState) -> None:
    was_open, is_open = terrain.open_to_adventurers(before), terrain.open_to_adventurers(play.state)
    core = terrain.core(play.state)
    if core and core not in is_open and (core in was_open or core != terrain.core(before)):
        play.refuse("wizard.cuts_off_core")
    for party in play.state.parties.values():
        if party.at in was_open and party.at not in is_open:
            play.refuse("wizard.cuts_off_party", party=party.name)


def happens(play: WizardPlay, chance: int, purpose: str, hero: bool) -> tuple[bool, Text]:
    """A chance in per cent, and the roll in words. What is certain or impossible needs no die."""
    if chance in (0, 100):
        return chance == 100, text("wizard.certain", chance=chance)
    face = play.dice.roll(100, text(purpose, chance=chance), hero, WIZARD_ID if hero else None)
    return face.value <= chance, text("wizard.chance_roll", face=face.text, chance=chance)


def search(play: WizardPlay, *places: Place) -> None:
    for place in places:
        _search(play, place)


def _search(play: WizardPlay, place: Place) -> None:
    """A tile is searched for treasure the first time that it is dug."""
    if key(place) in play.state.searched:
        return
    play.store("searched", key(place), True)
    rules, ours = play.state.rules, play.state.is_hero(play.state.wizard)
    found, roll = happens(play, rules.find_chance, "purpose.find", ours)
    if not found:
        if rules.find_chance:
            play.log(text("wizard.no_find", roll=roll), "quiet", about=(WIZARD_ID,))
        return
    face = play.dice.roll(6, text("purpose.treasure", face=rules.gem_from), ours, WIZARD_ID)
    what, each = ("gem", rules.gem_value) if face.value >= rules.gem_from else ("coins", rules.coins_value)
    value = each * place[0]
    line = text(f"wizard.found_{what}", roll=roll, face=face.text, value=value)
    play.log(line, "good", terms=by_level(each, place[0]), about=(WIZARD_ID,), public=ours)
    if what == "gem" and rules.bait:
        play.update(gems=(*play.state.gems, min(value, limits.STAT)))
        play.log(text("bait.kept"), about=(WIZARD_ID,), public=ours)
        verdict = text("happened.kept", value=value)
    else:
        gain(play, value)
        verdict = text("happened.mana", value=value)
    show(play, place, Flash(text(f"happened.{what}"), verdict=verdict), [play.state.wizard])
