"""The actions of an open campaign that both games have."""

from functools import partial
from typing import Any, get_args

from referee.base.text import Text, tr
from referee.dice.source import RealDice
from referee.engine import fog, journal
from ui.actions import Action, action
from ui.invitation.actions import phone_actions
from ui.panels.stage import tool_key
from ui.table_view import TableView

AnyView = TableView[Any]


def table_actions(view: AnyView) -> list[Action]:
    desk, files = view.desk, view.files
    exports = [(kind, players) for kind in ("log", "journal", "map") for players in (False, True)]
    return [
        *(
            action("file/exports", f"export_{k}{'_players' if p else ''}", partial(files.ask_to_export, k, p))
            for k, p in exports
        ),
        action("file/rules", "import_rules", partial(files.ask_to_import, "rules")),
        action("file/rules", "export_rules", partial(files.ask_to_export, "rules")),
        action("edit", "undo", partial(desk.attempt, desk.table.undo), "Ctrl+Z"),
        action("edit", "redo", partial(desk.attempt, desk.table.redo), "Ctrl+Y Ctrl+Shift+Z"),
        action("edit", "history", partial(_open_history, view), "Ctrl+H"),
        action("edit/unit", "next_unit", partial(_select_next, view, 1), "N"),
        action("edit/unit", "previous_unit", partial(_select_next, view, -1), "Shift+N"),
        action("edit/unit", "hide", view.toggle_hidden, "H", lambda: desk.selected in desk.state.unseen),
        action("edit/unit", "delete", view.delete_selected, "Del"),
        action("edit/log", "command_line", partial(view.command_line.use, "command"), "Ctrl+L /"),
        action("edit/log", "note", partial(view.command_line.use, "note"), "Ctrl+J"),
        action("edit/log", "search_log", partial(view.command_line.use, "search"), "Ctrl+F"),
        action("edit/back", "back", partial(_back, view), "Esc"),
        action("game", "primary", view.do_primary, "Space"),
        *view.game_actions(),
        *phone_actions(view),
        action("table/journal", "journal", view.open_journal, "J"),
        action("table/journal", "end_evening", partial(_end_evening, view)),
        action("game/rules", "house_rules", view.open_house_rules, "Ctrl+R"),
        action("dice", "test", view.open_test, "T"),
        action("dice", "trap_break", view.open_trap_break, "Shift+T"),
        action("dice", "expression", view.open_dice, "D"),
        action("dice", "roll_pad", partial(_roll_pad, view), "R"),
        *(
            action("dice/real", f"dice_{mode}", partial(desk.use_dice, mode), keys, partial(_uses_dice, view, mode))
            for mode, keys in zip(get_args(RealDice), ("Ctrl+1", "Ctrl+2", "Ctrl+3"), strict=True)
        ),
        action(
            "dice/secret",
            "secret_rolls",
            lambda: desk.keep_rolls_secret(not desk.secret_rolls),
            "",
            lambda: desk.secret_rolls,
        ),
        # Not bare digits: one face too many, typed for real dice, must not change the tool.
        *(
            Action("tools", tr(f"tool.{name}"), view.tool_buttons[name].click, tool_key(n))
            for n, name in enumerate(view.tools, 1)
        ),
        action("view/map", "zoom_in", partial(view.map.zoom, 1.25), "Ctrl++ +"),
        action("view/map", "zoom_out", partial(view.map.zoom, 0.8), "Ctrl+- -"),
        action("view/map", "fit", partial(view.map.show_frame, None), "Ctrl+0"),
        action("view/players", "players", view.players_wanted.emit, "F11"),
        *view.audience_controls.actions().values(),
        *(
            Action(
                "view",
                tr("fog.set", mode=Text(f"fog.{mode}")).rstrip("."),
                partial(desk.do, fog.set_mode, mode),
                "",
                partial(_has_fog, view, mode),
                "players",
            )
            for mode in ("off", "hand", "sight")
        ),
    ]


def _open_history(view: AnyView) -> None:
    from ui.pages.history import History

    view.side.show_sheet(History(view.desk))


def _end_evening(view: AnyView) -> None:
    view.desk.do(journal.end_evening)
    view.open_journal()


def _uses_dice(view: AnyView, mode: str) -> bool:
    return view.desk.settings.real_dice == mode


def _has_fog(view: AnyView, mode: str) -> bool:
    return bool(view.desk.state.fog_on(None) == mode)


def _roll_pad(view: AnyView) -> None:
    if (button := view.side.pad.button) and button.isVisible():
        button.click()


def _select_next(view: AnyView, step: int) -> None:
    rows = (item.key if isinstance(item.key, tuple) else (item.key,) for item in view.roster.items)
    listed = list(dict.fromkeys(key for keys in rows for key in keys if isinstance(key, int)))
    if listed:
        at = listed.index(view.desk.selected) + step if view.desk.selected in listed else 0
        view.desk.select([listed[at % len(listed)]])


def _back(view: AnyView) -> None:
    """Esc closes one thing at a time."""
    if view.desk.needed or view.desk.question or view.status.notice:
        view.desk.cancel_roll()
        view.status.put_notice(None)
    elif view.side.sheet:
        view.side.close_sheet()
        view.use_tool(next(iter(view.tools)))
    elif view.side.pad is not view.side.home_pad:
        view.side.close_pad()
    elif view.map.tool is not next(iter(view.tools.values())):
        view.use_tool(next(iter(view.tools)))
    else:
        view.desk.select(())
