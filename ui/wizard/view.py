"""The window's contents for Wizard of the Dungeon."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QBoxLayout

from referee.base.text import percent, tr
from referee.campaign.table import Outcome
from referee.engine import rolls
from referee.engine.flash import Flash
from referee.engine.play import Command
from referee.engine.rolls import Trial
from referee.engine.scene import PlayerView, Scene
from referee.engine.units import stat_name
from referee.wizard import combat, playback, raids, results, scenes, terrain, turn, views, wording
from referee.wizard.forecast import RaidForecast
from referee.wizard.places import Place, where
from referee.wizard.state import STAT_NAMES, WIZARD_ID, Fighter, Frame, WizardState
from ui.actions import Action
from ui.audience.surround import Surround
from ui.desk import Desk, Job
from ui.map.tool import Pointer, Tool
from ui.panels.top_bar import Status
from ui.table_view import TableView
from ui.widgets.basics import Choice, boxed, column
from ui.widgets.listing import Listing
from ui.widgets.rows import Item
from ui.widgets.tabs import Tabs
from ui.wizard import building_tools, gm_tools, menus, status, tools
from ui.wizard.catalogue import Catalogue
from ui.wizard.chronicle import Banner, ChronicleSheet
from ui.wizard.forecasts import ChoiceOutlook, FightOutlook, RaidOutlook
from ui.wizard.inspector import Inspector
from ui.wizard.pad import TurnPad
from ui.wizard.playback import Playback
from ui.wizard.roster import Several, roster_items
from ui.wizard.tool_options import ToolOptions
from ui.wizard.trap_pad import DungeonTrapPad

_D20 = 20


class WizardView(TableView[WizardState]):
    def __init__(self, desk: Desk[WizardState]) -> None:
        super().__init__(desk)
        self.floor = (desk.state.wizard.at if desk.state.stage == "building" else desk.state.focus)[0]
        self.selected_tile: Place | None = None
        self.raid: RaidForecast | None = None
        self._fight: Place | None = None
        self._followed, self._wizard_at, self._listed_floor = _moment(desk.state), desk.state.wizard.at, 0
        self._floor_by_hand = False
        self._round: Frame | None = None
        self._unfolded: set[Hashable] = set()
        self._was_fighting = desk.state.fight_waits
        self._was_over = desk.state.is_over
        self.inspector, self.pad, self.banner = Inspector(self), TurnPad(self), Banner()
        self.trends = self.pad.charts.trends
        self.select_tool, self.install_tool = tools.Select(self), building_tools.Install(self)
        digging = (building_tools.Dig(self), building_tools.Fill(self), building_tools.Stairs(self))
        others = (tools.Summon(self), tools.Move(self), tools.Teleport(self), gm_tools.Edit(self), gm_tools.Fog(self))
        every = [self.select_tool, *digging, self.install_tool, *others]
        self._tool_options, self.lists = ToolOptions(self, self.install_tool), Tabs()
        self.lists.fill({tr("dungeon.units"): self.roster, tr("dungeon.options"): self._tool_options})
        self.options = self._tool_options.listing
        self.options.picked.connect(lambda key, _: self.choose_option(key))
        self.options.opened.connect(self.choose_option)
        self.levels = Listing(tr("window.levels"))
        self.refreshed.connect(self._show_levels)
        self.levels.picked.connect(self.show_floor)
        self.roster.picked.connect(self._pick_unit)
        self.roster.fold_clicked.connect(self._fold)
        self.roster.right_clicked.connect(self._offer_unit_menu)
        self.map.show_rulers(True)
        desk.select([WIZARD_ID], quietly=True)
        self.assemble(every, self.inspector, self.pad, tabs={"": boxed(column(self.levels, self.lists, spacing=0))})
        frame = self.layout()
        assert isinstance(frame, QBoxLayout)
        frame.insertWidget(1, self.banner)
        self.banner.put(desk.state)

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
        """The map must not follow an action that the players cannot see, so it shows only a floor that the GM picks."""
        return self.floor if self._floor_by_hand else None

    def players_view(self) -> PlayerView:
        return views.player_view(self.state, self.players_level(), self._round, follows=True)

    def players_surround(self) -> type[Surround] | None:
        from ui.wizard.player.surround import WizardsSurround

        return WizardsSurround if self.state.rules.players_side == "dungeon" else None

    def follow(self) -> None:
        state = self.state
        moment, wizard_moved = _moment(state), state.wizard.at != self._wizard_at
        moved_on, self._followed, self._wizard_at = moment != self._followed, moment, state.wizard.at
        # The map stays on a fight that has just ended, where its result shows.
        fight_has_ended = self._was_fighting and state.phase == "building" and not wizard_moved
        self._was_fighting = state.fight_waits
        if (moved_on or wizard_moved) and not fight_has_ended and not self.keeps_hands_off:
            place = state.focus if moved_on and state.phase != "over" else state.wizard.at
            self.floor, self._floor_by_hand = place[0], False
            self._fight = place if place in state.fights() else self._fight
            if self._waits and self.side.pad is not self.pad:
                self.side.close_pad()
        if isinstance(tool := self.map.tool, tools.Pick) and tool.is_over:
            self.use_tool(tool.then)
        has_ended, self._was_over = state.is_over and not self._was_over, state.is_over
        if has_ended:
            self.side.close_pad()
        elif isinstance(sheet := self.side.sheet, Playback) and sheet.is_stale:
            self.side.close_sheet()
        if self.banner.parentWidget():
            self.banner.put(state)

    def scene(self) -> Scene:
        scene = scenes.gm_scene(self.state, self.floor, self._round)
        return scene if self.desk.settings.show_concentration else replace(scene, numbers=None)

    def statuses(self) -> list[Status]:
        return status.statuses(self.desk)

    def square_menu(self, pointer: Pointer) -> list[Choice]:
        return menus.square_menu(self, self.install_tool, pointer)

    def game_actions(self) -> list[Action]:
        return menus.game_actions(self)

    def use_tool(self, tool: str | Tool) -> None:
        """An action near the wizard is shown on his floor."""
        if tool != self.map.tool.name:
            self.options.scrollToTop()
        super().use_tool(tool)
        if isinstance(tool, str):
            self.lists.show_tab(self._tool_options if self.map.tool.options() else self.roster)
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
        if isinstance(self.side.sheet, Playback):
            return self.side.sheet.onward
        if state.phase == "over":
            return Choice(tr("dungeon.see_chronicle", end=wording.phase(state)), self.side.close_pad)
        if raids.about_to_roll(state):
            return Choice(tr("dungeon.roll_traps"), self.pad.roll_traps)
        name = {"building": "progress", "intervention": "resolve", "invasion": "go_on"}[state.phase]
        if state.stage == "thefts":
            name = "let_rob" if raids.at_the_core(state) else "go_on"
        title = "combat.resolve_deadly" if combat.wizard_in_danger(state) else f"dungeon.{name}"
        return Choice(tr(title), partial(self.play_on, turn.progress))

    def roster_items(self) -> list[Item]:
        return roster_items(self.desk, self._unfolded)

    def tests(self) -> list[tuple[str, str]]:
        return [(stat, str(stat_name(stat))) for stat in STAT_NAMES]

    def open_test(self, test: str | None = None) -> None:
        """An ST of 20 or more could hardly fail, so for such a unit the test opens on a number."""
        unit = self.state.units.get(self.desk.selected or 0)
        usual = "st" if unit and unit.value("st") < _D20 else ""
        super().open_test(usual if test is None else test)

    def open_trap_break(self) -> None:
        self.side.show_pad(DungeonTrapPad(self))

    def flashes(self, outcome: Outcome) -> list[Flash]:
        return super().flashes(outcome) or results.roll_cards(self.state, outcome.entries)

    def trial(self, unit: Fighter, test: str) -> Trial:
        return rolls.stat_trial(unit, test)

    def show_options(self, options: list[Item]) -> None:
        self._tool_options.put(self.map.tool, options)

    def choose_option(self, option: Hashable) -> None:
        if self.map.tool.options():
            super().choose_option(option)
        else:
            self._tool_options.choose_pace(option)

    def describe(self, pointer: Pointer) -> str:
        place = self.select_tool.place(pointer)
        if self.raid and self.raid.visits[place]:
            return tr("forecast.entered", place=where(place), share=percent(self.raid.share(self.raid.visits[place])))
        tile, concentration = self.state.tile(place), terrain.concentration(self.state, place)
        label = tr("wizard.forest") if tile.kind == "forest" else tile.label
        return tr("offer.tile", place=where(place), tile=label, concentration=concentration)

    def catalogues(self) -> list[Choice]:
        return [Choice(tr("dungeon.catalogue"), partial(self.open_catalogue, "monster"))]

    def open_catalogue(self, kind_type: str) -> None:
        self.side.show_sheet(Catalogue(self, kind_type))

    def open_forecast(self, typed: Sequence[Place | str | None]) -> None:
        """The forecast of a fight has a value, its place if one was typed, and that of the GM's choice has a word."""
        if not typed:
            self.forecast_raid()
            return
        if isinstance(typed[0], str):
            self.forecast_choice()
            return
        if typed[0] in self.state.fights():
            self.show_fight(typed[0])
        self.forecast_fight()

    def forecast_fight(self) -> None:
        self.side.show_sheet(FightOutlook(self))

    def forecast_raid(self) -> None:
        self.side.show_sheet(RaidOutlook(self))

    def forecast_choice(self) -> None:
        self.side.show_sheet(ChoiceOutlook(self))

    def open_chronicle(self) -> None:
        self.side.show_sheet(ChronicleSheet(self.desk))

    def play_back(self) -> None:
        if playback.latest_raid(self.state):
            self.side.show_sheet(Playback(self))
        else:
            self.desk.say(tr("playback.none"))

    def show_round(self, frame: Frame | None) -> None:
        self._round = frame
        self.map.signs.show_results()
        if self.audience.window:
            self.audience.window.map.signs.show_results()
        place = playback.where_it_happens(self.state, frame, for_gm=True) if frame else self.state.focus
        self.floor, self._floor_by_hand = place[0] if place else self.floor, False
        self.refresh()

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

    def _show_levels(self) -> None:
        self.levels.put(status.level_items(self.state, self.floor))
        self.levels.fit_height(6 * 28)
        if self.floor != self._listed_floor:
            self._listed_floor = self.floor
            self.levels.bring_into_view([item.key for item in self.levels.items].index(self.floor))

    def _pick_unit(self, key: int | Several, extend: bool = False) -> None:
        units = (key,) if isinstance(key, int) else key.units
        place = self.state.units[units[0]].at
        self.floor = place[0]
        self.select_at(place, units, extend)

    def _fold(self, key: Several) -> None:
        self._unfolded ^= {key.name}
        self.refresh()

    def _offer_unit_menu(self, key: int | Several, at: QPoint) -> None:
        if not set(self.desk.selection).issuperset((key,) if isinstance(key, int) else key.units):
            self._pick_unit(key)
        self.pop_up([*menus.unit_choices(self), Choice(), *self.secrecy_choices()], at)


def _moment(state: WizardState) -> tuple[object, ...]:
    """When any of this changes, the map goes to where the action is."""
    return state.focus, state.turn, state.round, state.stage
