"""The great events of a game, its end, and playing on after that."""

from referee.base.errors import Impossible
from referee.base.text import Text, text
from referee.wizard.rules import Rank
from referee.wizard.state import Event, EventKind, WizardPlay, WizardState

_MOST_EVENTS = 12


def title(rank: Rank) -> Text:
    return Text(f"title.{rank}")


def opening(state: WizardState) -> Text:
    """Who he is and what he wants."""
    rules = state.rules
    parts = [text("opening.who"), text("opening.what")]
    if rules.depth_bonus:
        parts.append(text("opening.depth", bonus=rules.depth_bonus))
    if rules.top_rank_wins:
        parts.append(text("opening.win", reputation=rules.reputation_s2))
    if rules.last_turn:
        parts.append(text("opening.time", turn=rules.last_turn))
    parts.append(text("opening.lose_cores", cores=rules.cores_to_lose) if rules.cores_to_lose else text("opening.lose"))
    return text("word.sentences", parts=tuple(parts))


def record(play: WizardPlay, kind: EventKind) -> None:
    state = play.state
    event = Event(kind=kind, turn=state.turn, rank=state.rank, cores_lost=state.cores_lost)
    play.store("events", max(state.events, default=0) + 1, event)


def headline(state: WizardState, event: Event) -> Text:
    if event.kind == "core_lost" and state.rules.cores_to_lose:
        return text("event.core_lost_of", number=event.cores_lost, most=state.rules.cores_to_lose)
    return text(f"event.{event.kind}", rank=event.rank, title=title(event.rank))


def news(state: WizardState) -> list[Event]:
    """What must not be missed. It stays for the rest of its turn, and while the wizard builds in the next."""
    since = state.turn - 1 if state.stage == "building" else state.turn
    latest = {event.kind: event for event in state.events.values() if event.turn >= since}
    return [event for event in latest.values() if event.kind == "core_lost" or _is_present_rank(state, event)]


def _is_present_rank(state: WizardState, event: Event) -> bool:
    return event.kind == "rank" and event.rank == state.rank


def verdict(state: WizardState) -> Text:
    ending = state.ending if state.wizard.standing else "died"
    if ending is None:
        return text("chronicle.goes_on", turn=state.turn)
    return text(f"ending.{ending}", title=title(state.rank), cores=state.cores_lost, turn=state.rules.last_turn)


def lines(state: WizardState) -> list[Text]:
    tallies = [*(record for turn, record in state.turns.items() if turn < state.turn), state.tally]
    sums = {name: sum(getattr(t, name) for t in tallies) for name in ("defeated", "returned", "lost", "stolen")}
    events = list(state.events.values())[-_MOST_EVENTS:]
    return [
        *(text("chronicle.line", turn=event.turn, event=headline(state, event)) for event in events),
        text("chronicle.sums", turns=state.turn, **sums),
    ]


def chart(state: WizardState) -> dict[str, dict[int, float]]:
    """Mana and reputation, turn by turn."""
    past = [(turn, record) for turn, record in state.turns.items() if turn < state.turn]
    return {
        "mana": {turn: float(record.mana) for turn, record in past} | {state.turn: float(state.mana)},
        "reputation": {turn: float(r.reputation) for turn, r in past} | {state.turn: float(state.reputation)},
    }


def tell(play: WizardPlay) -> None:
    play.answers += [opening(play.state), verdict(play.state), *lines(play.state)]


def note_the_end(play: WizardPlay) -> None:
    """The wizard's death has a line of its own, written as he falls."""
    state = play.state
    if state.phase != "over" or play.before.phase == "over":
        return
    ending = state.ending if state.wizard.standing else "died"
    record(play, ending or "died")
    if ending != "died":
        play.log(verdict(state), "alert", public=state.rules.players_side == "dungeon")


def require_going_on(play: WizardPlay) -> None:
    """To overrule the end of the game is to play on."""
    if play.state.phase == "over" and play.state.wizard.standing:
        play.refuse("chronicle.is_over", verdict=verdict(play.state))
        play.update(played_on=play.state.ending)


def play_on(play: WizardPlay) -> None:
    """The outcome stands, and a dead wizard rises unhurt."""
    state = play.state
    if state.phase != "over":
        raise Impossible("chronicle.not_over")
    play.update(played_on=state.ending)
    if not state.wizard.standing:
        if state.wizard.max_life <= 0:
            raise Impossible("wizard.game_is_over")
        play.put(state.wizard.but(life_left=None))
    play.log(text("chronicle.played_on"), "gm", public=state.rules.players_side == "dungeon")
