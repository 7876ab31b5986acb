"""Falls, fire, acid, drowning and poison, as the GM lets them happen."""

from collections.abc import Sequence

from referee.base.errors import Malformed
from referee.base.text import text
from referee.slayers.book.dangers import dangers
from referee.slayers.commands.effects import happenings
from referee.slayers.commands.effects.wounds import Outcome
from referee.slayers.model.holdings import Held
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.effects.situation import Situation

MOST_MEASURE = 300


def expose(play: SlayersPlay, unit_ids: Sequence[int], key: str, measure: int | None = None) -> None:
    """Each rolls for itself."""
    danger = dangers()[key]
    if measure is None:
        measure = danger.usual or 1
    if not 1 <= measure <= MOST_MEASURE:
        raise Malformed("danger.measure_range", what=danger.title, most=MOST_MEASURE)
    title = text("blow.fall", metres=measure) if key == "fall" else danger.title
    wounds = []
    for unit_id in unit_ids:
        for effect in danger.effects:
            held = Held(effect, title, "use", danger, {"rank": measure})
            situation = Situation(play.state.units[unit_id], metres=measure)
            wounds.append((unit_id, happenings.happen(play, held, situation, for_other=False)))
    play.results.append(Outcome(wounds=tuple(wounds)))


def fall(play: SlayersPlay, unit_ids: Sequence[int], metres: int) -> None:
    expose(play, unit_ids, "fall", metres)
