"""What follows from any command: a fall, a square now in sight, an empty seat, a room entered."""

from referee.base.text import text
from referee.engine.log import Tone
from referee.slayers.commands.adventure import adventures, company, entering, narration, road, wandering
from referee.slayers.commands.characters import meeting
from referee.slayers.commands.combat import fight_settling
from referee.slayers.commands.effects import burning, discovering, upkeep
from referee.slayers.commands.things import locking, stashing
from referee.slayers.model.state import SlayersPlay


def settle(play: SlayersPlay) -> None:
    adventures.settle(play)
    entering.settle(play)
    company.settle(play)
    road.explore(play)
    burning.burn_down(play)
    upkeep.settle(play)
    changed = play.changed_units()
    _announce_falls(play, changed)
    discovering.settle(play)
    if play.state.fight:
        fight_settling.settle(play, changed)
    discovering.introduce_opponents(play)
    wandering.settle(play)
    narration.settle(play)
    meeting.settle(play, changed)
    stashing.settle(play)
    locking.settle(play)


def _announce_falls(play: SlayersPlay, changed: list[int]) -> None:
    for unit in (play.state.units[unit_id] for unit_id in changed if unit_id in play.before.units):
        if unit.state != play.before.units[unit.id].state:
            tone: Tone = "good" if unit.standing == (unit.side != "foe") else "harm"
            play.log(text(f"slayers.now_{unit.state}", name=unit.name), tone, about=(unit.id,), public=True)
