"""Parties of adventurers: how they come, fall and go home, and what that does to the dungeon's reputation."""

from fractions import Fraction
from itertools import starmap

from referee.base.terms import Term, Terms, total
from referee.base.text import Text, text
from referee.dice.source import shown
from referee.engine.units import ids
from referee.wizard import alike, chronicle, riches, terrain
from referee.wizard.building import happens
from referee.wizard.catalogue import party_names
from referee.wizard.places import ENTRANCE, Place, key, where
from referee.wizard.rules import RANKS, Rank, WizardRules
from referee.wizard.state import Fighter, Party, WizardPlay, WizardState

CALLED: dict[Rank, str] = {
    "E": "Apprentice",
    "D": "Novice",
    "C": "Journeyman",
    "B": "Veteran",
    "A": "Champion",
    "S": "Paragon",
    "S2": "Legend",
}
TRAIL_LENGTH = 60


def arrival_chance(state: WizardState) -> int:
    """In per cent. A chance of 0 keeps all parties away, whatever the rank."""
    rules = state.rules
    return (
        min(100, rules.arrival_chance + rules.arrival_per_rank * RANKS.index(state.rank)) if rules.arrival_chance else 0
    )


def maybe_arrive(play: WizardPlay) -> bool:
    chance = arrival_chance(play.state)
    if terrain.core(play.state) is None or not chance:
        return False
    comes, roll = happens(play, chance, "purpose.arrival", hero=False)
    if comes:
        arrive(play, roll)
    else:
        play.log(text("party.none_comes", roll=roll), "quiet")
    return comes


def arrive(play: WizardPlay, roll: Text | None = None) -> Party:
    """A party of the dungeon's rank appears at the entrance."""
    size, terms = roll_size(play)
    party = form(play, play.state.rank, size, ENTRANCE)
    line = text("party.arrives", party=party.name, size=size, rank=party.rank, place=where(ENTRANCE))
    about = ids(play.state.members(party))
    play.log(line, "alert", terms=(Term(roll), *terms) if roll else terms, about=about, public=True)
    return party


def size_dice(state: WizardState) -> tuple[int, int, int]:
    """For the next party: how many dice, their sides, and what is added."""
    rules = state.rules
    if state.rank == "E":
        return rules.party_dice_e, rules.party_sides_e, rules.party_bonus_e
    return rules.party_dice, rules.party_sides, rules.party_bonus


def size_range(state: WizardState) -> tuple[int, int]:
    count, sides, bonus = size_dice(state)
    more = bonus + riches.drawn(state)
    return count + more, count * sides + more


def roll_size(play: WizardPlay) -> tuple[int, Terms]:
    count, sides, bonus = size_dice(play.state)
    faces = [play.dice.roll(sides, text("purpose.party_size"), hero=False) for _ in range(count)]
    rolled, drawn = sum(face.value for face in faces), riches.drawn(play.state)
    terms = [Term(text("party.size_roll", count=count, sides=sides, faces=shown(faces)), rolled)]
    terms.append(Term(text("word.modifier"), bonus))
    if play.state.rules.riches_draw:
        terms.append(Term(text("riches.draw", riches=total(riches.terms(play.state))), drawn))
    return rolled + bonus + drawn, (*terms, Term(text("party.size"), rolled + bonus + drawn, result=True))


def form(play: WizardPlay, rank: Rank, size: int, at: Place) -> Party:
    state = play.state
    title = _free_name(state) if state.rules.party_names else None
    party = Party(number=state.last_party + 1, rank=rank, at=at, trail=(at,), visited=(key(at),), title=title)
    play.update(last_party=party.number, focus=at, unmet_parties=(*state.unmet_parties, party.number))
    put(play, party)
    recruit(play, party, size)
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


def recruit(play: WizardPlay, party: Party, size: int) -> list[Fighter]:
    """The members take the builds by turns. The turn decides which comes first."""
    state = play.state
    bodies, first = builds(state.rules, party.rank), state.turn + len(state.members(party))

    def member(index: int, name: str) -> Fighter:
        st, mhp = bodies[index % len(bodies)]
        body = Fighter(name=name, side="adventurers", at=party.at, st=st, mhp=mhp, rank=party.rank)
        return body.but(party=party.number, known_as="")

    return play.enlist(starmap(member, enumerate(play.numbered_names(CALLED[party.rank]), first)), size)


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
            count(play, **{tally: len(units)})
            add_reputation(play, fame)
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
