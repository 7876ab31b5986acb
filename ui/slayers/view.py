"""The window's contents for Dungeonslayers."""

from collections.abc import Hashable, Iterable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint

from referee.rolls import Trial
from referee.scene import Scene, Square, life_share
from referee.slayers import aftermath, drawing, initiative, roster, rounds, trials, views, walking
from referee.slayers.character import ATTRIBUTES, BASICS, PROPERTIES, Character, Side
from referee.slayers.ground import distance
from referee.slayers.state import Seat, SlayersState
from referee.text import local_name, number, tr
from referee.units import stat_name
from ui import icons
from ui.actions import Action
from ui.desk import Desk, Job
from ui.map.tool import Pointer, Tool
from ui.panels.roll_pads import TestPad
from ui.panels.top_bar import Status
from ui.slayers import map_tools, menus
from ui.slayers.character_sheet import CharacterSheet
from ui.slayers.inspector import Inspector
from ui.slayers.pad import Pad
from ui.slayers.select_tool import Select
from ui.slayers.sheets import Bestiary, MapSettings, Outlook
from ui.slayers.small_pads import SlayerPoints, SquarePad
from ui.table_view import TableView
from ui.widgets.basics import Choice, boxed, column
from ui.widgets.keyed import Buttons
from ui.widgets.listing import Item

_TOOLS = (
    Select,
    map_tools.Add,
    map_tools.Floor,
    map_tools.Wall,
    map_tools.Door,
    map_tools.Trap,
    map_tools.Note,
    map_tools.Erase,
    map_tools.Fog,
    map_tools.Measure,
)
_TESTED = ("melee", "shoot", "chant", "shoot_chant", "defense", "initiative")


class SlayersView(TableView[SlayersState]):
    def __init__(self, desk: Desk[SlayersState]) -> None:
        super().__init__(desk)
        self._followed: object = None
        self._shown_map = desk.state.current_map
        self._items: dict[int, tuple[Character, object, Item]] = {}
        self.map.empty_text = tr("table.no_map")
        self.inspector, self.pad, self.shortcuts = Inspector(self), Pad(self), Buttons(2)
        self.levels.picked.connect(self._pick_map)
        self.levels.right_clicked.connect(lambda *_: self.side.show_sheet(MapSettings(self)))
        self.roster.picked.connect(self._pick_unit)
        self.roster.opened.connect(lambda _: self.open_sheet())
        self.roster.right_clicked.connect(self._right_click_unit)
        self.roster.dragged.connect(self._reorder)
        desk.select(list(desk.state.units)[:1], quietly=True)
        below_roster = boxed(column(self.shortcuts, margins=(8, 6, 8, 2)))
        self.assemble([tool(self) for tool in _TOOLS], self.inspector, self.pad, left=[below_roster])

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
        turn = (state.fight.round, active.id) if state.fight and active else None
        if turn != self._followed and active:
            self.desk.select([active.id], quietly=True)
            self.roster.bring_into_view(state.order.index(active) + 1)
            # The players' screen follows this map, and must not swing round to someone whom they cannot see.
            if (at := state.square_of(active)) and views.players_see(state, active.id):
                self.map.bring_into_view(at)
        self._followed = turn
        forecast = Choice(tr("table.forecast"), lambda: self.side.show_sheet(Outlook(self)))
        end = Choice(tr("action.end_fight"), partial(self.desk.do, aftermath.end_fight))
        wait = Choice(tr("action.wait"), partial(self.desk.do, rounds.wait))
        self.shortcuts.put(
            [wait, end, self.adding_choices()[2], forecast] if state.fight else [*self.adding_choices(), forecast]
        )

    def scene(self) -> Scene | None:
        return views.gm_scene(self.state, None) if self.state.maps else None

    def statuses(self) -> list[Status]:
        state, active = self.state, self.state.active
        preset = Status("rules", tr("table.rules"), tr(f"preset.{state.rules.preset_name or 'own'}"))
        if state.fight is None:
            return [Status("round", tr("table.fight"), tr("table.no_fight"), "dim"), preset]
        statuses = [Status("round", tr("table.fight"), tr("slayers.round", round=state.fight.round))]
        if active:
            turn, at = state.fight.turn, active.at
            walked = tr("table.walked_of", walked=turn.walked, left=walking.steps_left(active, turn))
            straight = (
                tr("table.straight", metres=distance(turn.origin, at))
                if turn.walked and turn.origin and at
                else tr("table.walked")
            )
            statuses += [
                Status("acting", tr("table.acting"), local_name(active.name), "accent"),
                Status("walked", straight, walked),
                Status(
                    "action",
                    tr("table.action"),
                    *((tr("table.used"), "dim") if turn.acted else (tr("table.ready"), "good")),
                ),
            ]
        return [*statuses, preset]

    def primary(self) -> Choice:
        state, do = self.state, self.desk.do
        if not state.units:
            return Choice(tr("table.add_characters"), partial(self.use_tool, "add"))
        if state.fight is None:
            return Choice(tr("table.start_fight"), partial(do, rounds.start, views.in_view(state)))
        following = rounds.upcoming(state)
        if following is None or rounds.is_decided(state):
            return Choice(tr("action.end_fight"), partial(do, aftermath.end_fight))
        return Choice(tr("table.next", name=following.name), partial(do, rounds.next_turn))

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
        state, items = self.state, []
        selection, hidden, waiting = (
            set(self.desk.selection),
            set(state.hidden),
            state.fight.waiting if state.fight else (),
        )
        active, seats = state.active, {seat.unit: seat for seat in state.seats}

        def item(unit: Character, seat: Seat | None = None) -> Item:
            """Remembered, as a list of hundreds is described anew after every step."""
            marks = (seat, unit.id in selection, unit is active, unit.id in hidden, unit.id in waiting)
            known = self._items.get(unit.id)
            if known is None or known[0] is not unit or known[1] != marks:
                known = self._items[unit.id] = (unit, marks, _item(unit, *marks))
            return known[2]

        if state.fight:
            items += [
                Item(None, tr("stat.initiative"), is_heading=True),
                *(item(state.units[key], seat) for key, seat in seats.items()),
            ]
        for side in ("hero", "foe"):
            if rest := [item(unit) for unit in state.units.values() if unit.side == side and unit.id not in seats]:
                items += [
                    Item(side, tr(f"table.{side}_list"), tr("table.not_fighting") * bool(state.fight), is_heading=True),
                    *rest,
                ]
        return items

    def tests(self) -> list[tuple[str, str]]:
        named = sorted(
            ((name, tr(f"trial.{name}")) for name in trials.NAMED), key=lambda test: (test[0] != "notice", test[1])
        )
        pairs = [(f"{a}+{p}", f"{stat_name(a)} + {stat_name(p)}") for a in ATTRIBUTES for p in PROPERTIES]
        return [
            *named,
            *((stat, str(stat_name(stat))) for stat in _TESTED),
            *pairs,
            *((s, str(stat_name(s))) for s in BASICS),
        ]

    def trial(self, unit: Character, test: str) -> Trial:
        return trials.trial(unit, test)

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
        return menus.square_menu(self, pointer)

    def game_actions(self) -> list[Action]:
        return menus.game_actions(self)

    def unit_menu(self) -> list[Choice]:
        return menus.unit_menu(self)

    def condition_choices(self) -> list[Choice]:
        return menus.condition_choices(self)

    def adding_choices(self) -> list[Choice]:
        new = [
            Choice(tr("action.new_hero"), partial(self.add_blank, "hero")),
            Choice(tr("action.new_foe"), partial(self.add_blank, "foe")),
        ]
        return [*new, Choice(tr("action.bestiary"), partial(self.use_tool, "add"))]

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
        if tool == "add":
            self.open_bestiary().begin()
        elif isinstance(self.side.sheet, Bestiary):
            self.side.close_sheet()

    def imported(self, path: Path) -> None:
        from referee.exchange import importing

        if path.suffix.lower() in importing.PICTURES:
            self.align_grid()
        elif path.suffix.lower() in importing.SHEETS:
            self.open_bestiary()

    def select(self, unit_ids: Iterable[int], extend: bool = False) -> None:
        self.status.put_notice(None)
        self.desk.select(unit_ids, extend)

    def strike(self, target: int) -> bool:
        """Attacks with the selected character. Says whether the click meant an attack."""
        attacker = self.character
        spell = attacker.spell if attacker and attacker.attack == "spell" else None
        on_oneself = target in self.desk.selection and (spell is None or spell.effect == "damage")
        if attacker is None or on_oneself:
            return False
        self.pad.attack.strike(target)
        return True

    def next_target(self) -> None:
        """Goes through the standing enemies, nearest first, for an attack by keyboard."""
        if (attacker := self.character) is None:
            return
        enemies = [u for u in self.state.order or self.state.units.values() if u.side != attacker.side and u.standing]
        enemies.sort(key=lambda unit: distance(attacker.at, unit.at) if attacker.at and unit.at else 0)
        listed, now = [unit.id for unit in enemies], self.pad.attack.target.value
        self.side.close_pad()
        if listed:
            self.pad.attack.aim_at(listed[(listed.index(now) + 1) % len(listed) if now in listed else 0])

    def add_blank(self, side: Side) -> None:
        self.desk.run(Job(partial(roster.add_unnamed, side=side), then=self._name_newest))

    def open_sheet(self) -> None:
        self.with_selected(lambda _: self.side.show_sheet(CharacterSheet(self)))

    def open_bestiary(self) -> Bestiary:
        return self.side.sheet if isinstance(self.side.sheet, Bestiary) else self.side.show_sheet(Bestiary(self))

    def inspect_square(self, square: Square, writing: bool = False) -> None:
        self.side.show_pad(SquarePad(self, square, writing))

    def spend_points(self) -> None:
        self.with_selected(lambda hero: self.side.show_pad(SlayerPoints(self, self.state.units[hero])))

    def align_grid(self) -> None:
        self.use_tool(map_tools.Align(self))

    def _name_newest(self) -> None:
        self.use_tool("select")
        self.desk.select([max(self.state.units)])
        self.side.show_sheet(CharacterSheet(self)).name.setFocus()

    def _pick_map(self, key: Hashable) -> None:
        if isinstance(key, int) and key != self.state.current_map:
            self.desk.do(drawing.use_map, key)
        else:
            self.side.show_sheet(MapSettings(self))

    def _pick_unit(self, key: int | str, extend: bool) -> None:
        """A heading selects its whole side."""
        side = [unit.id for unit in self.state.units.values() if unit.side == key and unit.state != "dead"]
        if isinstance(self.side.sheet, Bestiary):
            self.use_tool("select")
        self.select([key] if isinstance(key, int) else side, extend)
        if (unit := self.character) and (at := self.state.square_of(unit)) and views.players_see(self.state, unit.id):
            self.map.bring_into_view(at)

    def _right_click_unit(self, key: int | str, at: QPoint) -> None:
        """An enemy is attacked, as on the map. Anyone else gets their menu."""
        if not isinstance(key, int):
            return
        attacker = self.character
        if not (
            attacker
            and (attacker.side != self.state.units[key].side or attacker.attack == "spell")
            and self.strike(key)
        ):
            self.select(self.desk.selection if key in self.desk.selection else [key])
            self.pop_up(self.unit_menu(), at)

    def _reorder(self, key: int | str, onto: int | str) -> None:
        order = [seat.unit for seat in self.state.seats]
        if isinstance(key, int) and isinstance(onto, int) and key in order and onto in order:
            self.desk.do(initiative.reorder, key, order.index(onto) + 1)


def _item(unit: Character, seat: Seat | None, chosen: bool, active: bool, hidden: bool, waiting: bool) -> Item:
    icon = "eye-off-outline" if hidden else "timer-sand" if waiting else icons.ROLES[unit.role]
    title = f"{number(seat.initiative)}  {local_name(unit.name)}" if seat else local_name(unit.name)
    life, colour = f"{number(unit.life)}/{number(unit.max_life)}", "friend" if unit.side == "hero" else "foe"
    return Item(
        unit.id, title, life, icon, colour, life_share([unit]), chosen=chosen, active=active, faded=not unit.standing
    )
