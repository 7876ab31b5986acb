"""What the menus offer for the phones. The pages and the server are imported only when they are opened."""

from functools import partial
from typing import Any

from referee.base.text import tr
from ui.actions import Action, action
from ui.table_view import TableView


def phone_actions(view: TableView[Any]) -> list[Action]:
    host = view.desk.host
    walk = "phones_go_on" if host.table.game.name == "wizard" else "phones_walk"
    return [
        action("game/phones", "invite", partial(invite, view), "Ctrl+Shift+I"),
        action("game/phones", "whisper", partial(whisper, view), "Ctrl+Shift+W"),
        action("game/phones", "phones_hold", partial(_toggle_hold, view), "Ctrl+Shift+H", lambda: host.holds_phones),
        action(
            "game/phones",
            walk,
            lambda: host.let_players_walk(not host.lets_players_walk),
            "",
            lambda: host.lets_players_walk,
        ),
    ]


def invite(view: TableView[Any]) -> None:
    from ui.invitation.invite_page import InvitePage

    view.side.show_sheet(InvitePage(view.desk, view.audience, partial(whisper, view)))


def whisper(view: TableView[Any]) -> None:
    from ui.invitation.whisper_pad import WhisperPad

    view.side.show_pad(WhisperPad(view.desk))


def _toggle_hold(view: TableView[Any]) -> None:
    host = view.desk.host
    if host.serves_phones:
        host.hold_phones(not host.holds_phones)
    else:
        view.desk.say(tr("phones.are_off"))
