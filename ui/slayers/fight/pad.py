"""The calculation pad of a fight: what is left to claim, the turn's further choices, and the planned attack."""

from functools import partial

from referee.base.text import tr
from referee.slayers.commands.combat import aftermath, attacks, rounds
from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.combat import groups
from referee.slayers.tactics import playing
from referee.slayers.tactics.suggestion import is_for
from ui.desk import Desk
from ui.panels.side_panel import Page
from ui.slayers.fight.aiming import Aiming
from ui.slayers.fight.attack_pad import AttackPad
from ui.slayers.navigation import Navigator
from ui.slayers.things.pile_cards import search_choices
from ui.widgets.basics import Choice, Label, column
from ui.widgets.stable_groups import Buttons, Editable, Ledger, LedgerRow


def claims(desk: Desk[SlayersState]) -> list[Choice]:
    """What the last fights have left to claim."""
    left, choices = desk.state.aftermath, []
    if left and left.breath:
        choices.append(Choice(tr("action.catch_breath"), partial(desk.do, aftermath.catch_breath)))
    if left and left.earned:
        share = tr("table.share", experience=left.unshared)
        choices.append(Choice(share, partial(desk.do, aftermath.share_experience)))
    return choices


class FightPad(Page):
    def __init__(self, view: Navigator, aiming: Aiming) -> None:
        super().__init__()
        self._view, self._desk, self._aiming = view, view.desk, aiming
        self.title = tr("pad.title")
        self.claims, self.turn, self.last_hit = Buttons(1), Buttons(2), Ledger()
        self.suggestion = Label(colour="dim", size=11, wrap=True)
        self.attack = AttackPad(view, aiming)
        self.button = self.attack.button
        column(self.claims, self.turn, self.suggestion, self.attack, self.last_hit, on=self)

    def refresh(self) -> None:
        state, found = self._desk.state, self._aiming.suggested
        discard = Choice(tr("action.discard_experience"), partial(self._desk.do, aftermath.discard_experience))
        has_earned = state.aftermath and state.aftermath.earned
        left = [*claims(self._desk), *search_choices(self._view), *([discard] if has_earned else [])]
        self.claims.put([] if state.fight else left)
        # A walk and a deed show on the map, so only what does not is spelt out.
        is_plain = found is None or (found.plan and not (found.first or found.gets_up))
        steps = [] if is_plain or not found else [tr("suggest.on_pad", steps=found.steps), str(found.reason or "")]
        steps = steps[1:] if found and found.is_idle else steps
        self.suggestion.put(" ".join(steps))
        self.suggestion.setVisible(bool(steps))
        self.turn.put(self._turn_choices())
        hit, lines = state.last_hit, []
        if hit and hit.target in state.units and (state.fight or hit.damage or hit.target in self._aiming.targets):
            damage = Editable(hit.damage, self._desk.doing(attacks.correct_damage), signed=False)
            lines.append(LedgerRow("hit", tr("table.last_damage", name=state.units[hit.target].name), (damage,), "dim"))
        self.last_hit.put(lines)
        self.attack.refresh()

    def _turn_choices(self) -> list[Choice]:
        state, do, unit = self._desk.state, self._desk.do, self._view.character
        choices = []
        if self._aiming.suggested:
            if (count := len(groups.yet_to_act(state))) > 1:
                choices.append(Choice(tr("suggest.play_all", count=count), partial(do, playing.play_group)))
            if not self._aiming.suggested.is_idle:
                choices.append(Choice(tr("suggest.skip"), partial(do, rounds.next_turn)))
        elif self._desk.settings.suggestions and state.active and is_for(state.active):
            # It takes the place of the suggestion's buttons, so that the pad does not jump in mid-turn.
            choices.append(Choice(tr("action.next_turn"), partial(do, rounds.next_turn)))
        if state.fight and unit and unit.id in state.fight.waiting:
            choices.append(Choice(tr("action.act_now"), partial(do, rounds.act_now, unit.id)))
        if unit and unit.slayer_points:
            choices.append(Choice(tr("table.spend"), partial(self._spend, unit)))
        return choices

    def _spend(self, hero: Character) -> None:
        from ui.slayers.fight.slayer_points import SlayerPoints

        self._view.side.show_pad(SlayerPoints(self._view, hero))
