"""What a party does on the tile that it has entered: traps, and theft."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from referee.base import limits
from referee.base.errors import Impossible
from referee.base.terms import Term, total
from referee.base.text import Text, text
from referee.dice.source import Face
from referee.dice.trap import TrapBreak
from referee.engine import rolls
from referee.engine.flash import Flash
from referee.engine.units import ids
from referee.wizard import alike, chronicle, combat, parties, terrain, traits
from referee.wizard.places import Place, key, where
from referee.wizard.results import show
from referee.wizard.state import Fighter, Party, Tile, WizardPlay, WizardState

_TOLD_SINGLY = 2


def at_new_traps(state: WizardState) -> list[Party]:
    return [
        party
        for party in state.parties.values()
        if _is_set(state.tile(party.at)) and key(party.at) not in party.traps_met
    ]


def _is_set(tile: Tile) -> bool:
    """A trap that has worn down to nothing lies idle until it is repaired."""
    return tile.kind == "trap" and bool(tile.strength or not tile.worn)


def about_to_roll(state: WizardState) -> list[Party]:
    """The parties whose trap rolls come next."""
    return at_new_traps(state) if state.stage == "traps" else []


def meet_traps(play: WizardPlay, modifier: int = 0) -> None:
    while waiting := at_new_traps(play.state):
        _meet_trap(play, waiting[0], modifier)


def _meet_trap(play: WizardPlay, party: Party, modifier: int) -> None:
    place, trap, members = party.at, play.state.tile(party.at), play.state.members(party)
    parties.put(play, party.but(traps_met=(*party.traps_met, key(place))))
    play.update(focus=place)
    if _breaks(play, trap, members, modifier):
        _break(play, place, party.name, members)
        return
    terrain.set_tile(play, place, trap.but(found=True))
    _afflict(play, play.state.parties[party.number], trap)
    damage = traits.trap_damage(play.state, place)
    combat.split_damage(play, trap.label, int(total(damage)), members, working=damage if damage[1:] else ())
    _wear(play, place, sum(member.life - play.state.units[member.id].life for member in members))


def _break(play: WizardPlay, place: Place, who: Text | str, members: list[Fighter]) -> None:
    trap = play.state.tile(place)
    terrain.set_tile(play, place, terrain.bare(place))
    play.log(text("raid.trap_broken", party=who, trap=trap.label, place=where(place)), about=ids(members), public=True)
    show(play, place, Flash(trap.label, verdict=text("happened.broken")), members)


def _afflict(play: WizardPlay, party: Party, trap: Tile) -> None:
    trait, rules = traits.of(play.state, trap), play.state.rules
    if trait == "none":
        return
    party = party.but(held=rules.hold_rounds) if trait == "holds" else party.but(blinded=rules.blind_rounds)
    parties.put(play, party)
    line = text("raid.afflicted", party=party.name, plight=traits.plight(party))
    play.log(line, about=ids(play.state.members(party)), public=True)


def party_at(state: WizardState, place: Place) -> Party | None:
    return next((party for party in state.parties.values() if party.at == place), None)


def try_trap(play: WizardPlay, place: Place, st: int | None, modifier: int | None) -> None:
    """The GM's roll, for an ST or else for the party on the trap. If it holds, it harms a party to which it is new."""
    terrain.require_inside(play.state, place)
    trap, party = play.state.tile(place), party_at(play.state, place)
    if trap.kind != "trap":
        raise Impossible("raid.no_trap", place=where(place), tile=trap.label)
    if st is not None:
        is_broken = rolls.break_trap(play, trap.strength, st, modifier)
        _settle_try(play, place, is_broken, text("raid.somebody", st=st), [])
    elif party is None:
        raise Impossible("raid.nobody_at_trap", place=where(place))
    elif party in at_new_traps(play.state):
        _meet_trap(play, party, modifier or 0)
    else:
        members = play.state.members(party)
        _settle_try(play, place, _breaks(play, trap, members, modifier or 0), party.name, members)


def _settle_try(play: WizardPlay, place: Place, is_broken: bool, who: Text | str, members: list[Fighter]) -> None:
    if is_broken:
        _break(play, place, who, members)
    else:
        show(play, place, Flash(play.state.tile(place).label, verdict=text("trap.holds")), members)


def attempts(state: WizardState, strength: int, members: Sequence[Fighter], modifier: int = 0) -> list[TrapBreak]:
    return [
        rolls.trap_attempt(state, strength, member, modifier + _knack(state, strength, member)) for member in members
    ]


def _knack(state: WizardState, strength: int, member: Fighter) -> int:
    """A thief gets whatever it takes to bring the face that he needs down to the house rule's."""
    if not traits.acts_as(state, member, "thief"):
        return 0
    attempt = rolls.trap_attempt(state, strength, member)
    return max(0, attempt.target + 1 - attempt.total(state.rules.thief_needs))


def _breaks(play: WizardPlay, trap: Tile, members: list[Fighter], modifier: int) -> bool:
    """Every member tries, even after one has succeeded. In a larger party, those of one ST share a line."""
    planned = attempts(play.state, trap.strength, members, modifier)
    if len(members) <= _TOLD_SINGLY:
        found = len(play.results)
        modifiers = [modifier + _knack(play.state, trap.strength, member) for member in members]
        broken = [rolls.break_trap(play, trap.strength, *each) for each in zip(members, modifiers, strict=True)]
        # The rolls are no answer to the command that led to them.
        del play.results[found:]
        return any(broken)
    tries: defaultdict[TrapBreak, list[tuple[Fighter, Face]]] = defaultdict(list)
    for member, attempt in zip(members, planned, strict=True):
        purpose = text("purpose.trap", who=text("trap.by", name=member.name), needs=attempt.needs)
        tries[attempt].append((member, play.dice.roll(100, purpose, play.state.is_hero(member))))
    if play.keeps_log:
        _log_tries(play, tries)
    return any(attempt.breaks(face.value) for attempt, rolled in tries.items() for _, face in rolled)


def _log_tries(play: WizardPlay, tries: Mapping[TrapBreak, list[tuple[Fighter, Face]]]) -> None:
    members = [member for rolled in tries.values() for member, _ in rolled]
    terms = tuple(
        Term(text("raid.rolls", st=attempt.st, needs=attempt.needs, faces=", ".join(str(f.value) for _, f in rolled)))
        for attempt, rolled in tries.items()
    )
    best = ((attempt, face) for attempt, rolled in tries.items() for _, face in rolled)
    attempt, face = max(best, key=lambda pair: pair[0].total(pair[1].value))
    who = alike.phrase(members)
    public = text("raid.best_roll_public", names=who, face=face.text, verdict=attempt.verdict(face))
    line = text("raid.best_roll", names=who, sum=attempt.text(face))
    play.log(line, "roll", terms=terms, about=ids(members), public=public)


def _wear(play: WizardPlay, place: Place, dealt: int) -> None:
    """By the HP that it has taken, so damage beyond a victim's last HP costs it nothing."""
    trap = play.state.tile(place)
    if wear := min(trap.strength, dealt * play.state.rules.trap_wear // 100):
        play.store(
            "tiles", key(place), trap.but(strength=trap.strength - wear, worn=min(trap.worn + wear, limits.STAT))
        )
        line = text("raid.trap_wears", trap=trap.label, place=where(place), old=trap.strength, new=trap.strength - wear)
        play.log(line, public=play.state.rules.players_side == "dungeon")


def at_the_core(state: WizardState) -> list[Party]:
    """The parties that stand on the core, with nobody to keep them from it."""
    on_core = (party for party in state.parties.values() if state.tile(party.at).kind == "core")
    return [party for party in on_core if not state.standing(party.at, "dungeon")]


def warn_of_theft(play: WizardPlay, party: Party) -> None:
    play.update(focus=party.at)
    line = text("raid.at_core", party=party.name, place=where(party.at))
    play.log(line, "alert", about=ids(play.state.members(party)), public=play.state.rules.players_side == "dungeon")


def steal(play: WizardPlay) -> bool:
    """Every party with no defender on its tile takes what lies there. Says whether any did."""
    unopposed = [party for party in play.state.parties.values() if not play.state.standing(party.at, "dungeon")]
    thefts = [_rob(play, party) for party in unopposed]
    return any(thefts)


def _rob(play: WizardPlay, party: Party) -> bool:
    state, place = play.state, party.at
    tile = state.tile(place)
    lying = tile.loot + state.dropped.get(key(place), 0)
    if not lying and tile.kind not in ("circle", "core"):
        return False
    treasure = min(lying, max(1, parties.strength(state, party)))
    parties.drop(play, place, tile.loot - treasure)
    mana = {"circle": terrain.concentration(state, place), "core": state.mana}.get(tile.kind, 0)
    robbed = tile.loot or tile.kind in ("circle", "core")
    if robbed:
        terrain.set_tile(play, place, terrain.bare(place))
    party = party.but(loot=party.loot + treasure + mana)
    what = tile.label if robbed else text("tile.dropped")
    line = text("raid.steals", party=party.name, what=what, place=where(place), loot=treasure + mana)
    public = text("raid.steals_public", party=party.name, what=what)
    play.log(line, "harm", about=ids(state.members(party)), public=public)
    if tile.trait == "lures" and state.rules.bait:
        play.log(text("bait.taken", party=party.name), about=ids(state.members(party)), public=True)
    if tile.kind == "core":
        party = party.but(took_core=True, core_loot=party.core_loot + mana)
        _lose_core(play)
    parties.put(play, party)
    parties.count(play, stolen=treasure + mana)
    play.update(focus=place)
    show(play, place, Flash(what, verdict=text("happened.robbed", loot=treasure + mana)), state.members(party))
    return True


def _lose_core(play: WizardPlay) -> None:
    state, public = play.state, play.state.players_are_wizard
    play.update(cores_lost=state.cores_lost + 1)
    chronicle.record(play, "core_lost")
    if state.last_grant is None or state.turn - state.last_grant >= state.rules.turns_between_grants:
        play.update(mana=state.rules.core_grant, last_grant=state.turn)
        play.log(text("raid.core_lost", lost=state.mana, grant=state.rules.core_grant), "alert", public=public)
    else:
        play.update(mana=0)
        play.log(text("raid.core_lost_again", lost=state.mana, turn=state.last_grant), "alert", public=public)
