"""The saved state of a game of Wizard of the Dungeon."""

from fractions import Fraction
from typing import Annotated, ClassVar, Literal, TypeVar, get_args

from pydantic import Field

from referee.base import limits
from referee.base.model import Count, Model, Name, Stat
from referee.base.terms import Term, Terms
from referee.base.text import Text, text
from referee.engine.play import Play
from referee.engine.state import GameState
from referee.engine.units import Unit
from referee.wizard.catalogue import FacilityTrait, Kind, Look, MonsterLook, MonsterTrait, TrapTrait, shipped_icon
from referee.wizard.places import Place, SavedPlace, key
from referee.wizard.rules import RANKS, Camp, Rank, WizardRules

WIZARD_ID = 1
TileKind = Literal["earth", "forest", "floor", "down", "up", "core", "circle", "trap", "facility", "portal", "exit"]
OrderKind = Literal["hold", "go", "patrol", "follow"]
Phase = Literal["building", "invasion", "intervention", "over"]
# What comes next: the wizard's actions, a round's moves, its traps, or its fights and thefts.
# The thefts are a stage of their own only when play has stopped before the core is robbed.
Stage = Literal["building", "moves", "traps", "fights", "thefts"]
StatName = Literal["st", "hp", "mhp"]
STAT_NAMES: tuple[StatName, ...] = get_args(StatName)
Subject = Literal["st", "mhp", "spells"]
SUBJECTS: tuple[Subject, ...] = get_args(Subject)
# What sets an adventurer apart. To the players it is his role.
Calling = Literal["thief", "healer", "mage", "champion"]
CALLINGS: tuple[Calling, ...] = get_args(Calling)
Ending = Literal["won", "died", "cores", "time"]
EventKind = Literal["rank", "core_lost"] | Ending
K = TypeVar("K", bound=Kind)


class Tile(Model):
    kind: TileKind
    name: str = ""
    strength: Count = 0
    # The strength that a trap has lost, and that a repair gives back.
    worn: Count = 0
    loot: Count = 0
    healing_factor: Count = 1
    reach: Count = 0
    # A trap that adventurers have met. Until then players on their side do not see it.
    found: bool = False
    # A portal's exit, or an exit's portal.
    link: SavedPlace | None = None
    trait: TrapTrait | FacilityTrait = "none"

    @property
    def label(self) -> Text | str:
        return self.name or Text(f"tile.{self.kind}")


EARTH, FOREST, FLOOR = (Tile(kind=kind) for kind in ("earth", "forest", "floor"))


class Order(Model):
    kind: OrderKind = "hold"
    to: SavedPlace | None = None
    back: SavedPlace | None = None


class Fighter(Unit[StatName]):
    """The wizard, a monster or an adventurer."""

    LIFE: ClassVar[StatName] = "hp"
    MAX_LIFE: ClassVar[StatName] = "mhp"
    STATS: ClassVar[tuple[StatName, ...]] = ("st", "mhp")

    side: Camp
    at: SavedPlace
    st: Stat
    mhp: Stat
    rank: Rank | None = None
    paid: int = 0
    order: Order | None = None
    party: int | None = None
    # Whether its fall has been counted toward reputation and the turn's summary.
    defeated: bool = False
    icon: MonsterLook | None = None
    studied: dict[StatName, int] = Field(default_factory=dict)
    # The players' name for it, where that is not its own. It is empty while they do not see it.
    known_as: str | None = None
    trait: MonsterTrait = "none"
    calling: Calling | None = None
    summons: str = ""
    # The turn in which it last did so.
    summoned_in: int = 0

    def formula(self, stat: StatName) -> Terms:
        base = Term(text("word.base"), self.st if stat == "st" else self.mhp)
        return (base, Term(text("study.title"), self.studied[stat])) if stat in self.studied else (base,)

    @property
    def max_life(self) -> int:
        """It is asked for at every step of every unit, and most have nothing that changes it."""
        return super().max_life if self.overrides or self.modifiers or self.studied else self.mhp

    @property
    def stem(self) -> str:
        """Its name without the number."""
        stem, _, number = self.name.rpartition(" ")
        return stem if stem and number.isdigit() else self.name

    @property
    def public_name(self) -> str:
        return self.known_as or self.name

    @property
    def look(self) -> Look:
        role = self.role
        return (self.icon or shipped_icon(self.stem)) if role == "monster" else role

    @property
    def strength(self) -> int:
        return max(0, int(self.value("st")) + self.max_life)

    @property
    def role(self) -> Literal["wizard", "monster", "adventurer"]:
        return "wizard" if self.id == WIZARD_ID else "monster" if self.side == "dungeon" else "adventurer"


class Goal(Model):
    kind: Literal["loot", "explore", "exit", "gm"]
    at: SavedPlace
    steps_left: int
    reason: Text


class Party(Model):
    number: int
    rank: Rank
    at: SavedPlace
    goal: Goal | None = None
    trail: tuple[SavedPlace, ...] = ()
    # Places by key. Goals crossed off for loot and for exploring are kept apart.
    visited: tuple[int, ...] = ()
    crossed_loot: tuple[int, ...] = ()
    crossed_explore: tuple[int, ...] = ()
    traps_met: tuple[int, ...] = ()
    loot: int = 0
    core_loot: int = 0
    took_core: bool = False
    title: Name | None = None
    # For how many more rounds, this one included.
    held: Count = 0
    blinded: Count = 0

    @property
    def name(self) -> str:
        return self.title or f"Party {self.number}"

    @property
    def returning(self) -> bool:
        return self.goal is not None and self.goal.kind == "exit"


class Muster(Model):
    """A party that has not set out yet: what its dice gave for its size, and who is in it."""

    rolled: Count
    callings: tuple[Calling, ...] = ()


class Company(Model):
    """A party as it will arrive."""

    rank: Rank
    size: Count
    callings: tuple[Calling, ...] = ()


class FightModifiers(Model):
    """What the GM has written on the calculation pad of one fight: a modifier for each side, and magic."""

    dungeon: Stat = 0
    adventurers: Stat = 0
    magic: tuple[Text, ...] = ()
    # For the wizard's player: the modifiers without those that were set in secret, and his own spells of this round.
    told: dict[Camp, int] = Field(default_factory=dict)
    spells: tuple[str, ...] = ()


class TurnRecord(Model):
    mana: int = 0
    reputation: Fraction = Fraction(0)
    defeated: int = 0
    lost: int = 0
    returned: int = 0
    stolen: int = 0


class Event(Model):
    """A line of the chronicle."""

    kind: EventKind
    turn: int
    rank: Rank
    cores_lost: int


class Figure(Model):
    """Like units on one tile, in a round that can be played back: those whom the players saw, and how many more."""

    at: SavedPlace
    look: Look
    party: int | None
    seen: tuple[int, ...]
    unseen: int
    # A party that was wiped out in this round.
    fallen: bool = False


class Told(Model):
    line: Text
    about: tuple[int, ...]


class Frame(Model):
    """The end of one round of a raid."""

    number: int
    turn: int
    round: int
    begins: bool
    figures: tuple[Figure, ...] = ()
    told: tuple[Told, ...] = ()
    tiles_before: dict[int, Tile] = Field(default_factory=dict)


class WizardState(GameState):
    rules: WizardRules = Field(default_factory=WizardRules)
    units: dict[int, Fighter]
    seed: str
    depth: Annotated[int, Field(ge=1, le=99)] = 9
    turn: int = 1
    round: int = 0
    stage: Stage = "building"
    mana: Annotated[int, Field(ge=0, le=limits.MANA)] = 200
    # Used this turn while building; after that, borrowed from the next turn by interventions.
    actions_used: int = 0
    strides_left: int = 0
    reputation: Fraction = Fraction(0)
    last_grant: int | None = None
    last_party: int = 0
    unmet_parties: tuple[int, ...] = ()
    announced: Company | None = None
    # The two of which one is announced next, and which.
    musters: tuple[Muster, ...] = ()
    chosen_muster: Annotated[int, Field(ge=0, le=1)] = 0
    # The worth of each gem that was found and kept.
    gems: tuple[Count, ...] = ()
    lessons: dict[Subject, int] = Field(default_factory=dict)
    # In per cent.
    spell_bonus: int = 0
    cores_lost: int = 0
    # The end after which the GM has played on. It stands, whatever happens later.
    played_on: Ending | None = None
    events: dict[int, Event] = Field(default_factory=dict)
    frames: dict[int, Frame] = Field(default_factory=dict)
    focus: SavedPlace = (0, 9, 9)
    kinds: dict[int, Kind] = Field(default_factory=dict)
    parties: dict[int, Party] = Field(default_factory=dict)
    turns: dict[int, TurnRecord] = Field(default_factory=dict)
    tally: TurnRecord = Field(default_factory=TurnRecord)
    # These are by the key of a place.
    tiles: dict[int, Tile] = Field(default_factory=dict)
    concentrations: dict[int, Annotated[int, Field(ge=0, le=limits.STAT)]] = Field(default_factory=dict)
    searched: dict[int, bool] = Field(default_factory=dict)
    dropped: dict[int, int] = Field(default_factory=dict)
    pads: dict[int, FightModifiers] = Field(default_factory=dict)

    @property
    def stamp(self) -> Text:
        if self.round:
            return text("wizard.stamp_round", turn=self.turn, round=self.round)
        return text("wizard.stamp", turn=self.turn)

    def is_hero(self, unit: Unit) -> bool:
        return unit.side == self.rules.players_side

    @property
    def wizard(self) -> Fighter:
        return self.units[WIZARD_ID]

    @property
    def players_are_wizard(self) -> bool:
        return self.rules.players_side == "dungeon"

    @property
    def ending(self) -> Ending | None:
        if self.played_on:
            return self.played_on
        if not self.wizard.standing:
            return "died"
        if 0 < self.rules.cores_to_lose <= self.cores_lost:
            return "cores"
        if self.rules.top_rank_wins and self.reputation >= self.rules.reputation_s2:
            return "won"
        return "time" if 0 < self.rules.last_turn < self.turn else None

    @property
    def is_won(self) -> bool:
        """Not while he lies dead in a game that went on after his victory."""
        return self.ending == "won" and self.wizard.standing

    @property
    def is_over(self) -> bool:
        return not self.wizard.standing or (self.played_on is None and self.ending is not None)

    @property
    def phase(self) -> Phase:
        if self.is_over:
            return "over"
        if self.stage == "building":
            return "building"
        return "intervention" if self.stage == "thefts" or self.fight_waits else "invasion"

    @property
    def fight_waits(self) -> bool:
        """Whether a round of combat waits at step 5."""
        return self.stage == "fights" and not self.is_over and bool(self.fights())

    @property
    def actions_left(self) -> int:
        return max(0, self.rules.actions - self.actions_used)

    @property
    def rank(self) -> Rank:
        return next(rank for rank in reversed(RANKS) if self.reputation >= self.rules.reputation_from(rank))

    @property
    def next_rank(self) -> Rank | None:
        return next((rank for rank in RANKS if self.reputation < self.rules.reputation_from(rank)), None)

    def tile(self, place: Place) -> Tile:
        return self.tiles.get(key(place)) or (EARTH if place[0] else FOREST)

    def standing(self, place: Place, side: Camp) -> list[Fighter]:
        return [unit for unit in self.units.values() if unit.at == place and unit.side == side and unit.standing]

    def members(self, party: Party) -> list[Fighter]:
        """A party's living members."""
        return [unit for unit in self.units.values() if unit.party == party.number and unit.standing]

    def fights(self) -> list[Place]:
        """The tiles on which both sides stand, in the parties' order of arrival."""
        places = dict.fromkeys(party.at for party in self.parties.values())
        return [place for place in places if self.standing(place, "dungeon") and self.standing(place, "adventurers")]

    def kinds_of(self, model: type[K]) -> list[K]:
        return [kind for kind in self.kinds.values() if isinstance(kind, model)]


WizardPlay = Play[WizardState]
