"""The fixed words of the effect vocabulary."""

from typing import Literal

Basic = Literal["body", "agility", "spirit", "strength", "movement", "mind", "hardness", "skill", "aura"]
Derived = Literal["max_life", "defense", "initiative", "walk", "melee", "shoot", "chant", "shoot_chant"]
Roll = Literal["melee", "shoot", "chant", "shoot_chant"]
NamedTest = Literal[
    "sneak", "hide", "jump", "climb", "swim", "pick_pocket", "ride", "feat_of_strength", "resist_poison",
    "resist_disease", "notice", "search", "wake_up", "decipher", "appraise", "read_tracks", "knowledge",
    "change_spell", "disarm_trap", "open_lock", "make_fire", "communicate", "work_mechanism", "haggle", "flirt",
    "balance",
]  # fmt: skip
Figure = Literal[
    "all_tests",
    "plain_tests",  # all but attacks, spells and defense
    "sight_tests",  # attacks, aimed spells, and the named tests that need eyes
    "find_traps",  # noticing a trap
    "attacks",  # melee, shoot and shoot_chant, as they are rolled
    "spells",  # chant and shoot_chant, as a spell is cast
    "opponent_defense",
    "opponent_attack",  # the value of an attack or a spell against the owner
    "damage",  # what the owner's attack deals, after the defense
    "force",  # the same, before the defense
    "weapon_bonus",  # in a state that lies on a weapon: melee or shoot, whichever that is for
    "cooldown",  # in rounds, of the owner's spells
    "stamina",  # how much life below 0 the owner still stands with
    "armour_walk",  # how much of armour's penalty on walk is lifted
    "armour_casting",  # how much of armour's penalty on casting is lifted
    "armour_class",  # how many classes of armour further the owner may wear
    "two_weapons",  # how much of the penalty for two weapons is lifted
    "size",  # in steps
    "hold_ground",  # with any, even 0, the owner may test body + hardness and this against being pushed back
    "extra_attacks",
    "spare_limbs",  # how many limbs the owner can lose before it loses an attack
    "lock_tries",  # how many failures do not yet make a lock harder
    "rethinks",  # how often the owner can unlearn spells that are worth its level
    "summoned",  # how many more creatures a summoning brings
    "sense_magic",  # with any, one who is no caster can sense magic too, and this is added
    "spared",  # how many of those in its area a spell passes over
    "chosen",  # each stat among the owner's choices
    "class_attribute",  # body for a fighter, agility for a scout, spirit for a caster
]
# Whatever an effect can change.
Quantity = Literal[Basic, Derived, NamedTest, Figure]

Condition = Literal[
    "prone", "helpless", "surprising", "blinded", "frightened", "poisoned", "stunned",
    "asleep", "paralysed", "held", "bound", "gagged", "petrified", "swallowed", "fleeing", "charmed", "confused",
    "invisible",
]  # fmt: skip

# What a character is. The last two rows follow from its gear and its life, and are never given.
CreatureTag = Literal[
    "humanoid", "animal", "undead", "demon", "elemental", "construct", "plant", "magical",
    "bloodless", "waterless", "eyeless", "blind", "incorporeal", "liquid", "mindless",
    "light_being", "dark_being", "light_servant", "dark_servant",
    "night_vision", "dark_vision", "sonar", "flying", "hovering", "swimming", "climbing", "glowing",
    "cannot_act", "cannot_move", "cannot_attack", "cannot_cast", "dies_without_body", "casts_by_will", "unhealable",
    "risen",
    "armed", "unarmed", "shield", "armoured", "metal_armour",
    "down", "dead", "hurt", "caster",
]  # fmt: skip
# What the GM says that a test is about.
Purpose = Literal["social", "bluff", "athletic", "stealthy", "riddle", "gambling", "listening", "traps", "wilderness"]
# What an attack, a spell or a test is. The last row follows from the situation, and is never given.
AttackTag = Literal[
    Purpose,
    "fire", "ice", "lightning", "earth", "water", "air", "acid", "light", "shadow", "poison", "holy", "fall",
    "mind", "healing", "protection", "necromancy", "raising", "demons", "elementals", "magic",
    "blade", "dagger", "sword", "blunt", "axe", "staff", "bow", "crossbow", "thrown", "two_handed",
    "natural", "unarmed", "weapon", "harm", "area", "behind", "unaware",
]  # fmt: skip

# When an effect fires, or a reminder appears. `attack` to `fumble` are the owner's own attacks and spells.
Moment = Literal[
    "turn",  # once a round
    "turn_end",
    "expiry",  # the time of the state that carries it runs out
    "attack",
    "cast",
    "hit",
    "wound",
    "fumble",
    "struck",  # the owner is hit
    "wounded",
    "down",  # the owner falls unconscious or dies
    "no_life",  # its life falls below 1
    "death_nearby",
    "enter",  # the owner comes into the zone that carries it
    "test",
    "move",
    "wade",  # the owner walks into water
    "rest",
    "level",
]
# What ends a state early.
Ending = Literal[
    "damage",
    "healing",
    "attack",  # its bearer's own
    "wounding_ever_success",  # its bearer's own
    "source_down",
    "source_dead",
    "fall",
    "disarmed",  # the weapon that it lies on leaves the hand
    "noise",  # that of a fight, if its bearer then passes the test to wake up
    "day",  # each day ends one of them
]
Calling = Literal["fighter", "scout", "healer", "wizard", "black mage"]
Race = Literal["elf", "dwarf", "human"]
TimeUnit = Literal["rounds", "minutes", "hours", "days"]
# A round is 5 seconds.
ROUNDS: dict[TimeUnit, int] = {"rounds": 1, "minutes": 12, "hours": 720, "days": 17_280}
