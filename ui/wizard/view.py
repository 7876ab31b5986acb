"""The window's contents for Wizard of the Dungeon."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint

from referee.base.text import percent, tr
from referee.engine import rolls
from referee.engine.play import Command
from referee.engine.rolls import Trial
from referee.engine.scene import Scene
from referee.engine.units import stat_name
from referee.wizard import combat, raids, scenes, terrain, turn, views
from referee.wizard.forecast import RaidForecast
from referee.wizard.places import Place, where
from referee.wizard.state import WIZARD_ID, Fighter, WizardState
from ui.actions import Action
from ui.desk import Desk, Job
from ui.map.tool import Pointer, Tool
from ui.panels.top_bar import Status
from ui.table_view import TableView
from ui.widgets.basics import Choice, boxed, column
from ui.widgets.charts import Trend
from ui.widgets.listing import Item, Listing
from ui.wizard import gm_tools, menus, status, tools
from ui.wizard.catalogue import Catalogue
from ui.wizard.forecasts import FightOutlook, RaidOutlook
from ui.wizard.inspector import Inspector
from ui.wizard.pad import TurnPad


class WizardView(TableView[WizardState]):
    def __init__(self, desk: Desk[WizardState]) -> None:
        super().__init__(desk)
        self.floor = (desk.state.wizard.at if desk.state.stage == "building" else desk.state.focus)[0]
        self.selected_tile: Place | None = None
        self.raid: RaidForecast | None = None
        self._fight: Place | None = None
        self._followed, self._wizard_at, self._listed_floor = _moment(desk.state), desk.state.wizard.at, 0
        self._floor_by_hand = False
        self.options = Listing(tr("window.options"))
        self.options.picked.connect(lambda key, _: self.choose_option(key))
        self.options.opened.connect(self.choose_option)
        self.trends = {
            "mana": Trend(tr("wizard.mana"), "friend"),
            "reputation": Trend(tr("wizard.reputation"), "accent"),
        }
        beside_map = boxed(
            column(self.options, column(*self.trends.values(), margins=(10, 0, 8, 4)), margins=(0, 4, 0, 0))
        )
        beside_map.setFixedWidth(190)
        self.inspector, self.pad = Inspector(self), TurnPad(self)
        self.select_tool, self.install_tool = tools.Select(self), tools.Install(self)
        digging = (tools.Dig(self), tools.Fill(self), tools.Stairs(self))
        others = (tools.Summon(self), tools.Move(self), tools.Teleport(self), gm_tools.Edit(self), gm_tools.Fog(self))
        every = [self.select_tool, *digging, self.install_tool, *others]
        self.refreshed.connect(self._scroll_to_floor)
        self.levels.picked.connect(self.show_floor)
        self.roster.picked.connect(self._pick_unit)
        self.roster.right_clicked.connect(self._offer_unit_menu)
        desk.select([WIZARD_ID], quietly=True)
        self.assemble(every, self.inspector, self.pad, beside_map=[beside_map])

    @property
    def state(self) -> WizardState:
        return self.desk.state

    @property
    def fight(self) -> Place:
        """The fight on the pad."""
        fights = self.state.fights()
        return next(
            (place for place in (self._fight, self.state.focus, *fights) if place and place in fights), self.state.focus
        )

    @property
    def _waits(self) -> bool:
        """Whether the pad holds a fight or trap rolls."""
        return self.state.phase == "intervention" or bool(raids.about_to_roll(self.state))

    def level(self) -> int:
        return self.floor

    def players_level(self) -> int | None:
        """The map must not follow an action that the players cannot see."""
        here = (unit.id for unit in self.state.units.values() if unit.at[0] == self.floor and unit.standing)
        return self.floor if self._floor_by_hand or any(views.players_see(self.state, unit) for unit in here) else None

    def follow(self) -> None:
        state = self.state
        moment, wizard_moved = _moment(state), state.wizard.at != self._wizard_at
        moved_on, self._followed, self._wizard_at = moment != self._followed, moment, state.wizard.at
        if moved_on or wizard_moved:
            place = state.focus if moved_on and state.phase != "over" else state.wizard.at
            self.floor, self._floor_by_hand = place[0], False
            self._fight = place if place in state.fights() else self._fight
            if self._waits and self.side.pad is not self.pad:
                self.side.close_pad()
        if isinstance(tool := self.map.tool, tools.Pick) and tool.is_over:
            self.use_tool(tool.then)
        turns = {number: record for number, record in state.turns.items() if number < state.turn}
        for name, trend in self.trends.items():
            trend.put({n: float(getattr(record, name)) for n, record in (*turns.items(), (state.turn, state))})

    def scene(self) -> Scene:
        scene = scenes.gm_scene(self.state, self.floor)
        return scene if self.desk.settings.show_concentration else replace(scene, numbers=None)

    def statuses(self) -> list[Status]:
        return status.statuses(self.desk)

    def level_items(self) -> list[Item]:
        return status.level_items(self.state, self.floor)

    def square_menu(self, pointer: Pointer) -> list[Choice]:
        return menus.square_menu(self, self.install_tool, pointer)

    def game_actions(self) -> list[Action]:
        return menus.game_actions(self)

    def use_tool(self, tool: str | Tool) -> None:
        """An action near the wizard is shown on his floor."""
        if tool != self.map.tool.name:
            self.options.scrollToTop()
        super().use_tool(tool)
        if tool in ("dig", "fill", "stairs", "install", "summon", "move"):
            self.floor = self.state.wizard.at[0]
            self.refresh()

    def ask_for_tile(self, hint: str, command: Callable[[Place], Command]) -> None:
        tool = self.map.tool
        self.use_tool(tools.Pick(self, hint, command, tool.then if isinstance(tool, tools.Pick) else tool.name))

    def play_on(self, command: Command) -> None:
        self.desk.run(Job(command, then=self._uncover_pad))

    def _uncover_pad(self) -> None:
        """A fight's forecast stays open for as long as there is a fight to forecast."""
        if self._waits != isinstance(self.side.sheet, FightOutlook) and self.side.sheet:
            self.side.close_sheet()

    def primary(self) -> Choice:
        state = self.state
        if state.phase == "over":
            return Choice(tr("dungeon.undo_death"), partial(self.desk.attempt, self.desk.table.undo))
        if raids.about_to_roll(state):
            return Choice(tr("dungeon.roll_traps"), self.pad.roll_traps)
        name = {"building": "progress", "intervention": "resolve", "invasion": "go_on"}[state.phase]
        title = "combat.resolve_deadly" if combat.wizard_in_danger(state) else f"dungeon.{name}"
        return Choice(tr(title), partial(self.play_on, turn.progress))

    def roster_items(self) -> list[Item]:
        return status.roster_items(self.desk)

    def tests(self) -> list[tuple[str, str]]:
        return [(stat, str(stat_name(stat))) for stat in ("st", "hp", "mhp")]

    def trial(self, unit: Fighter, test: str) -> Trial:
        return rolls.stat_trial(unit, test)

    def show_options(self, options: list[Item]) -> None:
        """A tool without options leaves the room to the pace of play and the charts."""
        for trend in self.trends.values():
            trend.setVisible(len(options) < 8)
        pace = [
            Item(None, tr("dungeon.pace"), is_heading=True),
            Item("step", tr("action.step"), "S", "debug-step-over", "text"),
            *(_tick(rule, tr(f"dungeon.{rule}"), menus.rule_is_on(self.desk, rule)) for rule in menus.STOPS),
            Item(None, tr("window.map"), is_heading=True),
            _tick("concentration", tr("dungeon.concentration"), self.desk.settings.show_concentration),
        ]
        self.options.put(options or pace)

    def choose_option(self, option: Hashable) -> None:
        if self.map.tool.options():
            super().choose_option(option)
        elif option == "step":
            self.play_on(turn.step)
        elif option == "concentration":
            menus.toggle_concentration(self.desk)
        elif isinstance(option, str):
            menus.toggle_rule(self.desk, option)

    def describe(self, pointer: Pointer) -> str:
        place = self.select_tool.place(pointer)
        if self.raid and self.raid.visits[place]:
            return tr("forecast.entered", place=where(place), share=percent(self.raid.share(self.raid.visits[place])))
        tile, concentration = self.state.tile(place), terrain.concentration(self.state, place)
        return tr("offer.tile", place=where(place), tile=tile.label, concentration=concentration)

    def catalogues(self) -> list[Choice]:
        return [Choice(tr("dungeon.catalogue"), partial(self.open_catalogue, "monster"))]

    def open_catalogue(self, kind_type: str) -> None:
        self.side.show_sheet(Catalogue(self, kind_type))

    def open_forecast(self, typed: Sequence[Place | None]) -> None:
        """Only the forecast of a fight has a value: its place, if one was typed."""
        if not typed:
            self.forecast_raid()
            return
        if typed[0] in self.state.fights():
            self.show_fight(typed[0])
        self.forecast_fight()

    def forecast_fight(self) -> None:
        self.side.show_sheet(FightOutlook(self))

    def forecast_raid(self) -> None:
        self.side.show_sheet(RaidOutlook(self))

    def show_raid(self, raid: RaidForecast | None) -> None:
        self.raid = raid
        self.map.update()

    def show_fight(self, place: Place) -> None:
        self._fight = place
        self.show_floor(place[0])
        self.map.update()

    def edit_tile(self, place: Place) -> None:
        self.select_at(place, ())
        self.inspector.tile.begin()

    def select_at(self, place: Place, unit_ids: tuple[int, ...], extend: bool = False) -> None:
        self.selected_tile = None if unit_ids else place
        self._fight = place if place in self.state.fights() else self._fight
        self.desk.select(unit_ids, extend, quietly=True)
        self.map.update()
        self.side.close_sheet()
        self.refresh()

    def show_floor(self, z: int, *_: object) -> None:
        self.floor, self._floor_by_hand = z, True
        self.refresh()

    def _scroll_to_floor(self) -> None:
        if self.floor != self._listed_floor:
            self._listed_floor = self.floor
            self.levels.bring_into_view([item.key for item in self.levels.items].index(self.floor))

    def _pick_unit(self, key: int | tuple[str, int], extend: bool = False) -> None:
        units = [self.state.units[key]] if isinstance(key, int) else self.state.members(self.state.parties[key[1]])
        self.floor = units[0].at[0]
        self.select_at(units[0].at, tuple(unit.id for unit in units), extend)

    def _offer_unit_menu(self, key: int | tuple[str, int], at: QPoint) -> None:
        if key not in self.desk.selection:
            self._pick_unit(key)
        self.pop_up([*menus.unit_choices(self), Choice(), *self.secrecy_choices()], at)


def _tick(key: str, title: str, on: bool) -> Item:
    return Item(key, title, icon="checkbox-marked" if on else "checkbox-blank-outline", colour="accent")


def _moment(state: WizardState) -> tuple[object, ...]:
    """When any of this changes, the map goes to where the action is."""
    return state.focus, state.turn, state.round, state.stage
