"""What the wizard's player can ask for."""

from typing import Annotated, Literal

from pydantic import Field

from referee.base import limits
from referee.base.errors import Forbidden, RefereeError
from referee.engine.intents import Intent
from referee.engine.ownership import Ownership
from referee.wizard import building, deeds, knowledge, monsters, price_preview, turn
from referee.wizard.places import Place
from referee.wizard.state import WIZARD_ID, OrderKind, WizardPlay, WizardState

Strength = Annotated[int, Field(ge=1, le=limits.STAT)]


def _heroes(state: WizardState) -> list[int]:
    return [WIZARD_ID] if state.rules.players_side == "dungeon" else []


def _owner(state: WizardState, unit_id: int) -> int | None:
    """His monsters are his to order, but their dice are the GM's."""
    return unit_id if unit_id in _heroes(state) else None


OWNERSHIP = Ownership(_heroes, _owner, lambda state, unit_id: state.units[unit_id].public_name)


class WizardsIntent(Intent):
    @property
    def acts_for(self) -> int:
        return WIZARD_ID

    def run_for_player(self, play: WizardPlay) -> None:
        """He is told why only if the reason lies in what he knows."""
        refusal = price_preview.price_of(knowledge.known_state(play.state), self)
        if isinstance(refusal, RefereeError):
            raise Forbidden(refusal.text.key, **refusal.text.args)
        try:
            self.run(play)
        except RefereeError as error:
            raise Forbidden("rights.refused") from error


class DoDeed(WizardsIntent):
    deed: deeds.Key
    place: Place
    strength: Strength = deeds.USUAL_STRENGTH

    def run(self, play: WizardPlay) -> None:
        deed = deeds.every(play.state, self.strength).get(self.deed)
        if deed is None:
            raise Forbidden("rights.outdated")
        deed.rule(play, self.place)


class InstallPortal(WizardsIntent):
    site: Place
    exit: Place

    def run(self, play: WizardPlay) -> None:
        building.install_portal(play, self.site, self.exit)


class GiveOrder(WizardsIntent):
    troop: tuple[int, ...]
    order: OrderKind | Literal["dismiss"]
    to: Place | None = None

    def run(self, play: WizardPlay) -> None:
        if not set(self.troop) <= play.state.units.keys():
            raise Forbidden("rights.outdated")
        if self.order == "dismiss":
            monsters.dismiss(play, *self.troop)
        else:
            monsters.give_order(play, self.order, self.to, *self.troop)


class ClaimSpoils(WizardsIntent):
    """Of the defeated, he can dismiss only those whom he sees."""

    def run(self, play: WizardPlay) -> None:
        monsters.dismiss_defeated(play)

    def run_for_player(self, play: WizardPlay) -> None:
        known = knowledge.known_state(play.state)
        if monsters.spoils(known) == monsters.spoils(play.state):
            self.run(play)
        else:
            monsters.dismiss(play, *(unit.id for unit in monsters.defeated(known)))


class CashGems(WizardsIntent):
    def run(self, play: WizardPlay) -> None:
        building.cash_gems(play)


class EndTurn(WizardsIntent):
    """It also lets a fight be resolved that waited for him at step 5."""

    def run(self, play: WizardPlay) -> None:
        turn.progress(play)

    def run_for_player(self, play: WizardPlay) -> None:
        if knowledge.known_state(play.state).phase not in ("building", "intervention"):
            raise Forbidden("rights.gm_goes_on")
        self.run(play)


class GoOn(EndTurn):
    """Past a stop that is the GM's, such as a party's arrival."""

    timing = "walk"

    def run_for_player(self, play: WizardPlay) -> None:
        self.run(play)
