"""The effects that talents, spells, abilities, items, races and conditions are all made of.

An effect is *standing* (modify, trait, resist, waive) or it *happens* (damage, heal, state and the rest). An attack
and a note can be either. A standing effect holds while whatever carries it is owned, worn, declared or lasting. One
that happens does so at its moment `on`, or with no moment when what carries it is used. docs/effects.md has examples.
"""

from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypeAliasType

from referee.base.caching import remembered
from referee.base.model import Model, Name, Note
from referee.slayers.model.formulas import Formula
from referee.slayers.model.when import When
from referee.slayers.model.words import (
    AttackTag,
    Basic,
    Condition,
    CreatureTag,
    Ending,
    Moment,
    NamedTest,
    Quantity,
    Roll,
    TimeUnit,
)

Few = Field(max_length=40)


class Time(Model):
    """`fight` lasts until the fight ends, `concentration` until its source takes another action, and `remaining` as
    long as the state that brings it about."""

    amount: Formula = "1"
    unit: TimeUnit | Literal["fight", "concentration", "remaining"] = "rounds"


class Save(Model):
    """A test by whoever is affected. In `bonus` that one is the `target`."""

    test: NamedTest | tuple[Basic, ...]
    bonus: Formula = "0"
    # Makes it an opposed test, against these stats of the source.
    against: tuple[Basic, ...] = ()
    on_fumble: Condition | None = None

    @property
    def tested(self) -> str:
        return self.test if isinstance(self.test, str) else "+".join(self.test)


class Qualified(Model):
    when: When | None = None
    on: Moment | None = None
    # Whom an effect that happens is for. With none: the target of a use, the other party of an attack, and the
    # owner at any other moment.
    to: Literal["self", "target"] | None = None
    save: Save | None = None
    # A test of this value is rolled first. The effect needs its success, and reads its `result`.
    test: Formula | None = None


class Modify(Qualified):
    kind: Literal["modify"]
    what: Annotated[tuple[Quantity, ...], Field(min_length=1, max_length=40)]
    add: Formula = "0"
    times: Formula | None = None
    at_most: Formula | None = None
    # A magical bonus to defense counts even where nothing else does. Whatever a spell gives is one.
    magic: bool = False
    # A bonus to defense that is rolled by itself where no defense is allowed.
    alone: bool = False


class Trait(Qualified):
    """Gives tags to the owner, and to the attacks that the owner makes with weapons."""

    kind: Literal["trait"]
    tags: tuple[CreatureTag, ...] = ()
    attack_tags: tuple[AttackTag, ...] = ()
    # The owner's choices are tags too.
    chosen: bool = False


class Resist(Qualified):
    """Multiplies the damage that the owner takes. With 0, nothing of the attack or spell touches the owner, unless
    another `resist` makes the owner vulnerable to it."""

    kind: Literal["resist"]
    times: Formula = "0"
    # It also stops what others attempt from, or against anyone, within so many metres.
    around: Formula | None = None
    # Whatever else the attack or spell does still happens.
    damage_only: bool = False
    # What it stops `around` the owner cannot even be tried.
    forbids: bool = False


class Waive(Qualified):
    """`defense`: the target rolls none. `cooldown`: a spell can be cast though it is cooling, or with `rounds` is
    ready so much sooner. `switch`, `weapon_change`: it takes no action and no test. `active`: the spell counts as
    active. `fumble`, `failure`: the roll is repeated. `defense_fumble`: a fumbled defense is."""

    kind: Literal["waive"]
    what: Literal["defense", "cooldown", "switch", "weapon_change", "active", "fumble", "defense_fumble", "failure"]
    rounds: Formula | None = None
    # Only a spell that was cast so many rounds ago at most, and only once for that casting. The level from which the
    # user can learn that spell makes the test harder.
    cast_within: Formula | None = None


class Damage(Qualified):
    kind: Literal["damage"]
    amount: Formula = "result"
    # `unarmoured` leaves out the armour that is worn, and `magic` all but magical bonuses.
    defense: Literal["normal", "unarmoured", "magic", "none"] = "normal"
    tags: tuple[AttackTag, ...] = ()


class Heal(Qualified):
    """`buffer` is life that is lost first and cannot be healed. `revive` is for the dead, and costs them 1 body."""

    kind: Literal["heal"]
    amount: Formula = "result"
    how: Literal["life", "buffer", "revive"] = "life"
    cures: tuple[Condition, ...] = ()
    # How many states that have no end it takes away, such as drained points.
    restores: int = Field(0, ge=0, le=100)
    # What was lost to damage with these tags stays lost.
    but_not: tuple[AttackTag, ...] = ()
    # An ever-success of its `test` brings back a lost limb.
    regrows: bool = False
    # `revive` fails on whoever has been dead for longer.
    within: Time | None = None


class State(Qualified):
    """Puts a condition and further effects on someone. With no time they stay until they are taken away.

    Within `effects`, plain names read whoever caused the state, as they stood then. Only `damage`, dice and
    `target.` are read anew, and an effect's own `test` gives a new `result`.
    """

    kind: Literal["state"]
    condition: Condition | None = None
    effects: "Effects" = ()
    time: Time | None = None
    ends_on: tuple[Ending, ...] = ()
    # The bearer may take an action to try this.
    escape: Save | None = None
    # Otherwise it replaces what the same entry, or one of the same group, has put there.
    stacks: bool = False
    group: Name | None = None
    # It lies on the area of the use, and holds for whoever is inside. An area around the user moves along.
    zone: bool = False
    # It lies on one weapon of its bearer, and holds only while that is in hand.
    weapon: Literal["any", "blade"] | None = None
    # Its bearer fights for whoever caused it, or for its own opponents.
    serves: Literal["source", "opponents"] | None = None
    # How many can bear it from one source at a time.
    at_most: Formula | None = None
    # Its bearer keeps at least, or at most, so many metres from the source.
    shuns: Formula | None = None
    leash: Formula | None = None
    # A zone that stays where it is, and that nobody and nothing gets into or out of.
    seals: bool = False
    # A zone that makes a hole in the rock of its square.
    breaches: bool = False


class Attack(Qualified):
    """With no moment: so many more attacks or spells in a round, which take no action; `when` says of what kind.
    At a moment: whoever it is for strikes the other party at once."""

    kind: Literal["attack"]
    count: Formula = "1"
    each_spell_once: bool = False


class Push(Qualified):
    """Throws someone away from the source. With `falls` they take 3 damage a metre, which is defended."""

    kind: Literal["push"]
    metres: Formula = "0"
    falls: bool = False
    disarms: bool = False


class Summon(Qualified):
    kind: Literal["summon"]
    # An id, or a name in the bestiary.
    creature: Name
    count: Formula = "1"
    time: Time | None = None
    hostile: bool = False
    # Replaces the creature's life, defense, initiative and attacks, and its walk.
    values: Formula | None = None
    walk: Formula | None = None
    # Each rises from a body of its own, which lies within so many metres.
    bodies_within: Formula | None = None
    # What happens to each of them as it appears.
    effects: "Effects" = ()


class Alter(Qualified):
    """Multiplies the figures or the time of what the entry `of` has put on someone, or ends it.

    With no entry named, that is the latest spell. It ends together with all that its caster has stacked of it.
    """

    kind: Literal["alter"]
    of: Name | None = None
    how: Literal["figures", "time", "end"] = "end"
    times: Formula = "2"


class Make(Qualified):
    """Puts things into the user's pack. After their time they are gone."""

    kind: Literal["make"]
    thing: Name
    count: Formula = "1"
    time: Time | None = None
    # Those that the same user has made before are gone at once.
    replaces: bool = False


class Shift(Qualified):
    """Takes someone towards the square that is aimed at, or in a random direction, without using their walk."""

    kind: Literal["move"]
    metres: Formula = "result"
    at_random: bool = False


class Reveal(Qualified):
    """Shows the party the traps, secret doors and caches around, the magic, what one unknown thing is, or the ground
    `beyond` walls."""

    kind: Literal["reveal"]
    what: Literal["hidden", "magic", "identity", "beyond"] = "hidden"
    metres: Formula = "0"


class Wear(Qualified):
    """Takes points off the weapon in use, or off a piece of armour drawn by lot. Magic and nature are proof against it.

    With no amount it destroys the weapon or the best piece, whose figure makes the use's test harder.
    """

    kind: Literal["wear"]
    what: Literal["armour", "weapon"] = "armour"
    amount: Formula | None = None
    metal_only: bool = False


class Latch(Qualified):
    """Opens or wards the door or chest that is aimed at. `resist` counts a failure, which makes the next try harder."""

    kind: Literal["lock"]
    how: Literal["open", "ward", "resist"] = "open"
    amount: Formula = "result"


class Remind(Qualified):
    """Tells the GM, at its moment, what Referee leaves to the table. With no text it shows the entry's summary."""

    kind: Literal["note"]
    text: Note = ""
    german: Note = ""


Effect = Annotated[
    Modify | Trait | Resist | Waive | Attack | Remind
    | Damage | Heal | State | Push | Summon | Alter | Make | Shift | Reveal | Wear | Latch,
    Field(discriminator="kind"),
]  # fmt: skip
# As a named type its validator is built once, and not for each field that has it.
Effects = TypeAliasType("Effects", Annotated[tuple[Effect, ...], Few])


class Area(Model):
    """Whom a use reaches, when that is more than one chosen target.

    `chosen`: up to `count` targets in range. `around`: a circle about the user. `circle`: one about a point in range.
    `line`, `cone`: from the user, `size` long; a cone is `width` wide at its end. `chain`: leaps on from the target
    to whoever is nearer than `size` to one who was struck. `wall`: `size` long through a point in range, across the
    user's line of sight. `spot`: one square in range. `goal`: a square in sight, to which a target in range is sent.
    """

    shape: Literal["chosen", "around", "circle", "line", "cone", "chain", "wall", "spot", "goal"] = "chosen"
    size: Formula = "0"
    width: Formula = "1"
    count: Formula | None = None
    # `allies` includes the user, `others` is everyone but the user, and `outsiders` everyone but the allies.
    # A zone for `newcomers` spares who is in it at first.
    whom: Literal["all", "others", "allies", "enemies", "outsiders", "newcomers"] = "all"
    # Where more are in range than `count` and none is named, dice choose, and not nearness.
    by_lot: bool = False
    # The user may make it smaller.
    up_to: bool = False
    # If this is above 0, a wall lies along the line of sight.
    lengthwise: Formula = "0"


class Use(Model):
    """What it takes to use an entry, and what that does. Its standing effects count for its own roll.

    `action` and `free` are carried out at once. `declared` waits for the next roll that one of its effects fits. So
    does `reaction`, which is also offered at that moment.
    """

    how: Literal["action", "free", "declared", "reaction"] = "action"
    # The test: a stat, or else a value of its own, or none. `melee` and `shoot` count the weapon in hand.
    roll: Roll | None = None
    value: Formula | None = None
    # It may read the `target`, and is then compared for each.
    bonus: Formula = "0"
    # In metres. `sight` is any distance with a clear line.
    range: Literal["self", "touch", "sight"] | Formula = "self"
    area: Area | None = None
    # Who may use it, and on whom it works.
    when: When | None = None
    # A target who passes this is spared.
    save: Save | None = None
    # The user tests this for each companion in the area, to spare it.
    spares: Save | None = None
    # The name of a switch on the pad, which formulas read as `option`.
    option: Name | None = None
    german_option: Note = ""
    cooldown: Time | None = None
    # How often, and how many of those at once.
    uses: Formula | None = None
    per: Literal["round", "fight", "day"] = "fight"
    at_once: Formula = "1"
    # The most uses of other talents that can go into the same roll.
    combines: Formula | None = None
    # What each use costs the user.
    life: Formula = "0"
    effects: Effects = ()
    # What happens when the test fails: to the user, or to each target that it fails on.
    on_failure: Effects = ()

    @remembered()
    def tags(self) -> frozenset[AttackTag]:
        """What follows from its effects, with those that its states bring about each round."""
        inner = (effect for state in self.effects if isinstance(state, State) for effect in state.effects)
        effects = (*self.effects, *(effect for effect in inner if effect.on == "turn"))
        holds: dict[AttackTag, bool] = {
            "harm": any(
                isinstance(effect, Damage) or (isinstance(effect, Push) and effect.falls) for effect in effects
            ),
            "healing": any(isinstance(effect, Heal) and effect.how != "buffer" for effect in effects),
            "area": self.area is not None and self.area.shape not in ("chosen", "chain", "spot", "goal"),
        }
        return frozenset(tag for tag in holds if holds[tag])


HAPPENING = (Damage, Heal, State, Push, Summon, Alter, Make, Shift, Reveal, Wear, Latch, Remind)
