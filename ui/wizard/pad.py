"""The calculation pad: a fight in its seven steps, a party at a trap, or else the turn's accounts."""

from collections.abc import Sequence
from functools import partial

from referee.base.terms import total
from referee.base.text import number, tr
from referee.wizard import editing, mana, monsters, raids, terrain, turn
from referee.wizard.places import where
from referee.wizard.state import Party
from ui.panels.roll_pads import trap_odds
from ui.panels.side_panel import Page
from ui.widgets.basics import Choice, column
from ui.widgets.stable_groups import Buttons, Editable, Ledger, LedgerRow, term_lines
from ui.wizard.fight_pad import FightPad
from ui.wizard.navigation import Navigator


class TurnPad(Page):
    def __init__(self, view: Navigator) -> None:
        super().__init__()
        self._view, self._desk = view, view.desk
        self._trap_modifier = 0
        self.fight = FightPad(view)
        self.ledger, self.buttons, self.income = Ledger(), Buttons(1), Ledger()
        column(self.fight, self.ledger, self.buttons, self.income, spacing=8, on=self)

    def refresh(self) -> None:
        state = self._desk.state
        waits, at_traps = state.phase == "intervention", raids.about_to_roll(state)
        self.fight.setVisible(waits)
        self.title = tr("pad.title" if waits else "pad.trap" if at_traps else "dungeon.accounts")
        if not at_traps:
            self._trap_modifier = 0
        if waits:
            self.fight.refresh()
            self._put([], self._claim())
        elif state.phase == "over":
            self._put([LedgerRow("over", tr("wizard.game_is_over"), (), "foe", True)], [])
        elif at_traps:
            self._put(self._trap_lines(at_traps), [Choice(tr("dungeon.roll_traps"), self.roll_traps)])
        else:
            lines, choices = self._summary_lines(), self._claim()
            if terrain.core(state):
                choices.append(Choice(tr("action.forecast_raid"), self._view.forecast_raid))
            else:
                lines.insert(0, LedgerRow("no_core", tr("wizard.without_core"), (), "accent"))
            self._put(lines, choices, self._income_lines())

    def roll_traps(self) -> None:
        self._view.play_on(partial(turn.roll_traps, modifier=self._trap_modifier))

    def _put(self, lines: Sequence[LedgerRow], choices: Sequence[Choice], income: Sequence[LedgerRow] = ()) -> None:
        self.ledger.put(lines)
        self.buttons.put(choices)
        self.income.put(income)

    def _trap_lines(self, waiting: list[Party]) -> list[LedgerRow]:
        state = self._desk.state
        modifier = Editable(self._trap_modifier, self._modify_traps, self._modify_traps)
        lines = [LedgerRow("modifier", tr("word.modifier"), (modifier,))]
        for party in waiting:
            trap = state.tile(party.at)
            title = tr("raid.faces", party=party.name, trap=trap.label, place=where(party.at))
            change = self._desk.doing(editing.set_tile_value, party.at, "strength")
            odds = trap_odds(self._desk, trap.strength, state.members(party), self._trap_modifier)
            lines += [
                LedgerRow(party.number, title, bold=True),
                LedgerRow(
                    (party.number, "strength"), tr("trap.strength"), (Editable(trap.strength, change, signed=False),)
                ),
                *(line._replace(key=(party.number, line.key)) for line in odds),
            ]
        return lines

    def _modify_traps(self, amount: int) -> None:
        self._trap_modifier = amount
        self.refresh()

    def _summary_lines(self) -> list[LedgerRow]:
        state, past = self._desk.state, self._desk.state.turn - 1
        if past not in state.turns:
            return []
        events = {name: getattr(state.turns[past], name) for name in ("defeated", "returned", "lost", "stolen")}
        return [
            LedgerRow("last", tr("dungeon.last_turn", turn=past), bold=True),
            *(LedgerRow(name, tr(f"dungeon.{name}"), (number(count),)) for name, count in events.items() if count),
            LedgerRow("fame", tr("wizard.reputation"), (number(float(turn.fame_gained(state, past)), True),)),
            LedgerRow("mana", tr("wizard.mana_left"), (number(state.turns[past].mana),)),
        ]

    def _income_lines(self) -> list[LedgerRow]:
        """The total comes first, as a large dungeon has more circles than the pad has room."""
        income = mana.income(self._desk.state)
        return [
            LedgerRow("total", tr("dungeon.income"), (number(total(income), True),), "friend", True),
            *term_lines(income),
        ]

    def _claim(self) -> list[Choice]:
        spoils = monsters.spoils(self._desk.state)
        claim = Choice(tr("dungeon.claim", mana=total(spoils)), partial(self._desk.do, monsters.dismiss_defeated))
        return [claim] if spoils else []
