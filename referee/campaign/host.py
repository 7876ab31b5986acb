"""The host of a table. The window, the command line and the phones all send their commands here, on one thread."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any, Protocol

from referee.base.errors import FileProblem, Forbidden, Impossible, Malformed, RefereeError
from referee.base.text import text
from referee.campaign import rights
from referee.campaign.asked_tests import AskedTest, asked_of
from referee.campaign.requests import Attempt, Need, Request, is_same
from referee.campaign.table import Outcome, Table
from referee.dice.source import RealDice, RollNeeded
from referee.engine.intents import GM, Intent, Viewer
from referee.engine.play import Play
from referee.engine.questions import ChoiceNeeded
from referee.engine.rolls import Trial
from referee.storage.settings import Settings

_REMEMBERED_INTENTS = 1_000


class Watcher(Protocol):
    """A front end."""

    def carried_out(self, attempt: Attempt, outcome: Outcome) -> None: ...

    def gave_up(self, attempt: Attempt, error: RefereeError) -> None:
        """One that waited can no longer be carried out, or a player's could not be saved."""

    def waiting_changed(self) -> None:
        """A request has come or gone, or the players may do more or less than before."""


class PhoneServer(Protocol):
    def start(self, address: str | None, port: int | None) -> str:
        """Returns the address with the code, for the QR code."""

    def stop(self) -> None:
        """Returns at once. From then on no phone can do anything."""

    def close(self) -> None:
        """Stops, and waits until the port is free."""

    def new_code(self) -> str: ...

    def free(self, hero: int) -> None: ...

    def show(self, title: str, content: Any) -> None:
        """A passage in Markdown, or a picture of the front end's. None puts it away."""

    def serve_during(self, wait: Callable[[], str | None]) -> str | None:
        """For a front end without an event loop: answers the phones until a blocking call returns."""


class Host:
    def __init__(
        self, table: Table, settings: Settings | None = None, make_phones: "Callable[[Host], PhoneServer] | None" = None
    ) -> None:
        """Without settings it serves a script, so no GM is there to answer for the foes."""
        self.table = table
        self.settings, self._has_gm = settings or Settings(), settings is not None
        self.watchers: list[Watcher] = []
        self.requests: dict[int, Request] = {}
        # Made when the GM first invites, by a function that the front end supplies.
        self.phones: PhoneServer | None = None
        self._make_phones = make_phones
        self.serves_phones = False
        self.heroes_on_phones: frozenset[int] = frozenset()
        self.holds_phones = False
        self.lets_players_walk = False
        self._request_ids = count(1)
        self._done_intents: deque[str] = deque(maxlen=_REMEMBERED_INTENTS)

    def close(self) -> None:
        if self.phones:
            self.phones.close()
        self.table.close()

    def phone_server(self) -> PhoneServer:
        if self.phones is None:
            if self._make_phones is None:
                raise Impossible("phones.not_here")
            self.phones = self._make_phones(self)
        return self.phones

    @property
    def revision(self) -> int:
        return self.table.position.revision

    def run(self, attempt: Attempt) -> Outcome | None:
        """Carries out a command as one step, or with None keeps it waiting. If it raises, nothing has changed."""
        real: RealDice = self.settings.real_dice if attempt.asks else "off"
        return self._go_on(attempt, self._free_seed(), "heroes" if attempt.is_asked_for else real)

    def submit(self, intent: Intent, by: Viewer, intent_id: str | None = None) -> None:
        """An intent with the id of one that was taken before is not taken again."""
        if self.has_taken(intent_id):
            return
        if not by.is_gm:
            self._require_unheld()
            if any(_is_same_player(request.attempt.by, by) for request in self.requests.values()):
                raise Forbidden("rights.deed_waits")
        if intent.revision not in (None, self.revision):
            raise Forbidden("rights.outdated")
        attempt = Attempt(intent if by.is_gm else partial(self._as_player, intent, by), by=by)
        try:
            self.run(attempt)
        except FileProblem as problem:
            self._tell_of_failure(attempt, problem)
            raise
        if intent_id:
            self._done_intents.append(intent_id)

    def has_taken(self, intent_id: str | None) -> bool:
        return intent_id in self._done_intents

    def ask_for(self, unit_ids: Sequence[int], trial: Callable[[Any], Trial]) -> list[Outcome]:
        """Each test waits on its own, so that all the players roll at once. Returns what need not wait."""
        outcomes = []
        for test in asked_of(unit_ids, trial):
            attempt = Attempt(test, is_asked_for=True)
            if outcome := self.run(attempt):
                outcomes += [outcome, self._tally(attempt, outcome)]
        return [outcome for outcome in outcomes if outcome]

    def answer(self, request_id: int, answer: str | int, by: Viewer = GM) -> None:
        """A face that cannot be leaves the request as it is, with the faces that were given before."""
        request = self._request_for(request_id, by)
        attempt = request.answered(answer)
        try:
            outcome = self._go_on(attempt, request.seed, request.real, in_place_of=request)
        except Malformed:
            raise
        except RefereeError as error:
            self._give_up(request, attempt, error)
        else:
            if outcome:
                self._tally(attempt, outcome)

    def cancel(self, request_id: int, by: Viewer = GM) -> None:
        request = self._request_for(request_id, by)
        if not by.is_gm and not request.can_be_taken_back:
            raise Forbidden("rights.not_yours")
        del self.requests[request_id]
        self.tell_watchers()
        self._tally(request.attempt, None)

    def answerer(self, request: Request) -> int | None:
        """The hero whose phone is asked. None is the GM, who may answer every request."""
        attempt, unit_id, state = request.attempt, request.need.who, self.table.state
        if attempt.secret:
            return None
        if unit_id is None:
            # Any other die of nobody's is rolled for the GM's rooms and tables, whose names are his secret.
            is_senders = isinstance(request.need, ChoiceNeeded) or request.need.purpose.key == "purpose.roll"
            hero = next(iter(attempt.by.heroes), None) if is_senders else None
        else:
            hero = self.table.game.ownership.owner(state, unit_id) if unit_id in state.units else None
        return hero if hero in self.heroes_on_phones else None

    def requests_for(self, viewer: Viewer) -> list[Request]:
        """Oldest first."""
        asked = (None,) if viewer.is_gm else viewer.heroes
        return [request for request in self.requests.values() if self.answerer(request) in asked]

    @contextmanager
    def outside_steps(self) -> Iterator[None]:
        """Around what may move through the history, such as undo."""
        before, fog = self.table.position, self.table.state.fog_on(None)
        yield
        now = self.table.position
        if now.revision == before.revision:
            return
        # The past may show what is a secret by now. So may an undo that takes the fog away.
        has_jumped = abs(now.head - before.head) > 1 or not before.jumped
        if (now.jumped and has_jumped) or (fog != "off" and self.table.state.fog_on(None) == "off"):
            self.holds_phones = self.serves_phones
        self._check_requests()
        self.tell_watchers()

    def catch_up(self) -> bool:
        """Reads what another program has saved meanwhile, and says whether there was anything."""
        with self.outside_steps():
            return self.table.catch_up()

    def hold_phones(self, holds: bool) -> None:
        self.holds_phones = holds and self.serves_phones
        self.tell_watchers()

    def let_players_walk(self, lets: bool) -> None:
        self.lets_players_walk = lets
        self.tell_watchers()

    def put_on_phones(self, heroes: frozenset[int] | None) -> None:
        """None says that the server is off."""
        self.serves_phones, self.heroes_on_phones = heroes is not None, heroes or frozenset()
        self.holds_phones &= self.serves_phones
        self.tell_watchers()

    def _as_player(self, intent: Intent, player: Viewer, play: Play[Any]) -> None:
        """The rights are part of the command, so one that has waited for a die is checked again."""
        rights.check(self.table.game, play.state, player, intent, self.lets_players_walk)
        intent.run_for_player(play)
        if play.entries or play.state is not play.before:
            names = tuple(play.before.units[hero].name for hero in player.heroes[:1])
            play.log(text("rights.done_by", name=names) if names else text("rights.done_by_newcomer"), "quiet")

    def _tally(self, attempt: Attempt, outcome: Outcome | None) -> Outcome | None:
        """After the last of the tests that were asked together, the GM's log says who has passed."""
        test = attempt.command
        if not isinstance(test, AskedTest):
            return None
        test.count(outcome)
        return self.run(Attempt(test.tally.tell)) if test.tally.is_due else None

    def _go_on(self, attempt: Attempt, seed: str, real: RealDice, in_place_of: Request | None = None) -> Outcome | None:
        choices = attempt.choices if attempt.asks else None
        try:
            outcome = self.table.perform(
                attempt.command, attempt.faces, real, attempt.force, attempt.secret, choices, seed
            )
        except (RollNeeded, ChoiceNeeded) as need:
            return self._wait(Request(next(self._request_ids), attempt, need, seed, real), in_place_of)
        had_requests = bool(self.requests)
        if in_place_of:
            del self.requests[in_place_of.id]
        self._check_requests()
        if had_requests:
            self.tell_watchers()
        for watcher in list(self.watchers):
            watcher.carried_out(attempt, outcome)
        return outcome

    def _wait(self, request: Request, in_place_of: Request | None) -> Outcome | None:
        if self._answers_itself(request):
            default = request.need.default if isinstance(request.need, ChoiceNeeded) else ""
            return self._go_on(request.answered(default), request.seed, request.real, in_place_of)
        if in_place_of:
            del self.requests[in_place_of.id]
        self.requests[request.id] = request
        self.tell_watchers()
        return None

    def _answers_itself(self, request: Request) -> bool:
        """A test that was asked of a hero without a phone is rolled as the GM rolls everything else."""
        is_apps_die = isinstance(request.need, RollNeeded) and self.settings.real_dice == "off"
        return self.answerer(request) is None and (is_apps_die or not self._has_gm)

    def _check_requests(self) -> None:
        """After a step, each that waits may have another value to roll against, or no longer make sense."""
        for request in list(self.requests.values()):
            try:
                need = request.need_in(self.table.game, self.table.state)
            except RefereeError as error:
                self._give_up(request, request.attempt, error)
            else:
                self._renew(request, need)

    def _renew(self, request: Request, need: Need | None) -> None:
        if need and is_same(need, request.need):
            self.requests[request.id] = replace(request, need=need)
        else:
            self._give_up(request, request.attempt, Forbidden("rights.outdated"))

    def _give_up(self, request: Request, attempt: Attempt, error: RefereeError) -> None:
        self.requests.pop(request.id, None)
        if isinstance(attempt.command, AskedTest):
            attempt.command.count(None)
        self.tell_watchers()
        self._tell_of_failure(attempt, error)

    def _tell_of_failure(self, attempt: Attempt, error: RefereeError) -> None:
        for watcher in list(self.watchers):
            watcher.gave_up(attempt, error)

    def _request_for(self, request_id: int, by: Viewer) -> Request:
        request = self.requests.get(request_id)
        if request is None:
            raise Forbidden("rights.answered")
        if not by.is_gm:
            self._require_unheld()
            if self.answerer(request) not in by.heroes:
                raise Forbidden("rights.not_yours")
        return request

    def _require_unheld(self) -> None:
        if self.holds_phones:
            raise Forbidden("rights.held")

    def _free_seed(self) -> str:
        """No two commands get the same dice, so one that waits tells nothing of another."""
        taken, first = {request.seed for request in self.requests.values()}, self.table.next_seed
        seeds = (f"{first}+{number}" if number else first for number in count())
        return next(seed for seed in seeds if seed not in taken)

    def tell_watchers(self) -> None:
        for watcher in list(self.watchers):
            watcher.waiting_changed()


def _is_same_player(viewer: Viewer, other: Viewer) -> bool:
    return not set(viewer.heroes).isdisjoint(other.heroes)
