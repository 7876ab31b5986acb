"""The window's contents for Wizard of the Dungeon."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QPainter

from referee import gm, rolls
from referee.rolls import Trial
from referee.scene import Scene, life_share
from referee.text import local_name, number, tr
from referee.units import stat_name
from referee.wizard import monsters, parties, raids, terrain, turn, views
from referee.wizard.forecast import RaidForecast
from referee.wizard.places import Place, where
from referee.wizard.state import WIZARD_ID, Fighter, WizardState
from ui import icons, theme
from ui.actions import Action
from ui.desk import Desk
from ui.map.painter import box
from ui.map.tool import Pointer, Tool, dashes, outline, tint
from ui.panels.top_bar import Status
from ui.table_view import TableView
from ui.widgets.basics import Choice, boxed, column
from ui.widgets.charts import Trend
from ui.widgets.listing import Item, Listing
from ui.wizard import gm_tools, menus, status, tools
from ui.wizard.inspector import Inspector
from ui.wizard.pad import Pad
from ui.wizard.sheets import Catalogue, FightOutlook, RaidOutlook


class WizardView(TableView[WizardState]):
    def __init__(self, desk: Desk[WizardState]) -> None:
        super().__init__(desk)
        self.floor = (desk.state.wizard.at if desk.state.stage == "building" else desk.state.focus)[0]
        self.selected_tile: Place | None = None
        self.raid: RaidForecast | None = None
        self._fight: Place | None = None
        self._followed = _moment(desk.state)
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
        self.inspector, self.pad = Inspector(self), Pad(self)
        self.select_tool, self.install_tool = tools.Select(self), tools.Install(self)
        kinds = (
            (tools.Dig, tools.Fill, tools.Stairs),
            (tools.Summon, tools.Move, tools.Teleport, gm_tools.Edit, gm_tools.Fog),
        )
        every = [
            self.select_tool,
            *(kind(self) for kind in kinds[0]),
            self.install_tool,
            *(kind(self) for kind in kinds[1]),
        ]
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
        return self._fight if self._fight in fights else next(iter(fights), self.state.focus)

    def level(self) -> int:
        return self.floor

    def players_level(self) -> int | None:
        """The map must not follow an action that the players cannot see."""
        here = (unit.id for unit in self.state.units.values() if unit.at[0] == self.floor and unit.standing)
        return self.floor if self._floor_by_hand or any(views.players_see(self.state, unit) for unit in here) else None

    def follow(self) -> None:
        state = self.state
        moment = _moment(state)
        if moment != self._followed:
            self._followed, self.floor, self._floor_by_hand = moment, state.focus[0], False
            if state.stage in ("traps", "fights") and self.side.pad is not self.pad:
                self.side.close_pad()
        turns = {number: record for number, record in state.turns.items() if number < state.turn}
        for name, trend in self.trends.items():
            trend.put({n: float(getattr(record, name)) for n, record in (*turns.items(), (state.turn, state))})

    def scene(self) -> Scene:
        scene = views.gm_scene(self.state, self.floor)
        return scene if self.desk.settings.show_concentration else replace(scene, numbers=None)

    def statuses(self) -> list[Status]:
        return status.statuses(self.desk)

    def level_items(self) -> list[Item]:
        return status.level_items(self.state, self.floor)

    def square_menu(self, pointer: Pointer) -> list[Choice]:
        return menus.square_menu(self, pointer)

    def game_actions(self) -> list[Action]:
        return menus.game_actions(self)

    def use_tool(self, tool: str | Tool) -> None:
        """An action near the wizard is shown on his floor."""
        super().use_tool(tool)
        if tool in ("dig", "fill", "stairs", "install", "summon", "move"):
            self.floor = self.state.wizard.at[0]
            self.refresh()

    def primary(self) -> Choice:
        state = self.state
        if state.phase == "over":
            return Choice(tr("dungeon.undo_death"), partial(self.desk.attempt, self.desk.table.undo))
        if state.stage == "traps" and raids.at_new_traps(state):
            return Choice(tr("dungeon.roll_traps"), self.pad.roll_traps)
        name = {"building": "progress", "intervention": "resolve", "invasion": "go_on"}[state.phase]
        return Choice(tr(f"dungeon.{name}"), partial(self.desk.do, turn.progress))

    def roster_items(self) -> list[Item]:
        state, fallen = self.state, monsters.defeated(self.state)
        ours = [unit for unit in state.units.values() if unit.side == "dungeon" and unit not in fallen]
        items = [Item(None, tr("side.dungeon"), is_heading=True), *map(self._item, ours)]
        for party in state.parties.values():
            loot = tr("dungeon.loot_of", loot=party.loot, strength=parties.strength(state, party))
            items += [
                Item(("party", party.number), local_name(party.name), loot, is_heading=True),
                *map(self._item, state.members(party)),
            ]
        if fallen:
            items += [
                Item(None, tr("dungeon.fallen"), is_heading=True),
                *(self._item(unit)._replace(life=None) for unit in fallen),
            ]
        return items

    def tests(self) -> list[tuple[str, str]]:
        return [(stat, str(stat_name(stat))) for stat in ("st", "hp", "mhp")]

    def trial(self, unit: Fighter, test: str) -> Trial:
        return rolls.stat_trial(unit, test)

    def show_options(self, options: list[Item]) -> None:
        """A tool without options leaves the room to the pace of play and the charts."""
        for trend in self.trends.values():
            trend.setVisible(len(options) < 8)
        stops = [
            Item(
                rule,
                tr(f"dungeon.{rule}"),
                icon="checkbox-marked" if getattr(self.state.rules, rule) else "checkbox-blank-outline",
                colour="accent",
            )
            for rule in menus.STOPS
        ]
        pace = [
            Item(None, tr("dungeon.pace"), is_heading=True),
            Item("step", tr("action.step"), "S", "debug-step-over", "text"),
            *stops,
        ]
        self.options.put(options or pace)

    def choose_option(self, option: Hashable) -> None:
        if self.map.tool.options():
            super().choose_option(option)
        elif option == "step":
            self.desk.do(turn.step)
        elif isinstance(option, str):
            self.toggle_rule(option)

    def describe(self, pointer: Pointer) -> str:
        place = self.select_tool.place(pointer)
        return f"{where(place)} {local_name(str(self.state.tile(place).label))}"

    def catalogues(self) -> list[Choice]:
        return [Choice(tr("dungeon.catalogue"), partial(self.open_catalogue, "monster"))]

    def open_catalogue(self, kind_type: str) -> None:
        self.side.show_sheet(Catalogue(self, kind_type))

    def forecast_fight(self) -> None:
        self.side.show_sheet(FightOutlook(self, self.fight))

    def forecast_raid(self) -> None:
        self.use_tool("select")
        self.side.show_sheet(RaidOutlook(self))

    def show_raid(self, raid: RaidForecast | None) -> None:
        self.raid = raid
        self.map.update()

    def show_fight(self, place: Place) -> None:
        self._fight = place
        self.show_floor(place[0])
        self.map.update()

    def selected_monsters(self) -> list[int]:
        units = (self.state.units[unit_id] for unit_id in self.desk.selection)
        return [unit.id for unit in units if unit.role == "monster" and unit.standing]

    def select_at(self, place: Place, unit_ids: tuple[int, ...], extend: bool = False) -> None:
        self.selected_tile = None if unit_ids else place
        self._fight = place if place in self.state.fights() else self._fight
        self.desk.select(unit_ids, extend, quietly=True)
        self.map.update()
        self.side.close_sheet()
        self.refresh()

    def draw_overlays(self, painter: QPainter, cell: float) -> None:
        """The selected tile, the fight on the pad, and where the selected monsters are bound."""
        framed = [self.selected_tile] if self.desk.selected is None else []
        for place in (*framed, *[self.fight] * (self.state.phase == "intervention")):
            if place and place[0] == self.floor:
                outline(painter, box((place[2], place[1]), cell))
        for unit in (self.state.units[unit_id] for unit_id in self.selected_monsters()):
            way = (
                terrain.path_to(self.state, unit.at, unit.order.to, portals=True)
                if unit.order and unit.order.to
                else None
            )
            dashes(painter, [(x, y) for z, y, x in way or () if z == self.floor], cell, "friend")

    def draw_raid(self, painter: QPainter, cell: float) -> None:
        if raid := self.raid:
            painter.setFont(theme.font(max(9, round(cell / 4.4)), True))
            for (z, y, x), visits in raid.visits.items():
                if z == self.floor:
                    falls, tile = raid.falls[z, y, x] / raid.core_taken.runs, box((x, y), cell)
                    tint(painter, [(x, y)], cell, "accent_fill", round(25 + 95 * visits / raid.core_taken.runs))
                    if falls:
                        tile.setTop(tile.bottom() - cell * 0.32)
                        painter.fillRect(tile, theme.colour("foe"))
                        painter.setPen(theme.colour("token"))
                        painter.drawText(tile, Qt.AlignmentFlag.AlignCenter, f"{max(1, round(100 * falls))} %")

    def _item(self, unit: Fighter) -> Item:
        icon = "eye-off-outline" if unit.id in self.state.hidden else icons.ROLES[unit.role]
        colour, life = "friend" if unit.side == "dungeon" else "foe", f"{number(unit.life)}/{number(unit.max_life)}"
        return Item(
            unit.id,
            local_name(unit.name),
            life,
            icon,
            colour,
            life_share([unit]),
            active=unit.id in self.desk.selection,
            faded=not unit.standing,
        )

    def show_floor(self, z: int, *_: object) -> None:
        self.floor, self._floor_by_hand = z, True
        self.refresh()

    def _pick_unit(self, key: int | tuple[str, int], extend: bool = False) -> None:
        units = [self.state.units[key]] if isinstance(key, int) else self.state.members(self.state.parties[key[1]])
        self.floor = units[0].at[0]
        self.select_at(units[0].at, tuple(unit.id for unit in units), extend)

    def _offer_unit_menu(self, key: int | tuple[str, int], at: QPoint) -> None:
        if key not in self.desk.selection:
            self._pick_unit(key)
        self.pop_up(self.secrecy_choices(), at)

    def rule_is_on(self, rule: str) -> bool:
        return bool(getattr(self.state.rules, rule))

    def toggle_rule(self, rule: str) -> None:
        self.desk.do(gm.set_rules, {rule: not self.rule_is_on(rule)})

    def toggle_concentration(self) -> None:
        self.desk.settings.show_concentration = not self.desk.settings.show_concentration
        self.refresh()


def _moment(state: WizardState) -> tuple[object, ...]:
    """When any of this changes, the map goes to where the action is."""
    return state.focus, state.wizard.at, state.turn, state.round, state.stage
