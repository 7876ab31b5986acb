"""The window's contents for Dungeonslayers."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from referee.base.text import local_name, tr
from referee.engine.rolls import Trial
from referee.engine.scene import Scene, Square
from referee.engine.units import ids, stat_name
from referee.slayers import views
from referee.slayers.characters import named_tests
from referee.slayers.characters.character import ATTRIBUTES, BASICS, PROPERTIES, Character, Side
from referee.slayers.combat import targeting
from referee.slayers.maps import drawing
from referee.slayers.state import SlayersPlay, SlayersState
from ui.actions import Action
from ui.desk import Desk, Job
from ui.map.tool import Pointer, Tool
from ui.pages.palette import Found
from ui.panels.roll_pads import TestPad
from ui.panels.top_bar import Status
from ui.slayers.adventure.feature import Adventure
from ui.slayers.characters import feature as characters
from ui.slayers.characters.bestiary_feature import Creatures
from ui.slayers.fight.aiming import Aiming
from ui.slayers.fight.feature import Fights
from ui.slayers.fight.forecast_page import ForecastPage
from ui.slayers.fight.inspector import Inspector
from ui.slayers.fight.pad import FightPad
from ui.slayers.fight.roster_tab import RosterTab
from ui.slayers.fight.select_tool import Select
from ui.slayers.fight.slayer_points import SlayerPoints
from ui.slayers.maps.feature import Maps, walk_to
from ui.slayers.maps.map_settings import MapSettings
from ui.table_view import TableView
from ui.widgets.basics import Choice, boxed, column
from ui.widgets.failures import on_its_own
from ui.widgets.listing import Item

_WITHOUT_MAP = ("select", "add")
_TESTED = ("melee", "shoot", "chant", "shoot_chant", "defense", "initiative")


class SlayersView(TableView[SlayersState]):
    def __init__(self, desk: Desk[SlayersState]) -> None:
        super().__init__(desk)
        self._followed: object = None
        self._shown_map = desk.state.current_map
        self.aiming = Aiming(self)
        self.roster_tab = RosterTab(self, self.roster, self.aiming)
        self.creatures, self.maps, self.fights = Creatures(self), Maps(self), Fights(self)
        self.features = (self.creatures, characters.Characters(self), self.maps, Adventure(self), self.fights)
        self.map.empty_text = tr("table.no_map")
        self.inspector, self.pad = Inspector(self), FightPad(self)
        self.levels.picked.connect(self._pick_map)
        self.levels.right_clicked.connect(lambda *_: self.side.show_sheet(MapSettings(self)))
        desk.select(list(desk.state.units)[:1], quietly=True)
        tools = [Select(self, self.features), *(tool for feature in self.features for tool in feature.tools())]
        tabs: dict[str, QWidget] = {tr("table.fight"): self.roster_tab}
        for feature in reversed(self.features):
            tabs |= feature.tabs()
        tabs.setdefault(tr("table.maps"), boxed(column(self.levels, None)))
        self.assemble(tools, self.inspector, self.pad, tabs=tabs)

    @property
    def state(self) -> SlayersState:
        return self.desk.state

    @property
    def character(self) -> Character | None:
        return self.state.units.get(self.desk.selected or 0)

    def level(self) -> int | None:
        return self.state.current_map

    def follow(self) -> None:
        """Whoever's turn begins is selected."""
        state, active = self.state, self.state.active
        if state.current_map != self._shown_map:
            self._shown_map = state.current_map
            self.map.show_frame(None)
            QTimer.singleShot(0, self, self._show_current_map)
        turn = (state.fight.round, active.id) if state.fight and active else None
        if turn != self._followed and active:
            self.desk.select([active.id], quietly=True)
            QTimer.singleShot(0, self, partial(self.roster_tab.bring_into_view, active.id))
            if at := state.square_of(active):
                self.map.bring_into_view(at)
        self._followed = turn
        self.roster_tab.refresh()
        for name, button in self.tool_buttons.items():
            if (usable := bool(state.maps) or name in _WITHOUT_MAP) != button.isEnabled():
                button.setEnabled(usable)
                button.setVisible(usable)
        if not state.maps and self.map.tool.name not in ("", *_WITHOUT_MAP):
            self.use_tool("select")
        for feature in self.features:
            with on_its_own():
                feature.follow()

    def scene(self) -> Scene | None:
        if not self.state.maps:
            return None
        scene = views.gm_scene(self.state, None)
        for feature in self.features:
            scene = feature.scene(scene)
        return scene

    def statuses(self) -> list[Status]:
        return [status for feature in reversed(self.features) for status in feature.statuses()]

    def primary(self) -> Choice:
        return next(choice for feature in self.features if (choice := feature.primary()))

    def level_items(self) -> list[Item]:
        maps = [
            Item(key, local_name(of.name), f"{of.width} × {of.height}", chosen=key == self.state.current_map)
            for key, of in self.state.maps.items()
        ]
        return [
            Item("settings", tr("table.maps"), tr("table.edit_maps"), is_heading=True, detail_colour="accent"),
            *maps,
        ]

    def roster_items(self) -> list[Item]:
        return self.roster_tab.items()

    def tests(self) -> list[tuple[str, str]]:
        named = sorted(
            ((name, tr(f"trial.{name}")) for name in named_tests.NAMED), key=lambda test: (test[0] != "notice", test[1])
        )
        pairs = [(f"{a}+{p}", f"{stat_name(a)} + {stat_name(p)}") for a in ATTRIBUTES for p in PROPERTIES]
        return [
            *named,
            *((stat, str(stat_name(stat))) for stat in _TESTED),
            *pairs,
            *((s, str(stat_name(s))) for s in BASICS),
        ]

    def trial(self, unit: Character, test: str) -> Trial:
        return named_tests.trial(unit, test)

    def test_on_pad(self) -> str:
        return str(self.side.pad.test.value) if isinstance(self.side.pad, TestPad) else ""

    def show_options(self, options: list[Item]) -> None:
        self.status.put_options(
            [Choice(item.title, partial(self.choose_option, item.key), item.active) for item in options]
        )

    def describe(self, pointer: Pointer) -> str:
        name = f"{local_name(pointer.token.name)} " if pointer.token else ""
        return f"{name}{drawing.square_text(pointer.square)}"

    def square_menu(self, pointer: Pointer) -> list[Choice]:
        if pointer.token is None:
            return _sections(feature.square_choices(pointer) for feature in self.features)
        if pointer.token.units[0] not in self.desk.selection:
            self.select(pointer.token.units)
        return self.unit_menu()

    def game_actions(self) -> list[Action]:
        return [action for feature in reversed(self.features) for action in feature.actions()]

    def things_to_find(self, words: str) -> list[Found]:
        return [found for feature in self.features for found in feature.things_to_find(words)]

    def unit_menu(self) -> list[Choice]:
        if (unit := self.character) is None:
            return []
        return _sections([*(feature.unit_choices(unit) for feature in self.features), self.secrecy_choices()])

    def adding_choices(self) -> list[Choice]:
        return [*characters.new_character_choices(self), Choice(tr("action.bestiary"), partial(self.use_tool, "add"))]

    def new_map_choices(self) -> list[Choice]:
        new = self.desk.doing(drawing.new_map, "Map", 30, 20)
        importing = Choice(tr("action.import_map"), partial(self.files.ask_to_import, "map"))
        return [
            Choice(tr("table.open_map"), partial(new, False)),
            Choice(tr("table.solid_map"), partial(new, True)),
            importing,
        ]

    def use_tool(self, tool: str | Tool) -> None:
        super().use_tool(tool)
        for feature in self.features:
            feature.tool_changed(self.map.tool.name)

    def imported(self, path: Path) -> None:
        self.map.setFocus()
        for feature in self.features:
            feature.imported(path)

    def select(self, unit_ids: Iterable[int], extend: bool = False) -> None:
        self.status.put_notice(None)
        self.desk.select(unit_ids, extend)

    def for_each(self, unit_ids: Iterable[int], rule: Callable[..., None], *args: object) -> None:
        """One undo step for them all."""
        chosen = tuple(unit_ids)

        def command(play: SlayersPlay) -> None:
            for unit_id in chosen:
                rule(play, unit_id, *args)

        self.desk.run(Job(command))

    def for_selected(self, rule: Callable[..., None], *args: object) -> None:
        self.with_selected(lambda _: self.for_each(self.desk.selection, rule, *args))

    def walk_to(self, square: Square) -> None:
        walk_to(self, square)

    def can_aim_at(self, target: int) -> bool:
        """Among the selected, a right click opens their menu, unless it can mean a spell that does no harm."""
        attacker = self.character
        return attacker is not None and (target not in self.desk.selection or not targeting.does_harm(attacker))

    def strike(self, target: int) -> bool:
        """Attacks with the selected character. Says whether the click meant an attack."""
        if meant := self.can_aim_at(target):
            if self.side.pad is not self.pad:
                self.side.close_pad()
            self.pad.attack.strike(target)
        return meant

    def aim_gently(self, target: int) -> targeting.Plan | None:
        return self.pad.attack.aim_at(target, gently=True)

    def add_from_bestiary(self, square: Square) -> None:
        self.creatures.open().add(square)

    def next_target(self) -> None:
        """For an attack by keyboard."""
        if (attacker := self.character) is None:
            return
        listed, now = ids(targeting.likely_targets(self.state, attacker)), self.pad.attack.target.value
        self.side.close_pad()
        if listed:
            self.pad.attack.aim_at(listed[(listed.index(now) + 1) % len(listed) if now in listed else 0])

    def duplicate(self) -> None:
        characters.duplicate(self)

    def add_blank(self, side: Side) -> None:
        characters.add_blank(self, side)

    def open_forecast(self, typed: Sequence[tuple[int, ...] | None]) -> None:
        self.select(typed[0] or ())
        self.side.show_sheet(ForecastPage(self))

    def open_sheet(self) -> None:
        characters.open_sheet(self)

    def inspect_square(self, square: Square, writing: bool = False) -> None:
        self.maps.inspect(square, writing)

    def spend_points(self) -> None:
        self.with_selected(lambda hero: self.side.show_pad(SlayerPoints(self, self.state.units[hero])))

    def align_grid(self) -> None:
        self.maps.align_grid()

    def _show_current_map(self) -> None:
        if (shown := self.state.current_map) is not None:
            self.levels.bring_into_view(list(self.state.maps).index(shown) + 1)

    def _pick_map(self, key: Hashable) -> None:
        if isinstance(key, int) and key != self.state.current_map:
            self.desk.do(drawing.use_map, key)
        else:
            self.side.show_sheet(MapSettings(self))


def _sections(groups: Iterable[list[Choice]]) -> list[Choice]:
    """One menu, with a line between the groups."""
    return [choice for group in groups if group for choice in (Choice(), *group)][1:]
