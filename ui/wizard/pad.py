"""The calculation pad: a fight in its seven steps, a party at a trap, or else the turn's accounts."""

from collections import Counter
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING

from referee.log import total
from referee.text import local_name, number, tr
from referee.wizard import combat, mana, monsters, offers, raids, travel, turn
from referee.wizard.catalogue import MonsterKind, Spell
from referee.wizard.combat import Clash
from referee.wizard.places import Place, where
from referee.wizard.rules import SIDES, Side
from referee.wizard.state import Fighter
from ui.panels.roll_pads import trap_odds
from ui.panels.side import Page
from ui.widgets.basics import Button, Choice, Label, boxed, column, pop_up, row
from ui.widgets.fields import Input, NumberField, Picker
from ui.widgets.keyed import Buttons, Editable, Ledger, Line, term_lines

if TYPE_CHECKING:
    from ui.wizard.view import WizardView


class Pad(Page):
    def __init__(self, view: "WizardView") -> None:
        super().__init__()
        self._view, self._desk = view, view.desk
        self._trap_modifier = 0
        self.fight = FightPad(view)
        self.ledger, self.buttons = Ledger(), Buttons(1)
        column(self.fight, self.ledger, self.buttons, on=self)

    def refresh(self) -> None:
        state = self._desk.state
        waits = state.phase == "intervention"
        self.fight.setVisible(waits)
        at_traps = raids.at_new_traps(state) if state.stage == "traps" else []
        self.title = tr("pad.title" if waits else "pad.trap" if at_traps else "dungeon.accounts")
        if waits:
            self.fight.refresh()
            self.ledger.put([])
            self.buttons.put([])
        elif at_traps:
            self._show_traps()
        else:
            self._trap_modifier = 0
            self._show_accounts()

    def roll_traps(self) -> None:
        self._desk.do(turn.roll_traps, self._trap_modifier)

    def _show_traps(self) -> None:
        state = self._desk.state
        modifier = Editable(self._trap_modifier, self._modify_traps, self._modify_traps)
        lines = [Line("modifier", tr("word.modifier"), (modifier,))]
        for party in raids.at_new_traps(state):
            trap = state.tile(party.at)
            title = f"{local_name(party.name)}: {tr('wizard.trap', name=trap.label, strength=trap.strength)}"
            odds = trap_odds(self._desk, trap.strength, state.members(party), self._trap_modifier)
            lines += [
                Line(party.number, title, bold=True),
                *(line._replace(key=(party.number, line.key)) for line in odds),
            ]
        self.ledger.put(lines)
        self.buttons.put([Choice(tr("dungeon.roll_traps"), self.roll_traps)])

    def _modify_traps(self, amount: int) -> None:
        self._trap_modifier = amount
        self.refresh()

    def _show_accounts(self) -> None:
        state = self._desk.state
        income, spoils = mana.income(state), monsters.spoils(state)
        lines = [Line("over", tr("wizard.game_is_over"), (), "foe", True)] if state.phase == "over" else []
        lines += [
            *term_lines(income),
            Line("income", tr("dungeon.income"), (number(total(income), True),), "friend", True),
        ]
        if last := state.turns.get(state.turn - 1):
            lines.append(Line("last", tr("dungeon.last_turn", turn=state.turn - 1), (), "dim"))
            events = {name: getattr(last, name) for name in ("defeated", "returned", "lost", "stolen")}
            lines += [Line(name, tr(f"dungeon.{name}"), (number(count),)) for name, count in events.items() if count]
            gained = (
                last.reputation - state.turns[state.turn - 2].reputation
                if state.turn - 2 in state.turns
                else last.reputation
            )
            lines.append(Line("fame", tr("wizard.reputation"), (number(float(gained), True),)))
        self.ledger.put(lines)
        claim = (
            [Choice(tr("dungeon.claim", mana=total(spoils)), partial(self._desk.do, monsters.dismiss_defeated))]
            if spoils
            else []
        )
        self.buttons.put([*claim, Choice(tr("action.forecast_raid"), self._view.forecast_raid)])


class FightPad(Page):
    def __init__(self, view: "WizardView") -> None:
        super().__init__()
        self._view, self._desk = view, view.desk
        self.fights, self.steps, self.outcome, self.magic = (
            Buttons(3),
            Ledger(cell_width=90, spacing=7),
            Ledger(),
            Ledger(),
        )
        self.interventions = Buttons(3)
        self.effect = _HandEffect(view)
        self.effect.hide()
        self.warning = Label(tr("combat.wizard_would_die"), "foe", bold=True, wrap=True)
        prompt = column(
            Label(tr("dungeon.step_5"), "accent", bold=True),
            self.interventions,
            self.effect,
            self.magic,
            margins=(9, 6, 9, 8),
        )
        forecast = Button(tr("action.forecast_fight"), view.forecast_fight, "link")
        column(
            self.fights, self.warning, self.steps, boxed(prompt, "prompt"), self.outcome, forecast, spacing=5, on=self
        )

    def refresh(self) -> None:
        state, place = self._desk.state, self._view.fight
        fights = state.fights()
        self.fights.put(
            [
                Choice(str(where(at)), partial(self._view.show_fight, at), at == place)
                for at in fights
                if len(fights) > 1
            ]
        )
        self._show(combat.clash(state, place))
        self.warning.setVisible(combat.wizard_in_danger(state))
        self.interventions.put(self._choices(place))

    def _show(self, fight: Clash) -> None:
        sides = (fight.dungeon, fight.adventurers)
        modifiers = tuple(
            Editable(
                getattr(combat.clash(self._desk.state, fight.place), side).modifier,
                partial(self._set_modifier, side, fight.place),
                partial(self._preview, side, fight.place),
            )
            for side in SIDES
        )
        terms = fight.dungeon.terms + fight.adventurers.terms
        self.steps.put(
            [
                Line(
                    "head", "", tuple(tr(f"side.{side}") for side in SIDES), bold=True, cell_colours=("friend", "foe")
                ),
                Line("st", tr("dungeon.total_st"), tuple(number(side.total_st) for side in sides)),
                Line(
                    1,
                    tr("dungeon.step_1"),
                    tuple(_counted([f"{st}/{u.life}" for st, u in zip(s.st, s.units, strict=True)]) for s in sides),
                    terms=terms,
                ),
                Line(
                    2,
                    tr("dungeon.step_2"),
                    tuple(_counted([number(dp) for dp in side.dp]) for side in sides),
                    terms=terms,
                ),
                Line(3, tr("dungeon.step_3"), tuple(number(sum(side.dp)) for side in sides), terms=terms),
                Line("modifier", "    " + tr("word.modifier"), modifiers),
                Line(
                    4,
                    tr("dungeon.step_4"),
                    tuple(f"{number(s.total_dp)}/{s.enemies} = {s.average}" for s in sides),
                    bold=True,
                    terms=terms,
                ),
            ]
        )
        self.magic.put([Line(index, str(line), (), "override") for index, line in enumerate(fight.magic)])
        lines = [Line(6, tr("dungeon.step_6"), (), "dim")]
        for index, ((_, before, after), group) in enumerate(
            groupby(fight.units, lambda u: (u.side, u.life, fight.hp_after(u)))
        ):
            change = f"{before} → {after or tr('dungeon.is_defeated')}"
            lines.append(
                Line(("hp", index), "    " + _named(list(group)), (change,), cell_colours=("text" if after else "foe",))
            )
        fame, claim = fight.gains(self._desk.state)
        last = tr("dungeon.step_7", fame=float(fame), mana=claim) if fight.falling else tr("dungeon.step_7_none")
        self.outcome.put([*lines, Line(7, last, (), "dim")])

    def _set_modifier(self, side: Side, place: Place, amount: int) -> None:
        self._desk.do(combat.set_modifier, side, amount, place)

    def _preview(self, side: Side, place: Place, amount: int) -> None:
        state = offers.after(self._desk.state, partial(combat.set_modifier, side=side, amount=amount, place=place))
        self._show(combat.clash(state, place))
        self.warning.setVisible(combat.wizard_in_danger(state))

    def _choices(self, place: Place) -> list[Choice]:
        state, do = self._desk.state, self._desk.do
        spells = [Choice(f"{local_name(s.name)} {s.price}", partial(self._cast, s)) for s in state.kinds_of(Spell)]
        come = Choice(f"{tr('tool.teleport')} {state.rules.teleport_price}", partial(do, travel.teleport, place))
        other = Choice(tr("dungeon.other"), lambda: self.effect.setVisible(self.effect.isHidden()))
        return [*[come] * (state.wizard.at != place), Choice(tr("tool.summon"), self._offer_monsters), *spells, other]

    def _cast(self, spell: Spell) -> None:
        """Healing goes to the selected friend, if that one is hurt and in reach."""
        friends = self._desk.state.standing(self._desk.state.wizard.at, "dungeon")
        chosen = next((u.id for u in friends if u.id == self._desk.selected and u.life < u.max_life), None)
        self._desk.do(combat.cast, spell, chosen)

    def _offer_monsters(self) -> None:
        kinds = self._desk.state.kinds_of(MonsterKind)
        choices = [
            Choice(f"{local_name(k.name)}\t{k.price}", partial(self._desk.do, monsters.summon, k))
            for k in kinds
            if monsters.can_summon(self._desk.state, k)
        ]
        pop_up(choices, self.interventions)


class _HandEffect(Page):
    def __init__(self, view: "WizardView") -> None:
        super().__init__()
        self._view = view
        self.name = Input(tr("field.effect"), tr("field.effect"))
        self.side = Picker(tr("field.side"))
        self.side.put([(side, tr(f"side.{side}")) for side in SIDES], "adventurers")
        self.amount = NumberField(tr("dungeon.hp_each"), look="boxed")
        self.amount.changed = partial(self.amount.put_number, signed=True)
        self.amount.put_number(-5)
        own = Button(tr("dungeon.own_spells"), partial(view.open_catalogue, "spell"), "link")
        amount = row(Label(tr("dungeon.hp_each")), self.amount, Button(tr("dungeon.apply"), self._apply), own)
        column(row(self.name, self.side), amount, on=self)

    def _apply(self) -> None:
        name = self.name.text().strip() or tr("field.effect")
        self._view.desk.do(combat.hand_effect, name, self.side.value, int(self.amount.value), self._view.fight)


def _counted(values: list[str]) -> str:
    return ", ".join(
        value if count == 1 else f"{count}\u00a0×\u00a0{value}" for value, count in Counter(values).items()
    )


def _named(units: list[Fighter]) -> str:
    if len(units) > 2:
        return tr("dungeon.and_others", name=units[0].name, count=len(units) - 1)
    return ", ".join(local_name(unit.name) for unit in units)
