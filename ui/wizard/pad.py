"""The calculation pad: a fight in its seven steps, a party at a trap, or else the turn's accounts."""

from collections.abc import Sequence
from functools import partial

from referee.base.terms import Term, total
from referee.base.text import number, tr
from referee.engine import by_hand
from referee.wizard import (
    arrivals,
    building,
    chronicle,
    mana,
    monsters,
    playback,
    price_preview,
    raids,
    riches,
    study,
    terrain,
    threats,
    turn,
)
from referee.wizard.places import where
from referee.wizard.rules import DIFFICULTIES
from referee.wizard.state import SUBJECTS, Party
from ui.panels.side_panel import Page
from ui.widgets.basics import Choice, column
from ui.widgets.cards import CardRow, Section
from ui.widgets.stable_groups import Buttons, Editable, Ledger, LedgerRow, term_lines
from ui.wizard.chronicle import Charts, Chronicle
from ui.wizard.fight_pad import FightPad
from ui.wizard.interventions import Interventions
from ui.wizard.musters import muster_cards
from ui.wizard.navigation import Navigator
from ui.wizard.trap_pad import party_odds, strength_line


class TurnPad(Page):
    def __init__(self, view: Navigator) -> None:
        super().__init__()
        self._view, self._desk = view, view.desk
        self._trap_modifier = 0
        self.fight, self.theft = FightPad(view), Interventions(view, tr("dungeon.intervene"))
        self.chronicle, self.charts, self.study = Chronicle(view.desk), Charts(), Section()
        self.ledger, self.buttons, self.income = Ledger(), Buttons(1), Ledger()
        self.difficulty, self.coming, self.musters = Buttons(len(DIFFICULTIES)), Ledger(), Section()
        pages = (
            self.chronicle,
            self.fight,
            self.difficulty,
            self.coming,
            self.musters,
            self.ledger,
            self.theft,
            self.buttons,
            self.study,
            self.income,
            self.charts,
        )
        column(*pages, spacing=8, on=self)

    def refresh(self) -> None:
        state = self._desk.state
        is_over = state.phase == "over"
        at_traps, at_core = raids.about_to_roll(state), state.stage == "thefts" and not is_over
        is_calm = not (is_over or state.fight_waits or at_traps or at_core)
        shown = (self.chronicle, is_over), (self.fight, state.fight_waits), (self.theft, at_core)
        for page, shows in (*shown, (self.charts, is_calm and state.turn > 1)):
            page.setVisible(shows)
        self.charts.put(state)
        self.study.put(tr("study.title"), self._lessons() if state.rules.study and state.phase == "building" else [])
        self._put_siege()
        if not at_traps:
            self._trap_modifier = 0
        if is_over:
            self.title = tr("action.chronicle")
            self.chronicle.refresh()
            self._put([], [])
        elif state.fight_waits:
            self.title = tr("pad.title")
            self.fight.refresh()
            self._put([], self._claim())
        elif at_core:
            self.title = tr("tile.core")
            self.theft.put(terrain.core(state) or state.focus)
            self._put([self._theft_line()], self._claim())
        elif at_traps:
            self.title = tr("pad.trap")
            self._put(self._trap_lines(at_traps), [Choice(tr("dungeon.roll_traps"), self.roll_traps)])
        else:
            self.title = tr("dungeon.accounts")
            self._put_accounts()

    def _put_accounts(self) -> None:
        state = self._desk.state
        step = Choice(tr("action.step"), partial(self._view.play_on, turn.step))
        lines, choices = self._summary_lines(), [step, *self._claim()]
        if playback.latest_raid(state):
            choices.append(Choice(tr("action.playback"), self._view.play_back))
        if terrain.core(state):
            choices.append(Choice(tr("action.forecast_raid"), self._view.forecast_raid))
            lines += [] if state.announced else self._next_party()
            if riches.draws(state):
                lines.append(LedgerRow("riches", str(threats.lure(state)), (), "dim", terms=riches.working(state)))
        else:
            lines.insert(0, LedgerRow("no_core", tr("wizard.without_core"), (), "accent"))
        if state.gems:
            choices.append(Choice(tr("bait.cash", mana=sum(state.gems)), partial(self._desk.do, building.cash_gems)))
        if state.turn == 1 and not state.tiles:
            self.title = tr("dungeon.opening")
            lines.insert(0, LedgerRow("opening", str(chronicle.opening(state))))
        self._put(lines, choices, self._income_lines())

    def _put_siege(self) -> None:
        """The difficulty before the siege begins, and then who comes."""
        state = self._desk.state
        is_building = state.phase == "building"
        levels = DIFFICULTIES if is_building and state.rules.announce_parties and not state.musters else ()
        self.difficulty.put(
            [
                Choice(
                    tr(f"difficulty.{level}"),
                    partial(self._desk.do, by_hand.set_rules, {"difficulty": level}),
                    level == state.rules.difficulty,
                )
                for level in levels
            ]
        )
        self.coming.put(self._next_party() if is_building and state.announced else [])
        cards = muster_cards(self._desk) if is_building else []
        links = [Choice(tr("muster.forecast"), self._view.forecast_choice)] if cards else []
        self.musters.put(tr("muster.title"), cards, links)

    def _next_party(self) -> list[LedgerRow]:
        state = self._desk.state
        told = str(threats.next_party(state, arrivals.size_range(state)))
        roles = tuple(Term(role) for role in threats.next_roles(state))
        return [LedgerRow("next", told, (), "accent" if state.announced else "dim", terms=roles)]

    def _theft_line(self) -> LedgerRow:
        state = self._desk.state
        if thieves := raids.at_the_core(state):
            warning = tr("player.at_core", party=thieves[0].name, place=where(thieves[0].at))
            return LedgerRow("theft", f"{warning} {tr('dungeon.at_stake', mana=state.mana)}", (), "foe", True)
        return LedgerRow("theft", tr("dungeon.core_held"), (), "good", True)

    def _lessons(self) -> list[CardRow]:
        state = self._desk.state
        return [
            CardRow(
                subject,
                str(study.lesson(state, subject)),
                note=f"{number(study.price(state, subject))} {tr('wizard.mana')}",
                note_colour="friend",
                act=partial(self._desk.do, study.study, subject),
                faded=not isinstance(price_preview.price_of(state, partial(study.study, subject=subject)), int),
                terms=study.price_terms(state, subject),
            )
            for subject in SUBJECTS
        ]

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
            rows = strength_line(self._desk, party.at), *party_odds(state, party.at, self._trap_modifier)
            lines.append(LedgerRow(party.number, title, bold=True))
            lines += [row._replace(key=(party.number, row.key)) for row in rows]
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
        income = mana.income(self._desk.state)
        return [
            LedgerRow("total", tr("dungeon.income"), (number(total(income), True),), "friend", True),
            *term_lines(income),
        ]

    def _claim(self) -> list[Choice]:
        spoils = monsters.spoils(self._desk.state)
        claim = Choice(tr("dungeon.claim", mana=total(spoils)), partial(self._desk.do, monsters.dismiss_defeated))
        return [claim] if spoils else []
