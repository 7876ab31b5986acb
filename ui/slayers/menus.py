"""The menus of Dungeonslayers: the Game menu, and those of a character and of a square."""

from collections.abc import Callable
from functools import partial

from referee.base.text import tr
from referee.slayers import views
from referee.slayers.combat import aftermath, attacks, initiative, rounds
from referee.slayers.maps import drawing, walking
from referee.slayers.state import SlayersPlay
from ui.actions import Action, action
from ui.map.tool import Pointer
from ui.slayers.fight.conditions import condition_choices
from ui.slayers.fight.forecast_page import ForecastPage
from ui.slayers.maps.map_settings import MapSettings
from ui.slayers.navigation import Navigator
from ui.widgets.basics import Choice


def game_actions(view: Navigator) -> list[Action]:
    desk, do, files = view.desk, view.desk.do, view.files

    def on_selected(name: str, rule: Callable[[SlayersPlay, int], None], keys: str = "") -> Action:
        return action("game/turn", name, lambda: view.with_selected(view.desk.doing(rule)), keys)

    return [
        action("file/imports", "import_map", partial(files.ask_to_import, "map")),
        action("file/imports", "import_bestiary", partial(files.ask_to_import, "bestiary")),
        action("file/exports", "export_bestiary", partial(files.ask_to_export, "bestiary")),
        action("game/fight", "fight_in_view", lambda: do(rounds.start, views.in_view(desk.state))),
        action("game/fight", "fight_selected", lambda: view.with_selected(lambda _: do(rounds.start, desk.selection))),
        action("game/fight", "fight_all", partial(do, rounds.start)),
        action("game/fight", "next_turn", partial(do, rounds.next_turn), "Shift+Space"),
        action("game/fight", "end_fight", partial(do, aftermath.end_fight), "Ctrl+E"),
        action("game/fight", "catch_breath", partial(do, aftermath.catch_breath), "C"),
        action("game/fight", "share_experience", partial(do, aftermath.share_experience), "X"),
        action("game/turn", "next_target", view.next_target, "A"),
        action("game/turn", "wait", partial(do, rounds.wait), "W"),
        on_selected("act_now", rounds.act_now, "Shift+W"),
        on_selected("aim", attacks.aim),
        action("game/characters", "new_hero", partial(view.add_blank, "hero"), "Ctrl+Shift+H"),
        action("game/characters", "new_foe", partial(view.add_blank, "foe"), "Ctrl+Shift+F"),
        action("game/characters", "bestiary", partial(view.use_tool, "add"), "B"),
        action("game/characters", "sheet", view.open_sheet, "E"),
        action("edit/unit", "duplicate", view.duplicate, "Ctrl+D"),
        action("game/forecast", "forecast", lambda: view.side.show_sheet(ForecastPage(view)), "F"),
        action("game/maps", "map_settings", lambda: view.side.show_sheet(MapSettings(view)), "M"),
        action("game/maps", "align", view.align_grid),
    ]


def unit_menu(view: Navigator) -> list[Choice]:
    unit, state, do = view.character, view.desk.state, view.desk.do
    if unit is None:
        return []
    selected = [state.units[unit_id] for unit_id in view.desk.selection]
    seated, placed = [u.id for u in selected if state.seated(u.id)], [u.id for u in selected if u.at]
    choices = [
        Choice(tr("action.sheet"), view.open_sheet),
        Choice(tr("action.test"), view.open_test),
        Choice(tr("table.conditions"), choices=condition_choices(view)),
    ]
    if state.rules.combat_details:
        choices.append(Choice(tr("action.aim"), partial(do, attacks.aim, unit.id)))
    if state.fight and state.seated(unit.id):
        position, acts = state.order.index(unit) + 1, unit is state.active
        choices += [
            Choice(),
            Choice(tr("action.wait"), partial(do, rounds.wait))
            if acts
            else Choice(tr("action.act_now"), partial(do, rounds.act_now, unit.id)),
            Choice(
                tr("table.earlier"), partial(do, initiative.reorder, unit.id, position - 1) if position > 1 else None
            ),
            Choice(
                tr("table.later"),
                partial(do, initiative.reorder, unit.id, position + 1) if position < len(state.seats) else None,
            ),
            Choice(tr("table.leave"), partial(view.for_each, seated, initiative.leave)),
        ]
    if state.fight and (outside := [u.id for u in selected if u.id not in seated]):
        choices += [Choice(), Choice(tr("table.join"), partial(do, initiative.join, *outside))]
    take_off = Choice(tr("table.take_off"), partial(view.for_each, placed, walking.take_off) if placed else None)
    return [
        *choices,
        Choice(),
        Choice(tr("action.duplicate"), view.duplicate),
        take_off,
        *view.secrecy_choices(),
    ]


def square_menu(view: Navigator, pointer: Pointer) -> list[Choice]:
    if pointer.token:
        if pointer.token.units[0] not in view.desk.selection:
            view.select(pointer.token.units)
        return unit_menu(view)
    do, square, unit = view.desk.do, pointer.square, view.character
    choices = []
    if unit:
        reach = walking.reach(view.state, unit)
        going = tr("walk.run_here" if reach and reach.takes_a_run(square) else "table.walk_here")
        choices += [
            Choice(going, partial(view.walk_to, square) if view.state.square_of(unit) else None),
            Choice(tr("table.place_here", name=unit.name), partial(do, walking.place, unit.id, square)),
            Choice(),
        ]
    if door := drawing.door_near(view.desk.state.map, pointer.point):
        put = view.desk.doing(drawing.put_door, door.at)
        choices += [
            Choice(tr(f"option.{s}"), partial(put, s, door.line), s == door.state) for s in ("open", "closed", "secret")
        ]
        choices.append(Choice())
    if view.state.map.trap_at(square):
        choices.append(Choice(tr("tool.trap"), partial(view.inspect_square, square)))
    return [
        *choices,
        Choice(tr("word.note"), partial(view.inspect_square, square, writing=True)),
        Choice(tr("option.reveal_room"), partial(do, drawing.fog_room, square, True)),
        Choice(tr("table.cover_room"), partial(do, drawing.fog_room, square, False)),
    ]
