"""Parties of adventurers: how they come, fall and go home, and what that does to the dungeon's reputation."""

from fractions import Fraction

from referee.base.terms import Term, Terms
from referee.base.text import Text, text
from referee.dice.source import shown
from referee.engine.units import ids, names
from referee.wizard import terrain
from referee.wizard.building import happens
from referee.wizard.places import ENTRANCE, Place, key, where
from referee.wizard.rules import Rank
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


def maybe_arrive(play: WizardPlay) -> bool:
    chance = play.state.rules.arrival_chance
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
    rules, rank = play.state.rules, play.state.rank
    count, sides, bonus = (
        (rules.party_dice_e, rules.party_sides_e, rules.party_bonus_e)
        if rank == "E"
        else (rules.party_dice, rules.party_sides, rules.party_bonus)
    )
    faces = [play.dice.roll(sides, text("purpose.party_size"), hero=False) for _ in range(count)]
    size = sum(face.value for face in faces) + bonus
    party = form(play, rank, size, ENTRANCE)
    dice = Term(text("party.size_roll", count=count, sides=sides, faces=shown(faces)), size - bonus)
    terms = (dice, Term(text("word.modifier"), bonus), Term(text("party.size"), size, result=True))
    line = text("party.arrives", party=party.name, size=size, rank=rank, place=where(ENTRANCE))
    about = ids(play.state.members(party))
    play.log(line, "alert", terms=(Term(roll), *terms) if roll else terms, about=about, public=True)
    return party


def form(play: WizardPlay, rank: Rank, size: int, at: Place) -> Party:
    party = Party(number=play.state.last_party + 1, rank=rank, at=at, trail=(at,), visited=(key(at),))
    play.update(last_party=party.number, focus=at)
    put(play, party)
    recruit(play, party, size)
    return party


def recruit(play: WizardPlay, party: Party, size: int) -> list[Fighter]:
    strength = play.state.rules.strength(party.rank)
    st = strength * play.state.rules.st_share // 100
    members = (
        Fighter(
            name=name, side="adventurers", at=party.at, st=st, mhp=strength - st, rank=party.rank, party=party.number
        )
        for name in play.numbered_names(CALLED[party.rank])
    )
    return play.enlist(members, size)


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
            line = text("party.defeated", names=names(units), count=len(units))
            terms = (*(Term(u.name, u.strength) for u in units), *_share_terms(play.state.rules.fallen_share, fame))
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
        play.log(text("wizard.new_rank", rank=play.state.rank, title=title(play.state.rank)), "alert")


def title(rank: Rank) -> Text:
    return Text(f"title.{rank}")


def _share_terms(share: int, fame: Fraction) -> Terms:
    return (Term(text("party.share", share=share), float(fame), result=True),)
