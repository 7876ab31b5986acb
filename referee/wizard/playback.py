"""A record of the latest rounds with adventurers in them, for playing a raid back."""

from collections import defaultdict

from referee.base.text import Text
from referee.wizard import sight
from referee.wizard.places import Place
from referee.wizard.state import Fighter, Figure, Frame, Told, WizardPlay, WizardState

ROUNDS_KEPT = 60
_LINES_A_ROUND, _LINES_SHOWN = 3, 8


def record(play: WizardPlay, first: int, before: WizardState) -> None:
    """After each stage of a round. Its later stages write over the same frame."""
    state = play.state
    round_number = before.round + 1 if before.stage == "moves" else before.round
    last = max(state.frames.values(), key=lambda frame: frame.number, default=None)
    newcomers = set(state.parties) - {figure.party for figure in (last.figures if last else ())}
    has_news = (before.parties or state.parties) if round_number else newcomers
    if not has_news or round_number > state.rules.rounds:
        return
    if last and (last.turn, last.round) == (before.turn, round_number):
        frame = last
    else:
        goes_on = bool(last and any(figure.party in before.parties for figure in last.figures))
        frame = Frame(number=last.number + 1 if last else 0, turn=before.turn, round=round_number, begins=not goes_on)
    lines = [
        Told(line=entry.public if isinstance(entry.public, Text) else entry.text, about=entry.about)
        for entry in play.entries[first:]
        if entry.public and entry.about and entry.tone not in ("roll", "quiet")
    ]
    tiles = {} if state.tiles is before.tiles else {n: t for n, t in before.tiles.items() if state.tiles.get(n) != t}
    fallen = [f.but(fallen=True) for f in frame.figures if f.party and f.party not in state.parties]
    newest = (*frame.told, *lines)[-_LINES_A_ROUND:]
    frame = frame.but(figures=(*_figures(state), *fallen), told=newest, tiles_before=tiles | frame.tiles_before)
    play.store("frames", frame.number % ROUNDS_KEPT, frame)


def _figures(state: WizardState) -> tuple[Figure, ...]:
    groups: defaultdict[tuple[Place, int | None, str], list[Fighter]] = defaultdict(list)
    for unit in state.units.values():
        if unit.standing:
            groups[unit.at, unit.party, unit.look].append(unit)
    return tuple(
        Figure(
            at=at,
            party=party,
            look=group[0].look,
            seen=tuple(unit.id for unit in group if sight.shows(state, unit.id)),
            unseen=sum(not sight.shows(state, unit.id) for unit in group),
        )
        for (at, party, _), group in groups.items()
    )


def latest_raid(state: WizardState) -> list[Frame]:
    """From the last time that adventurers entered an empty dungeon."""
    frames = sorted(state.frames.values(), key=lambda frame: frame.number)
    return frames[max((index for index, frame in enumerate(frames) if frame.begins), default=0) :]


def opening(frames: list[Frame]) -> int:
    """Where to begin: with the last turn in which a party was underground, or else with the last turn."""
    below = [frame for frame in frames if any(figure.party and figure.at[0] for figure in frame.figures)]
    return next(index for index, frame in enumerate(frames) if frame.turn == (below or frames)[-1].turn)


def ground_at(state: WizardState, frame: Frame) -> WizardState:
    """The dungeon with all that was broken or robbed after this round put back."""
    tiles = dict(state.tiles)
    for later in sorted(state.frames.values(), key=lambda other: -other.number):
        if later.number > frame.number:
            tiles |= later.tiles_before
    return state.but(tiles=tiles)


def count(state: WizardState, figure: Figure, for_gm: bool) -> int:
    """Hiding a unit takes it out of the rounds that were recorded before, too."""
    return len(figure.seen) + figure.unseen if for_gm else sum(unit not in state.hidden for unit in figure.seen)


def ways(state: WizardState, until: Frame | None, for_gm: bool) -> list[list[Place]]:
    """How the parties of a round, or with none those inside now, came there. A way begins after a gap in the dark."""
    present = {figure.party for figure in until.figures} if until else set(state.parties)
    found: dict[int, list[Place]] = {}
    for frame in sorted(state.frames.values(), key=lambda frame: frame.number):
        if until is None or frame.number <= until.number:
            places = {
                f.party: f.at for f in frame.figures if f.party and f.party in present and count(state, f, for_gm)
            }
            found = {party: [*found.get(party, ()), at] for party, at in places.items()}
    return list(found.values())


def where_it_happens(state: WizardState, frame: Frame, for_gm: bool) -> Place | None:
    """The party that is deepest in the dungeon, or else the last place where one was seen."""
    earlier = sorted(
        (other for other in state.frames.values() if other.number <= frame.number), key=lambda f: -f.number
    )
    for other in earlier[:2]:
        if places := [figure.at for figure in other.figures if figure.party and count(state, figure, for_gm)]:
            return max(places)
    return None


def told(state: WizardState, frame: Frame) -> list[Text]:
    """What the players have read of this round."""
    return [line.line for line in frame.told if not any(unit in state.hidden for unit in line.about)]


def told_before(state: WizardState, frame: Frame) -> list[Text]:
    earlier = (other for other in latest_raid(state) if other.number < frame.number)
    return [line for other in earlier for line in told(state, other)][-_LINES_SHOWN:]
