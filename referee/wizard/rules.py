"""Every number of the game, as a house rule."""

from collections.abc import Mapping
from itertools import pairwise
from typing import ClassVar, Literal, get_args

from referee.base.errors import Malformed
from referee.engine.house_rules import HouseRules, Preset, ruling, source

Rank = Literal["E", "D", "C", "B", "A", "S", "S2"]
RANKS: tuple[Rank, ...] = get_args(Rank)
Camp = Literal["dungeon", "adventurers"]
SIDES: tuple[Camp, ...] = get_args(Camp)

# Each rule of the preset `siege`: its value there, and in the other presets.
_SIEGE = {
    "trap_wear": (100, 0),
    "riches_draw": (50, 0),
    "arrival_per_rank": (15, 0),
    "study": (True, False),
    "top_rank_wins": (True, False),
    "cores_to_lose": (3, 0),
    "st_spread": (20, 0),
}


class WizardRules(HouseRules):
    PRESETS: ClassVar[Mapping[str, Preset]] = {
        "siege": {rule: on for rule, (on, _) in _SIEGE.items()},
        **{
            name: {**preset, **{r: off for r, (_, off) in _SIEGE.items()}}
            for name, preset in HouseRules.PRESETS.items()
        },
    }

    stop_at_arrivals: bool = ruling(False, "pace")
    stop_at_traps: bool = ruling(False, "pace")
    stop_at_thefts: bool = ruling(False, "pace")
    stop_at_core: bool = ruling(True, "pace")
    claim_defeated: bool = ruling(True, "pace")
    party_names: bool = ruling(True, "pace")
    players_side: Camp = ruling("dungeon", "pace")

    trap_wear: int = ruling(0, "siege", le=1000)
    repair_price: int = ruling(2, "siege")
    riches_draw: int = ruling(0, "siege", le=1000)
    riches_unnoticed: int = ruling(300, "siege")
    most_drawn: int = ruling(30, "siege", le=200)
    arrival_per_rank: int = ruling(0, "siege", le=100)
    study: bool = ruling(False, "siege")
    study_price: int = ruling(50, "siege")
    study_rise: int = ruling(25, "siege")
    study_st: int = ruling(10, "siege", le=1000)
    study_mhp: int = ruling(30, "siege", le=1000)
    study_spells: int = ruling(30, "siege", le=1000)
    top_rank_wins: bool = ruling(False, "siege")
    cores_to_lose: int = ruling(0, "siege", le=100)
    st_spread: int = ruling(0, "siege", le=99)

    actions: int = source(4, "turn", ge=1, le=100)
    rounds: int = source(10, "turn", ge=1, le=100)
    arrival_chance: int = ruling(50, "turn", le=100)
    wizard_healing: int = ruling(10, "turn")
    monster_healing: int = ruling(10, "turn", le=100)
    core_grant: int = source(200, "turn")
    turns_between_grants: int = ruling(0, "turn")

    excavate_price: int = ruling(5, "prices")
    stairs_price: int = ruling(10, "prices")
    landfill_price: int = ruling(5, "prices")
    core_price: int = source(30, "prices")
    circle_price: int = source(10, "prices")
    trap_price: int = ruling(2, "prices")
    portal_price: int = source(10, "prices")
    remove_price: int = source(0, "prices")
    remove_portal_price: int = ruling(0, "prices")
    relocate_price: int = source(10, "prices")
    teleport_price: int = source(10, "prices")
    move_price: int = ruling(0, "prices")
    move_steps: int = source(4, "prices", ge=1)

    surface_concentration: int = ruling(1, "finds")
    concentration_per_level: int = ruling(1, "finds", le=1000)
    concentration_spread: int = ruling(2, "finds", le=1000)
    find_chance: int = source(10, "finds", le=100)
    gem_from: int = ruling(6, "finds", ge=1, le=7)
    coins_value: int = ruling(10, "finds")
    gem_value: int = ruling(20, "finds")

    sight: int = source(3, "adventurers", le=9)
    spare_steps: int = ruling(20, "adventurers")
    party_dice: int = ruling(2, "adventurers", ge=1, le=10)
    party_sides: int = ruling(3, "adventurers", ge=1, le=20)
    party_bonus: int = ruling(0, "adventurers", le=100)
    party_dice_e: int = ruling(2, "adventurers", ge=1, le=10)
    party_sides_e: int = ruling(4, "adventurers", ge=1, le=20)
    party_bonus_e: int = ruling(1, "adventurers", le=100)
    st_share: int = ruling(40, "adventurers", le=99)
    fallen_share: int = source(50, "adventurers")
    returned_share: int = source(10, "adventurers")

    dp_divisor: int = source(10, "combat", ge=1)
    least_damage: int = ruling(1, "combat", ge=1)

    free_rank: Rank = ruling("B", "ranks")
    strength_e: int = source(5, "ranks", ge=1)
    strength_d: int = source(10, "ranks", ge=1)
    strength_c: int = source(20, "ranks", ge=1)
    strength_b: int = source(50, "ranks", ge=1)
    strength_a: int = ruling(100, "ranks", ge=1)
    strength_s: int = ruling(200, "ranks", ge=1)
    strength_s2: int = ruling(400, "ranks", ge=1)
    reputation_d: int = ruling(30, "ranks")
    reputation_c: int = ruling(120, "ranks")
    reputation_b: int = ruling(400, "ranks")
    reputation_a: int = ruling(1200, "ranks")
    reputation_s: int = ruling(3500, "ranks")
    reputation_s2: int = source(10_000, "ranks")

    def strength(self, rank: Rank) -> int:
        return int(getattr(self, f"strength_{rank.lower()}"))

    def reputation_from(self, rank: Rank) -> int:
        return 0 if rank == "E" else int(getattr(self, f"reputation_{rank.lower()}"))

    def refuse_contradictions(self) -> None:
        for lower, higher in pairwise(RANKS):
            if self.reputation_from(higher) <= self.reputation_from(lower):
                name = f"reputation_{higher.lower()}"
                raise Malformed("wizard.ranks_out_of_order", name=name, rank=lower, limit=self.reputation_from(lower))
