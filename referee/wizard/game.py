"""Wizard of the Dungeon, as the table sees it."""

from referee.base.errors import Impossible
from referee.engine.game import Game
from referee.wizard import chronicle, combat, intents, knowledge, meeting, narration, parties, scenes, sight, views
from referee.wizard.catalogue import MonsterKind, shipped_kinds
from referee.wizard.state import WIZARD_ID, Fighter, WizardPlay, WizardState

STARTING_VALUES = {"depth": 9, "mana": 200, "st": 50, "mhp": 100}


def begin(title: str, seed: int, **chosen: int) -> WizardState:
    start = STARTING_VALUES | chosen
    body = MonsterKind.checked({"name": "Wizard", "st": start.pop("st"), "mhp": start.pop("mhp")})
    wizard = Fighter(id=WIZARD_ID, name=body.name, side="dungeon", at=(0, 9, 9), st=body.st, mhp=body.mhp)
    world = {"title": title, "seed": str(seed), "units": {WIZARD_ID: wizard}, "kinds": shipped_kinds()}
    return WizardState.checked({**world, "last_id": WIZARD_ID, **start})


def settle(play: WizardPlay) -> None:
    if WIZARD_ID not in play.state.units:
        raise Impossible("wizard.needed")
    _settle_hand_edits(play)
    parties.disband_empty(play)
    combat.drop_finished_pads(play)
    combat.warn_of_new_danger(play)
    sight.remember(play)
    meeting.introduce(play)
    chronicle.note_the_end(play)
    narration.retell(play)


def _settle_hand_edits(play: WizardPlay) -> None:
    """A unit that the GM has brought to 0 HP is defeated like any other, and one that the GM revives plays on."""
    for unit in [play.state.units[unit_id] for unit_id in play.changed_units()]:
        if unit.known_as and play.before.units.get(unit.id, unit).name != unit.name:
            play.put(unit.but(known_as=None))
    units = [play.state.units[unit_id] for unit_id in play.changed_units()]
    play.put(*(unit.but(life_left=0) for unit in units if unit.life < 0))
    parties.mourn(play, [unit for unit in units if not unit.standing and not unit.defeated])
    for unit in units:
        if unit.standing and unit.defeated:
            parties.revive(play, unit)


WIZARD = Game(
    "wizard",
    WizardState,
    begin,
    settle,
    views.players_see,
    scenes.gm_scene,
    views.player_view,
    views.as_json,
    views.summary,
    intents.OWNERSHIP,
    narration.standing,
    meeting.word_for_players,
    knowledge.withholds,
)
