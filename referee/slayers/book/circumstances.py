"""What makes a test easier or harder: the tables of the GM's chapters, and what a test can be about."""

from typing import get_args

from referee.base.text import Text
from referee.slayers.model.words import NamedTest, Purpose

_FLIRTING = {"other_race": -8, "perfume": 1}
_AS_A_MAN = {"man_daring": -2, "man_bloody": -2, "man_breath": -4, "man_generous": 1, "man_unkempt": -4}
_AS_A_WOMAN = {"woman_daring": 4, "woman_bloody": -4, "woman_breath": -2, "woman_generous": -2, "woman_unkempt": -2}
TABLES: dict[str, dict[str, int]] = {
    "notice": {"blatant": 8, "obvious": 4, "adverse": -4, "through_a_door": -2, "through_a_wall": -8},
    "wake_up": {"talking": 4, "din": 8, "shaken": 8, "bewitched": 2},
    "flirt": _FLIRTING | _AS_A_MAN | _AS_A_WOMAN,
    "climb": {
        "good_holds": 8, "rugged_rock": 4, "rough_wall": 2, "smooth_wall": -8,
        "rope": 8, "climbing_gear": 2, "gale": -2, "wet": -4, "injured_limb": -8,
    },
    "sneak": {"background_din": 8, "background_noise": 4, "creaking_boards": -4, "dry_leaves": -8},
    "open_lock": {"lockpick": -2, "further_lockpick": 1, "wire": -4, "nail": -8},
    "swim": {"light_waves": -2, "current": -4, "torrent": -8},
    "read_tracks": {
        "soft_ground": 4, "dust": 4, "undergrowth": 2, "three_more": 1, "six_hours": -1, "hour_of_rain": -1, "stone": -8
    },
    "search": {"in_plain_sight": 8, "usual_hiding_place": -2, "secret_compartment": -4, "masterly_compartment": -8},
    "pick_pocket": {"distraction": 4, "on_the_body": -2, "under_clothes": -4},
    "hide": {"ideal_cover": 8, "good_cover": 4, "deep_shadow": 4, "unexpected": 4},
}  # fmt: skip
# What a named test is about in any case.
IMPLIED: dict[str, tuple[Purpose, ...]] = {"haggle": ("social",), "flirt": ("social",)}
_OF_A_NAMED_TEST: dict[str, tuple[Purpose, ...]] = {"notice": ("listening", "traps")}
_OF_ANY_OTHER: tuple[Purpose, ...] = ("social", "bluff", "athletic", "stealthy", "riddle", "gambling", "wilderness")
# Needs no light, as the GM rules.
LIT = "enough_light"
NEED_SIGHT = (
    "notice", "search", "read_tracks", "decipher", "appraise", "disarm_trap", "pick_pocket", "balance",
)  # fmt: skip


def offered(test: str) -> dict[str, int]:
    """With what each adds. A purpose adds nothing, but talents ask about it."""
    if test not in get_args(NamedTest):
        return dict.fromkeys(_OF_ANY_OTHER, 0)
    purposes = (*_OF_A_NAMED_TEST.get(test, ()), *(() if test in IMPLIED else ("social",)))
    return TABLES.get(test, {}) | dict.fromkeys(purposes, 0) | ({LIT: 0} if test in NEED_SIGHT else {})


def title(circumstance: str) -> Text:
    is_purpose = circumstance in get_args(Purpose)
    return Text(f"vocabulary.{circumstance}" if is_purpose else f"circumstance.{circumstance}")
