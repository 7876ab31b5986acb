"""What the menus offer for the phones."""

from functools import partial
from typing import Any

from referee.base.text import tr
from ui.actions import Action, action
from ui.table_view import TableView


def phone_actions(view: TableView[Any]) -> list[Action]:
    host = view.desk.host
    walk = "phones_go_on" if host.table.game.name == "wizard" else "phones_walk"
    return [
        action("table/phones", "invite", view.open_invitation, "Ctrl+Shift+I"),
        action("table/phones", "whisper", view.open_whispers, "Ctrl+Shift+W"),
        action("table/phones", "phones_hold", partial(_toggle_hold, view), "Ctrl+Shift+B", lambda: host.holds_phones),
        action(
            "table/phones",
            walk,
            lambda: host.let_players_walk(not host.lets_players_walk),
            "",
            lambda: host.lets_players_walk,
        ),
    ]


def _toggle_hold(view: TableView[Any]) -> None:
    host = view.desk.host
    if host.serves_phones:
        host.hold_phones(not host.holds_phones)
    else:
        view.desk.say(tr("phones.are_off"))
