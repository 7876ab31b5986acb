"""Every number of the game, as a house rule."""

from itertools import pairwise
from typing import Literal, get_args

from referee.base.errors import Malformed
from referee.engine.house_rules import HouseRules, ruling, source

Rank = Literal["E", "D", "C", "B", "A", "S", "S2"]
RANKS: tuple[Rank, ...] = get_args(Rank)
Camp = Literal["dungeon", "adventurers"]
SIDES: tuple[Camp, ...] = get_args(Camp)
Difficulty = Literal["easy", "normal", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)


class WizardRules(HouseRules):
    stop_at_arrivals: bool = ruling(False, "pace")
    stop_at_traps: bool = ruling(False, "pace")
    stop_at_thefts: bool = ruling(False, "pace")
    stop_at_core: bool = ruling(True, "pace")
    stop_at_sure_fights: bool = ruling(True, "pace")
    claim_defeated: bool = ruling(True, "pace")
    party_names: bool = ruling(True, "pace")
    players_side: Camp = ruling("dungeon", "pace")

    difficulty: Difficulty = ruling("normal", "siege")
    last_turn: int = ruling(0, "siege")
    announce_parties: bool = ruling(False, "siege")
    roles: bool = ruling(False, "siege")
    thief_needs: int = ruling(66, "siege", ge=1, le=100)
    healer_heals: int = ruling(20, "siege", le=100)
    mage_wards: int = ruling(50, "siege", le=100)
    champion_strength: int = ruling(3, "siege", ge=1, le=10)
    traits: bool = ruling(False, "siege")
    hold_rounds: int = ruling(3, "siege", le=100)
    blind_rounds: int = ruling(5, "siege", le=100)
    depth_bonus: int = ruling(0, "siege", le=100)
    bait: bool = ruling(False, "siege")
    circles_need_way: bool = ruling(False, "siege")
    core_pinned: bool = ruling(False, "siege")
    trap_wear: int = ruling(0, "siege", le=1000)
    repair_price: int = ruling(2, "siege")
    riches_draw: int = ruling(0, "siege", le=1000)
    riches_unnoticed: int = ruling(300, "siege")
    fame_draw: int = ruling(0, "siege", le=1000)
    most_drawn: int = ruling(30, "siege", le=200)
    arrival_per_rank: int = ruling(0, "siege", le=100)
    study: bool = ruling(False, "siege")
    study_price: int = ruling(50, "siege")
    study_rise: int = ruling(25, "siege")
    study_st: int = ruling(10, "siege", le=1000)
    study_mhp: int = ruling(30, "siege", le=1000)
    study_spells: int = ruling(30, "siege", le=1000)
    study_draws: bool = ruling(False, "siege")
    spell_prices_grow: bool = ruling(False, "siege")
    free_spells: int = ruling(0, "siege", le=10)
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
    ranks_ahead: int = ruling(0, "ranks", le=6)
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


_SIEGE = {
    "stop_at_sure_fights": False,
    "last_turn": 40,
    "announce_parties": True,
    "roles": True,
    "traits": True,
    "depth_bonus": 10,
    "bait": True,
    "circles_need_way": True,
    "core_pinned": True,
    "trap_wear": 100,
    "repair_price": 1,
    "riches_draw": 25,
    "fame_draw": 25,
    "arrival_per_rank": 15,
    "study": True,
    "study_draws": True,
    "spell_prices_grow": True,
    "study_spells": 40,
    "free_spells": 1,
    "top_rank_wins": True,
    "cores_to_lose": 3,
    "st_share": 55,
    "st_spread": 20,
    "concentration_per_level": 3,
    "gem_from": 4,
    "ranks_ahead": 1,
    "monster_healing": 5,
}
_NO_SIEGE = {rule: WizardRules.model_fields[rule].default for rule in _SIEGE}
WizardRules.PRESETS = {
    "siege": _SIEGE,
    **{name: {**preset, **_NO_SIEGE} for name, preset in HouseRules.PRESETS.items()},
}
