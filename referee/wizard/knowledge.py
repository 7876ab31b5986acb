"""The game as the wizard's player knows it. His window is worked out from this state, by the ordinary rules."""

from referee.base.text import Text
from referee.engine import fog
from referee.wizard import meeting, sight
from referee.wizard.places import from_key
from referee.wizard.state import FightModifiers, Party, WizardState

_HIS_LINES = frozenset((
    "wizard.action", "wizard.no_find", "wizard.found_coins", "wizard.found_gem", "wizard.collects", "wizard.claimed",
    "wizard.dismissed", "wizard.ordered", "wizard.new_rank", "raid.trap_wears", "raid.at_core", "raid.core_lost",
    "raid.core_lost_again", "ending.won", "ending.cores", "journal.gem", "ending.time", "wizard.cleared",
    "muster.announced", "muster.champion", "bait.kept", "bait.cashed", "combat.warded",
))  # fmt: skip


def withholds(state: WizardState, line: Text) -> bool:
    """What the wizard's player has read of his own affairs is not left for players who take the adventurers' side."""
    return state.rules.players_side != "dungeon" and line.key in _HIS_LINES


def known_state(state: WizardState) -> WizardState:
    """Built from a list of what is his, so that a field added to the state stays the GM's."""
    shown = (unit.without_secrets() for unit in state.units.values() if sight.shows(state, unit.id))
    units = {unit.id: unit.but(name=unit.public_name, notes="") for unit in shown}
    met = {unit.party for unit in units.values() if unit.standing}
    parties = {
        number: Party(
            number=number,
            rank=party.rank,
            at=party.at,
            title=meeting.party_name(state, number, party.title),
            held=party.held,
            blinded=party.blinded,
        )
        for number, party in state.parties.items()
        if number in met
    }
    pads = {
        at: FightModifiers(
            dungeon=pad.told.get("dungeon", 0), adventurers=pad.told.get("adventurers", 0), spells=pad.spells
        )
        for at, pad in state.pads.items()
    }
    return WizardState.model_construct(
        title=state.title,
        rules=state.rules,
        seed=state.seed,
        depth=state.depth,
        kinds=state.kinds,
        turn=state.turn,
        round=state.round,
        stage=state.stage,
        mana=state.mana,
        actions_used=state.actions_used,
        reputation=state.reputation,
        announced=state.announced,
        gems=state.gems,
        lessons=state.lessons,
        spell_bonus=state.spell_bonus,
        cores_lost=state.cores_lost,
        played_on=state.played_on,
        events=state.events,
        turns=state.turns,
        tally=state.tally,
        # The rules need a wizard. One whom the GM has hidden is nowhere on the map.
        units={state.wizard.id: state.wizard.without_secrets().but(at=(state.depth + 1, 0, 0))} | units,
        parties=parties,
        pads=pads,
        tiles={at: tile for at, tile in state.tiles.items() if is_revealed(state, at)},
        concentrations=state.concentrations,
        dropped={at: loot for at, loot in state.dropped.items() if is_revealed(state, at)},
    )


def is_revealed(state: WizardState, number: int) -> bool:
    z, y, x = from_key(number)
    return fog.is_revealed(state, z, (x, y))
