"""Wizard of the Dungeon, as the table sees it."""

from referee import fog, gm
from referee.errors import Impossible
from referee.game import Game
from referee.wizard import combat, parties, views
from referee.wizard.catalogue import shipped_kinds
from referee.wizard.places import SIDE
from referee.wizard.state import WIZARD_ID, Fighter, Party, WizardPlay, WizardState

STARTING_VALUES = {"depth": 9, "mana": 200, "st": 50, "mhp": 100}


def begin(title: str, seed: int, **chosen: int) -> WizardState:
    start = STARTING_VALUES | chosen
    body = {"st": start.pop("st"), "mhp": start.pop("mhp")}
    wizard = Fighter.checked({"id": WIZARD_ID, "name": "Wizard", "side": "dungeon", "at": (0, 9, 9), **body})
    world = {"title": title, "seed": str(seed), "units": {WIZARD_ID: wizard}, "kinds": shipped_kinds()}
    return WizardState.checked({**world, "last_id": WIZARD_ID, **start})


def settle(play: WizardPlay) -> None:
    if WIZARD_ID not in play.state.units:
        raise Impossible("wizard.needed")
    _settle_hand_edits(play)
    parties.disband_empty(play)
    combat.drop_finished_pads(play)
    if play.state.fog == "sight":
        seen = views.heroes_sight(play.state)
        for z in {place[0] for place in seen}:
            fog.uncover(play, z, (SIDE, SIDE), ((x, y) for floor, y, x in seen if floor == z))


def _settle_hand_edits(play: WizardPlay) -> None:
    """A unit that the GM has brought to 0 HP is defeated like any other, and one that the GM revives plays on."""
    units = [play.state.units[unit_id] for unit_id in play.changed_units()]
    parties.mourn(play, [unit for unit in units if not unit.standing and not unit.defeated])
    for unit in [unit for unit in units if unit.standing and unit.defeated]:
        if unit.party is not None and unit.party not in play.state.parties:
            parties.put(play, Party(number=unit.party, rank=unit.rank or "E", at=unit.at))
        at = unit.at if unit.party is None else play.state.parties[unit.party].at
        gm.put_edited(play, unit.but(defeated=False, at=at))
        parties.add_reputation(play, -min(play.state.reputation, parties.fame_for(play.state, [unit])))


WIZARD = Game(
    "wizard",
    WizardState,
    begin,
    settle,
    views.players_see,
    views.gm_scene,
    views.player_view,
    views.as_json,
    views.summary,
)
