"""The maps in the window: their tools, menus and clicks."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from textwrap import shorten
from typing import cast

from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QWidget

from referee.base.text import local_name, tr, words
from referee.engine import by_hand
from referee.engine.scene import Scene, Square
from referee.slayers.commands.effects import discovering
from referee.slayers.commands.maps import backdrop, drawing, party, walking
from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersState
from referee.slayers.model.words import ROUNDS
from referee.slayers.queries.combat import movement
from referee.slayers.queries.maps import bounds, knowledge, light, marching_order
from referee.slayers.queries.things import locks
from ui.actions import Action, action
from ui.map.tool import Pointer, Tool
from ui.panels.top_bar import Status
from ui.slayers.feature import Feature
from ui.slayers.maps import map_tools, maps_tab, picture_tools, placing_tools, stairs_link
from ui.slayers.navigation import Navigator
from ui.slayers.things import lock_links
from ui.widgets.basics import Choice, pop_up

_LONGEST_NOTE_SHOWN = 400
_SPANS = (1, 2, 3, 4, 6)
_BURNING_LOW = 10


def walk_to(view: Navigator, square: Square) -> None:
    from referee.slayers.commands.maps import marching

    view.with_selected(lambda _: view.desk.do(marching.go, view.desk.selection, square))


class Maps(Feature):
    def __init__(self, view: Navigator) -> None:
        super().__init__(view)
        self.tab = maps_tab.MapsTab(view)
        # How the map looks in the middle of a command that waits for a die, if someone has walked by then.
        self._under_way: Scene | None = None
        self.desk.dice_changed.connect(self._follow_request)

    def tools(self) -> list[Tool]:
        kinds = (
            map_tools.Floor,
            map_tools.Wall,
            map_tools.Door,
            placing_tools.Trap,
            placing_tools.Fixture,
            placing_tools.Note,
            map_tools.Erase,
            map_tools.Fog,
            map_tools.Measure,
        )
        return [kind(self.view) for kind in kinds]

    def tabs(self) -> dict[str, QWidget]:
        return {tr("table.maps"): self.tab}

    def actions(self) -> list[Action]:
        view = self.view
        return [
            action("file/imports", "import_map", partial(view.files.ask_to_import, "map")),
            action("map", "map_settings", partial(maps_tab.open_settings, view), "M"),
            action("map", "align", partial(picture_tools.align_grid, view)),
            action("map", "draft_floor", partial(picture_tools.draft_floor, view)),
            action("map", "show_map", partial(self.desk.do, discovering.show_map)),
            action("map", "bring_party", lambda: view.use_tool(placing_tools.BringParty(view))),
            action("map", "marching_order", partial(maps_tab.open_marching_order, view)),
            action("edit/unit", "disguise", lambda: view.with_selected(lambda _: self._open_guise())),
        ]

    def statuses(self) -> list[Status]:
        """Only where it is dark, or something burns."""
        state = self.state
        if not ((flames := light.flames(state)) or (state.maps and state.map.lighting != "bright")):
            return []
        shown, colour = tr("light.none"), "foe"
        if flames:
            minutes = None if (left := flames[0].rounds_left) is None else -(-left // ROUNDS["minutes"])
            shown = words(flames[0].name) if minutes is None else tr("light.left", light=flames[0].name, n=minutes)
            colour = "accent" if minutes is not None and minutes <= _BURNING_LOW else "text"
        return [Status("light", tr("light.caption"), shown, colour, act=self._offer_lights, minor=bool(state.fight))]

    def primary(self) -> Choice | None:
        is_due = self._draft_is_due and self.view.map.tool.name != "pin"
        return Choice(tr("draft.accept"), partial(self.desk.do, backdrop.accept_draft)) if is_due else None

    def scene(self, scene: Scene) -> Scene:
        if self._under_way:
            return replace(scene, tokens=self._under_way.tokens, marks=self._under_way.marks)
        draft = self.state.map.draft
        if draft and (self._draft_is_due or self.view.map.tool.edits_ground):
            return replace(
                scene, rows=draft.rows, walls=scene.walls + draft.walls, editing=True, revealed=None, light=None
            )
        return scene

    def unit_choices(self, unit: Character) -> list[Choice]:
        from referee.slayers.commands.maps import guises

        do, each = self.desk.do, self.desk.do_each
        placed = [key for key in self.desk.selection if self.state.units[key].at]
        choices = []
        if (at := self.state.square_of(unit)) and (stairs := self.state.map.stairs_at(at)) and stairs.to:
            choices.append(Choice(tr("stairs.take"), partial(do, party.take_stairs, at, unit.id)))
        if unit.side != "hero":
            unmask = Choice(tr("guise.unmask"), partial(each, guises.disguise, None))
            choices.append(unmask if unit.disguise else Choice(tr("action.disguise"), self._open_guise))
        sizes = [Choice(f"{n} × {n}", partial(each, guises.set_span, n), n == unit.span) for n in _SPANS]
        as_object = Choice(tr("guise.is_object"), partial(each, guises.set_object, not unit.is_object), unit.is_object)
        take_off = partial(do, by_hand.for_each, placed, walking.take_off)
        return [
            *choices,
            Choice(tr("guise.figure"), choices=[*sizes, Choice(), as_object]),
            Choice(tr("table.take_off"), take_off if placed else None),
        ]

    def square_choices(self, pointer: Pointer) -> list[Choice]:
        from referee.slayers.commands.maps import marching

        do, square, unit, of = self.desk.do, pointer.square, self.view.character, self.state.map
        choices = []
        if unit:
            reach = movement.reach(self.state, unit)
            going = tr("walk.run_here" if reach and reach.takes_a_run(square) else "table.walk_here")
            choices += [
                Choice(going, partial(walk_to, self.view, square) if self.state.square_of(unit) else None),
                Choice(tr("table.place_here", name=unit.name), partial(do, walking.place, unit.id, square)),
            ]
        if (heroes := marching_order.in_order(self.state)) and not self.state.fight:
            if any(map(self.state.square_of, heroes)):
                choices.append(Choice(tr("march.here"), partial(do, marching.march, square)))
            choices.append(Choice(tr("march.place_here"), partial(do, party.arrive, square)))
        if door := bounds.door_near(of, pointer.point):
            put = self.desk.doing(drawing.put_door, door.at)
            states = ("open", "closed", "secret")
            choices += [
                Choice(),
                *(Choice(tr(f"option.{s}"), partial(put, s, door.line), s == door.state) for s in states),
                lock_links.door_choice(self.view, door),
            ]
        if choices:
            choices.append(Choice())
        if stairs := of.stairs_at(square):
            take = Choice(tr("stairs.take"), partial(do, party.take_stairs, square) if stairs.to else None)
            choices += [take, stairs_link.link_choice(self.view, square)]
        for thing, title in ((of.trap_at(square), "tool.trap"), (of.lamp_at(square), "fixture.lamp")):
            if thing:
                choices.append(Choice(tr(title), partial(self.inspect, square)))
        return [
            *choices,
            Choice(tr("word.note"), partial(self.inspect, square, writing=True)),
            Choice(tr("option.reveal_room"), partial(do, drawing.fog_room, square, True)),
            Choice(tr("table.cover_room"), partial(do, drawing.fog_room, square, False)),
        ]

    def clicked(self, pointer: Pointer) -> bool:
        unit, square, ground = self.view.character, pointer.square, self.state.map
        door, trap = bounds.door_near(ground, pointer.point), ground.trap_at(square)
        walks = unit is not None and movement.may_walk(self.state, unit) and not (pointer.shift or pointer.control)
        in_turn = unit is not None and unit is self.state.active
        fixture = ground.stairs_at(square) or ground.lamp_at(square)
        lock_id = locks.on_door(self.state, self.state.current_map, door) if door else None
        if lock_id is not None:
            lock_links.open_pad(self.view, lock_id)
        elif door and (door.state != "open" or door.line or not walks):
            self.desk.do(drawing.put_door, door.at, "closed" if door.state == "open" else "open", door.line)
        elif fixture and walks:
            return False
        elif fixture or (trap and (trap.armed or not walks)) or (ground.note_at(square) and not in_turn):
            self.inspect(square)
        else:
            return False
        return True

    def remarks(self, pointer: Pointer) -> list[str]:
        of = self.state.map
        trap, note = of.trap_at(pointer.square), of.note_at(pointer.square)
        remarks = [shorten(note.text, _LONGEST_NOTE_SHOWN, placeholder="…")] if note else []
        if trap:
            seen = "spent" if not trap.armed else "known" if trap.noticed else "hidden"
            remarks.append(tr(f"map.card_{seen}", trap=trap.name, attack=trap.attack, concealment=trap.concealment))
        lock_id = locks.at(self.state, pointer.square)
        if lock_id is not None and self.state.locks[lock_id].locked:
            remarks.append(tr("lock.card", value=self.state.locks[lock_id].value))
        if of.stairs_at(pointer.square):
            remarks.append(stairs_link.describe(self.view, pointer.square))
        unit = self.state.units.get(pointer.token.units[0]) if pointer.token else None
        if unit and unit.disguise:
            remarks.append(tr("guise.card", guise=unit.disguise))
        elif unit and (name := knowledge.known_as(self.state, unit)):
            remarks.append(tr("known.card", name=name))
        return remarks

    def follow(self) -> None:
        of, tool = self.state.map if self.state.maps else None, self.view.map.tool.name
        if (tool == "align" and not (of and of.picture)) or (tool == "draft" and not (of and of.draft)):
            self.view.use_tool("select")
        self.tab.refresh()

    def imported(self, path: Path) -> None:
        """What the import said stays on show."""
        from referee.exchange import importing

        if path.suffix.lower() in importing.PICTURES and (picture := self.state.map.picture):
            said = self.view.status.notice
            if self.state.map.draft:
                picture_tools.draft_floor(self.view)
            elif picture.grid is None:
                picture_tools.align_grid(self.view)
            self.view.status.put_notice(said)

    def inspect(self, square: Square, writing: bool = False) -> None:
        placing_tools.inspect(self.view, square, writing)

    def align_grid(self) -> None:
        picture_tools.align_grid(self.view)

    @property
    def _draft_is_due(self) -> bool:
        """Until play has begun on the map without it."""
        state = self.state
        if not (state.maps and state.map.draft):
            return False
        return self.view.map.tool.name == "draft" or not (state.fight or state.current_map in knowledge.party(state))

    def _follow_request(self) -> None:
        before, self._under_way = self._under_way, self._scene_so_far()
        if self._under_way != before:
            self.desk.changed.emit()

    def _scene_so_far(self) -> Scene | None:
        state, request, game = self.state, self.desk.request, self.desk.table.game
        if request is None or not state.maps:
            return None
        so_far = cast(SlayersState, request.state_so_far(game, state))
        if so_far.units.keys() != state.units.keys():
            return None
        has_walked = any(unit.at != state.units[key].at for key, unit in so_far.units.items())
        return game.scene(so_far, state.current_map) if has_walked else None

    def _open_guise(self) -> None:
        from ui.slayers.maps.guise_pad import GuisePad

        self.view.side.show_pad(GuisePad(self.view))

    def _offer_lights(self) -> None:
        from referee.slayers.commands.characters import pack

        choices = [
            Choice(
                f"{local_name(hero.name)}: {words(item.title)}" + (f" × {item.count}" if item.count > 1 else ""),
                partial(self.desk.do, pack.toggle_light, hero.id, index),
                item.ready,
            )
            for hero in marching_order.in_order(self.state)
            for index, item in enumerate(hero.items)
            if item.light
        ]
        pop_up(choices or [Choice(tr("light.nobody_has_one"))], self.view.map, QCursor.pos())
