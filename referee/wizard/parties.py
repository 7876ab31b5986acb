"""Parties of adventurers: who is in them, how they fall and go home, and what that does to the dungeon's reputation."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import chain
from math import ceil

from referee.base.terms import Term, Terms
from referee.base.text import text
from referee.engine.units import ids
from referee.wizard import alike, chronicle, terrain, traits
from referee.wizard.catalogue import party_names
from referee.wizard.places import ENTRANCE, Place, key
from referee.wizard.rules import Rank, WizardRules
from referee.wizard.state import Calling, Fighter, Party, WizardPlay, WizardState

CALLED: dict[Rank, str] = {
    "E": "Apprentice",
    "D": "Novice",
    "C": "Journeyman",
    "B": "Veteran",
    "A": "Champion",
    "S": "Paragon",
    "S2": "Legend",
}
# Every adventurer of rank A is called Champion.
CALLED_AS: dict[Calling, str] = {"thief": "Thief", "healer": "Healer", "mage": "Mage", "champion": "High Champion"}
TRAIL_LENGTH = 60


def form(play: WizardPlay, rank: Rank, size: int, at: Place, callings: Sequence[Calling] = ()) -> Party:
    state = play.state
    title = _free_name(state) if state.rules.party_names else None
    party = Party(number=state.last_party + 1, rank=rank, at=at, trail=(at,), visited=(key(at),), title=title)
    play.update(last_party=party.number, focus=at, unmet_parties=(*state.unmet_parties, party.number))
    put(play, party)
    recruit(play, party, size, callings)
    return party


def _free_name(state: WizardState) -> str | None:
    """By the seed and the turn. By its number, a party's name would tell of the hidden ones before it."""
    names = sorted(party_names(), key=lambda name: terrain.luck(f"{state.seed}/{name}", ENTRANCE))
    in_view = {unit.party for unit in state.units.values() if unit.known_as != ""}
    taken = {party.title for party in state.parties.values() if party.number in in_view}
    first = state.turn % len(names)
    return next((name for name in names[first:] + names[:first] if name not in taken), None)


def builds(rules: WizardRules, rank: Rank) -> list[tuple[int, int]]:
    """ST and MHP of an even, a fierce and a sturdy adventurer. Without a spread they are the same."""
    shares = (min(99, max(0, rules.st_share + lean * rules.st_spread)) for lean in (0, 1, -1))
    strength = rules.strength(rank)
    return [(st := strength * share // 100, strength - st) for share in shares]


def recruit(play: WizardPlay, party: Party, size: int, callings: Sequence[Calling] = ()) -> list[Fighter]:
    """The members take the builds by turns, and the turn decides which comes first. Those with a role are even."""
    state = play.state
    bodies, first = builds(state.rules, party.rank), state.turn + len(state.members(party))

    def member(name: str, build: int, calling: Calling | None = None) -> Fighter:
        times = state.rules.champion_strength if calling == "champion" else 1
        st, mhp = (times * figure for figure in bodies[build % len(bodies)])
        body = Fighter(name=name, side="adventurers", at=party.at, st=st, mhp=mhp, rank=party.rank, calling=calling)
        return body.but(party=party.number, known_as="")

    special = (member(next(play.numbered_names(CALLED_AS[calling])), 0, calling) for calling in callings)
    others = (member(name, build) for build, name in enumerate(play.numbered_names(CALLED[party.rank]), first))
    return play.enlist(chain(special, others), size)


def a_round_on(party: Party) -> Party:
    return party.but(held=max(0, party.held - 1), blinded=max(0, party.blinded - 1))


def recover(play: WizardPlay) -> None:
    """At a round's end: a healer tends a party that is not in a fight, and what traps have done to it wears off."""
    for party in play.state.parties.values():
        if play.state.rules.roles:
            _tend(play, party)
        if party.held or party.blinded:
            put(play, a_round_on(party))


def _tend(play: WizardPlay, party: Party) -> None:
    members, share = play.state.members(party), play.state.rules.healer_heals
    if not any(traits.acts_as(play.state, member, "healer") for member in members):
        return
    hurt = [member for member in members if member.life < member.max_life]
    if hurt and share and not play.state.standing(party.at, "dungeon"):
        play.put(*(unit.with_life(min(unit.max_life, unit.life + ceil(unit.max_life * share / 100))) for unit in hurt))
        play.log(text("party.tended", party=party.name, share=share), "quiet", about=ids(members), public=True)


def put(play: WizardPlay, party: Party) -> None:
    play.store("parties", party.number, party)


def relocate(play: WizardPlay, party: Party, place: Place) -> None:
    visited = party.visited if key(place) in party.visited else (*party.visited, key(place))
    put(play, party.but(at=place, trail=(*party.trail, place)[-TRAIL_LENGTH:], visited=visited))
    play.put(*(member.but(at=place) for member in play.state.members(party)))
    play.update(focus=place)


def strength(state: WizardState, party: Party) -> int:
    return sum(member.strength for member in state.members(party))


def go_home(play: WizardPlay, party: Party, how: str = "party.returns") -> None:
    members, share = play.state.members(party), play.state.rules.returned_share
    wounds = sum(max(0, member.max_life - member.life) for member in members)
    fame = Fraction((party.loot + wounds) * share, 100)
    terms = (Term(text("party.loot"), party.loot), Term(text("party.wounds"), wounds), *_share_terms(share, fame))
    line = text(how, party=party.name, loot=party.loot, fame=float(fame))
    play.log(line, terms=terms, about=ids(members), public=text("party.has_left", party=party.name))
    for member in members:
        play.store("units", member.id, None)
    play.store("parties", party.number, None)
    count(play, returned=len(members))
    add_reputation(play, fame)


def fame_for(state: WizardState, fallen: list[Fighter]) -> Fraction:
    return Fraction(sum(unit.strength for unit in fallen if unit.side == "adventurers") * state.rules.fallen_share, 100)


def mourn(play: WizardPlay, fallen: list[Fighter]) -> None:
    """Step 7: units at 0 HP or less are defeated."""
    play.put(*(unit.but(life_left=0, defeated=True) for unit in fallen))
    for side, tally in (("adventurers", "defeated"), ("dungeon", "lost")):
        if units := [unit for unit in fallen if unit.side == side]:
            fame = fame_for(play.state, units)
            line = text("party.defeated", names=alike.phrase(units), count=len(units))
            terms = (*strength_terms(units), *_share_terms(play.state.rules.fallen_share, fame))
            if fame:
                famed = text("party.defeated_fame", line=line, fame=float(fame))
                play.log(famed, "good", terms=terms, about=ids(units), public=line)
            else:
                play.log(line, "harm", about=ids(units), public=True)
            count(play, **{tally: sum(unit.role != "wizard" for unit in units)})
            add_reputation(play, fame)
    for champion in [unit for unit in fallen if unit.calling == "champion"]:
        play.log(text("party.champion_falls"), "good", about=(champion.id,), public=True)
    if not play.state.wizard.standing and play.state.wizard.id in ids(fallen):
        play.log(text("wizard.game_over"), "alert", about=(play.state.wizard.id,), public=True)
    disband_empty(play)


def revive(play: WizardPlay, unit: Fighter) -> None:
    """The GM takes a defeat back, with the reputation that it brought. An adventurer rejoins the party."""
    if unit.party is not None and unit.party not in play.state.parties:
        party = Party(number=unit.party, rank=unit.rank or "E", at=unit.at, trail=(unit.at,), visited=(key(unit.at),))
        play.update(parties=dict(sorted({**play.state.parties, party.number: party}.items())))
    play.put(unit.but(defeated=False, at=unit.at if unit.party is None else play.state.parties[unit.party].at))
    tally = "defeated" if unit.side == "adventurers" else "lost"
    if unit.role != "wizard":
        count(play, **{tally: -min(1, getattr(play.state.tally, tally))})
    add_reputation(play, -min(play.state.reputation, fame_for(play.state, [unit])))


def disband_empty(play: WizardPlay) -> None:
    """A wiped-out party drops all its loot but the core's."""
    for party in [party for party in play.state.parties.values() if not play.state.members(party)]:
        play.store("parties", party.number, None)
        drop(play, party.at, loot := party.loot - party.core_loot)
        play.log(text("party.drops" if loot else "party.wiped_out", party=party.name, loot=loot), "good")


def drop(play: WizardPlay, place: Place, loot: int) -> None:
    """Adds to the loot that lies on a tile, or with a negative amount takes from it."""
    play.store("dropped", key(place), play.state.dropped.get(key(place), 0) + loot or None)


def count(play: WizardPlay, **events: int) -> None:
    """Adds to the tally for the turn's summary."""
    tally = play.state.tally
    play.update(tally=tally.but(**{name: getattr(tally, name) + number for name, number in events.items()}))


def add_reputation(play: WizardPlay, fame: Fraction) -> None:
    rank = play.state.rank
    play.update(reputation=play.state.reputation + fame)
    if play.state.rank != rank:
        line = text("wizard.new_rank", rank=play.state.rank, title=chronicle.title(play.state.rank))
        play.log(line, "alert", public=play.state.players_are_wizard)
        chronicle.record(play, "rank")


def strength_terms(units: list[Fighter]) -> Terms:
    return tuple(Term(alike.counted(group), sum(unit.strength for unit in group)) for group in alike.grouped(units))


def _share_terms(share: int, fame: Fraction) -> Terms:
    return (Term(text("party.share", share=share), float(fame), result=True),)
