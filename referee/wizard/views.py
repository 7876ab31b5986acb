"""The game as the GM, the players and a script see it."""

from dataclasses import dataclass, replace
from typing import Any

from referee.base.model import plain
from referee.base.terms import total
from referee.base.text import Text, text, tr
from referee.engine.scene import PlayerView, Scene, Seen
from referee.wizard import arrivals, chronicle, knowledge, mana, playback, raids, sight, terrain
from referee.wizard.places import ENTRANCE, Place, from_key, where
from referee.wizard.scenes import ICONS, players_scene
from referee.wizard.state import STAT_NAMES, Frame, WizardState


@dataclass(frozen=True)
class Replay:
    """A round that is being played back."""

    turn: int
    round: int
    earlier: list[Text]
    lines: list[Text]


@dataclass(frozen=True)
class WizardsView(PlayerView):
    """For the player of the wizard. Players on the adventurers' side get a plain `PlayerView`."""

    known: WizardState
    # These three count what lies under fog, too: he collects it, and adventurers hear of it.
    has_core: bool
    income: int
    next_party: tuple[int, int]
    floors: tuple[Scene, ...]
    replay: Replay | None


def players_see(state: WizardState, unit_id: int) -> bool:
    """A unit newer than the state came and went within one command. Its lines were judged round by round."""
    return unit_id > state.last_id or sight.shows(state, unit_id)


def player_view(state: WizardState, z: int | None, frame: Frame | None = None, follows: bool = False) -> PlayerView:
    """With no floor given, the map shows that of their own side, or if it follows, where the wizard is needed.

    With a frame, it shows that round of a raid, if the players saw anything of it.
    """
    shown = [unit.without_secrets() for unit in state.units.values() if sight.shows(state, unit.id)]
    seen_at = playback.where_it_happens(state, frame, for_gm=False) if frame else None
    if seen_at:
        z = seen_at[0]
    else:
        frame = None
    units = tuple(
        replace(Seen.of(unit, unit.role, state.is_hero(unit), unit.at), name=unit.public_name, icon=ICONS[unit.look])
        for unit in shown
    )
    status = tr("wizard.turn", turn=state.turn)
    own_floor = next((unit.at[0] for unit in shown if state.is_hero(unit) and unit.standing), 0)
    if state.rules.players_side != "dungeon":
        z = own_floor if z is None else z
        return PlayerView(state.title, status, players_scene(state, z, frame), units, {"turn": state.turn})
    known = knowledge.known_state(state)
    if z is None:
        z = where_he_is_needed(known)[0] if follows else own_floor
    deepest = max(z, *(from_key(at)[0] for at in known.tiles), 0)
    floors = tuple(players_scene(state, floor, frame) for floor in range(deepest + 1))
    income, next_party = int(total(mana.income(state))), arrivals.size_range(state)
    replay = (
        Replay(frame.turn, frame.round, playback.told_before(state, frame), playback.told(state, frame))
        if frame
        else None
    )
    facts = {**_standing(known), "income": income, "title_of_rank": str(chronicle.title(state.rank))}
    facts |= {"parties": [{"name": party.name, "at": list(party.at)} for party in known.parties.values()]}
    facts |= {"tiles": _tiles(known)}
    own = (known, terrain.core(state) is not None, income, next_party, floors, replay)
    return WizardsView(state.title, status, floors[z], units, facts, *own)


def where_he_is_needed(known: WizardState) -> Place:
    """At the core, a fight or a party that play has stopped for, and else where he stands."""
    at = known.wizard.at
    if known.phase == "intervention" and at not in known.fights():
        at = next(iter([*(party.at for party in raids.at_the_core(known)), *known.fights()]), at)
    elif known.phase == "invasion":
        at = max((party.at for party in known.parties.values()), default=at)
    return at if at[0] <= known.depth else ENTRANCE


def _standing(state: WizardState) -> dict[str, Any]:
    return {
        "turn": state.turn,
        "round": state.round,
        "phase": state.phase,
        "mana": state.mana,
        "actions_left": state.actions_left,
        "reputation": plain(float(state.reputation)),
        "rank": state.rank,
        "won": state.ending == "won",
        "cores_lost": state.cores_lost,
        **({"announced": state.announced.model_dump(mode="json")} if state.announced else {}),
    }


def _tiles(state: WizardState) -> list[dict[str, Any]]:
    return [
        {"at": list(from_key(at)), "kind": tile.kind, "concentration": terrain.concentration(state, from_key(at))}
        | ({"strength": tile.strength, "worn": tile.worn} if tile.kind == "trap" else {})
        for at, tile in state.tiles.items()
    ]


def as_json(state: WizardState) -> dict[str, Any]:
    return {
        **_standing(state),
        "units": [
            {
                "name": unit.name,
                "side": unit.side,
                "at": list(unit.at),
                "stats": {stat: unit.value(stat) for stat in STAT_NAMES},
            }
            for unit in state.units.values()
        ],
        "parties": [
            {"name": party.name, "at": list(party.at), "loot": party.loot, "returning": party.returning}
            for party in state.parties.values()
        ],
        "tiles": _tiles(state),
    }


def summary(state: WizardState) -> list[Text]:
    status = text(
        "wizard.status",
        turn=state.turn,
        phase=Text(f"phase.{state.phase}"),
        mana=state.mana,
        actions=state.actions_left,
        reputation=float(state.reputation),
        rank=state.rank,
        title=chronicle.title(state.rank),
    )
    units = (
        text("wizard.unit_status", name=u.name, place=where(u.at), st=u.value("st"), hp=u.life, mhp=u.max_life)
        for u in state.units.values()
    )
    built = ((from_key(at), tile) for at, tile in state.tiles.items() if tile.kind != "floor")
    return [status, *units, *(text("wizard.yield", what=tile.label, place=where(place)) for place, tile in built)]
