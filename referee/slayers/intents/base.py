"""The two kinds of a character's intents: plain ones, and those that could run into a secret."""

from contextlib import suppress

from referee.base.errors import Impossible, RefereeError, Refusal
from referee.base.text import Text
from referee.dice.source import Dice, RollNeeded
from referee.engine.intents import Intent
from referee.engine.play import Play
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.queries.characters import known


class CharacterIntent(Intent):
    unit: int

    @property
    def acts_for(self) -> int:
        return self.unit


class RehearsedIntent(CharacterIntent):
    """A player hears only the refusals that follow from what he knows. For any other, he is sent to the GM."""

    def refusal(self, state: SlayersState) -> Text | None:
        try:
            self._rehearse(state)
        except RefereeError as error:
            return error.text
        return None

    def run_for_player(self, play: SlayersPlay) -> None:
        known_state = known.state_for(play.state, self.unit)
        self._rehearse(known_state)
        # The rules play on the current map, and the GM may be looking at another.
        open_map = play.state.current_map
        play.update(current_map=known_state.current_map)
        try:
            self.run(play)
        except (Refusal, Impossible) as error:
            raise Refusal("turn.ask_the_gm") from error
        if open_map != known_state.current_map:
            play.update(current_map=open_map)

    def _rehearse(self, state: SlayersState) -> None:
        """Rules refuse before their first roll, so it ends there."""
        with suppress(RollNeeded):
            self.run(Play(state, Dice("", real="all")))
