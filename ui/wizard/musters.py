"""The GM's choice between two parties."""

from collections.abc import Sequence
from functools import partial

from referee.base.text import tr, words
from referee.wizard import arrivals, traits
from referee.wizard.forecast import RaidForecast
from ui.widgets.cards import CardRow
from ui.wizard.navigation import WizardDesk


def muster_cards(desk: WizardDesk, forecasts: Sequence[RaidForecast] = ()) -> list[CardRow]:
    state = desk.state
    outlooks = {index: str(found.in_brief) for index, found in enumerate(forecasts) if found.core_taken.runs}
    return [
        CardRow(
            index,
            tr("player.party", size=coming.size, rank=coming.rank),
            note=words(arrivals.roles(coming)),
            note_colour="foe",
            summary=outlooks.get(index, ""),
            chosen=index == state.chosen_muster,
            act=partial(desk.do, arrivals.choose, index + 1),
            explanation=" ".join(str(traits.calling_meaning(state, calling)) for calling in coming.callings),
        )
        for index, coming in enumerate(arrivals.on_offer(state))
    ]
