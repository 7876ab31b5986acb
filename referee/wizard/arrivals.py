"""Who comes next: by chance, or announced a turn ahead as one of two between which the GM may choose."""

from referee.base.errors import Impossible
from referee.base.terms import Term, Terms, total
from referee.base.text import Text, text
from referee.dice.source import shown
from referee.engine.units import ids
from referee.wizard import parties, riches, terrain
from referee.wizard.building import happens
from referee.wizard.places import ENTRANCE, where
from referee.wizard.rules import RANKS
from referee.wizard.state import Calling, Company, Muster, WizardPlay, WizardState

# By the face of a d8.
ROLES: tuple[tuple[Calling, ...], ...] = (
    (),
    ("thief",),
    ("healer",),
    ("mage",),
    ("thief", "healer"),
    ("thief", "mage"),
    ("healer", "mage"),
    ("champion", "thief"),
)


def chance(state: WizardState) -> int:
    """In per cent. A chance of 0 keeps all parties away, whatever the rank."""
    rules = state.rules
    if not rules.arrival_chance:
        return 0
    if rules.announce_parties:
        return 100
    return min(100, rules.arrival_chance + rules.arrival_per_rank * RANKS.index(state.rank))


def _can_come(state: WizardState) -> bool:
    return bool(chance(state)) and terrain.core(state) is not None


def maybe_arrive(play: WizardPlay) -> bool:
    """As a turn's rounds begin. A party that has been announced waits for as long as there is no core."""
    state = play.state
    if not _can_come(state):
        return False
    if state.announced:
        play.update(announced=None)
        _arrive(play, state.announced, ())
        return True
    if state.rules.announce_parties:
        return False
    comes, roll = happens(play, chance(state), "purpose.arrival", hero=False)
    if comes:
        muster, dice = roll_muster(play)
        _arrive(play, company(state, muster), (Term(roll), *dice, *_size_terms(state, muster)))
    else:
        play.log(text("party.none_comes", roll=roll), "quiet")
    return comes


def _arrive(play: WizardPlay, coming: Company, terms: Terms) -> None:
    party = parties.form(play, coming.rank, coming.size, ENTRANCE, coming.callings)
    line = text("party.arrives", party=party.name, size=coming.size, rank=party.rank, place=where(ENTRANCE))
    play.log(line, "alert", terms=terms, about=ids(play.state.members(party)), public=True)


def announce(play: WizardPlay) -> None:
    """As a turn begins: the chosen party sets out, and two more gather. The very first is Referee's choice."""
    state = play.state
    if not state.rules.announce_parties or state.announced or state.is_over or not _can_come(state):
        return
    muster = state.musters[state.chosen_muster] if state.musters else roll_muster(play)[0]
    coming = company(state, muster)
    line = text("muster.champion" if "champion" in coming.callings else "muster.announced", party=described(coming))
    terms = (Term(text("muster.rolled"), muster.rolled), *_size_terms(state, muster))
    play.log(line, "alert", terms=terms, public=state.players_are_wizard)
    play.update(announced=coming, musters=_gather(play), chosen_muster=0)


def _gather(play: WizardPlay) -> tuple[Muster, Muster]:
    """So that there is something to choose, a second with the first one's roles takes the table's next line."""
    first, second = roll_muster(play)[0], roll_muster(play)[0]
    if play.state.rules.roles and second.callings == first.callings:
        second = second.but(callings=ROLES[(ROLES.index(first.callings) + 1) % len(ROLES)])
    return first, second


def on_offer(state: WizardState) -> list[Company]:
    """The GM's two, as they would come to the dungeon as it stands."""
    return [company(state, muster) for muster in state.musters if state.rules.announce_parties]


def choose(play: WizardPlay, number: int) -> None:
    """`number` is 1 or 2."""
    offered = on_offer(play.state)
    if not 1 <= number <= len(offered):
        raise Impossible("muster.only_two" if offered else "muster.none")
    play.update(chosen_muster=number - 1)
    play.log(text("muster.chosen", party=described(offered[number - 1])), "gm")


def tell(play: WizardPlay) -> None:
    state = play.state
    if not state.announced and not on_offer(state):
        raise Impossible("muster.none")
    if state.announced:
        play.answers.append(text("muster.announced", party=described(state.announced)))
    for index, offered in enumerate(on_offer(state)):
        line = "muster.offer_chosen" if index == state.chosen_muster else "muster.offer"
        play.answers.append(text(line, number=index + 1, party=described(offered)))


def company(state: WizardState, muster: Muster) -> Company:
    """Apprentices have no roles."""
    size = muster.rolled + riches.drawn(state)
    return Company(rank=state.rank, size=size, callings=() if state.rank == "E" else muster.callings[:size])


def described(coming: Company) -> Text:
    party = text("player.party", size=coming.size, rank=coming.rank)
    return text("muster.with", party=party, callings=roles(coming)) if coming.callings else party


def roles(coming: Company) -> tuple[Text, ...]:
    return tuple(Text(f"adventurer.{calling}") for calling in coming.callings)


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


def roll_muster(play: WizardPlay) -> tuple[Muster, Terms]:
    count, sides, bonus = size_dice(play.state)
    faces = [play.dice.roll(sides, text("purpose.party_size"), hero=False) for _ in range(count)]
    dice = Term(text("party.size_roll", count=count, sides=sides, faces=shown(faces)), sum(f.value for f in faces))
    terms = dice, Term(text("word.modifier"), bonus)
    callings: tuple[Calling, ...] = ()
    if play.state.rules.roles:
        callings = ROLES[play.dice.roll(len(ROLES), text("purpose.roles"), hero=False).value - 1]
    return Muster(rolled=int(total(terms)), callings=callings), terms


def _size_terms(state: WizardState, muster: Muster) -> Terms:
    size = Term(text("party.size"), muster.rolled + riches.drawn(state), result=True)
    if not riches.draws(state):
        return (size,)
    cause = "riches.draw_with_fame" if state.rules.fame_draw else "riches.draw"
    return Term(text(cause, riches=total(riches.terms(state))), riches.drawn(state)), size
