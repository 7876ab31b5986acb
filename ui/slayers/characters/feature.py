"""Characters in the window: making them, and opening their sheets."""

from functools import partial

from referee.base.text import tr
from referee.slayers.characters import roster
from referee.slayers.characters.character import Character, Side
from ui.actions import Action, action
from ui.desk import Job
from ui.slayers.characters.character_sheet import CharacterSheet
from ui.slayers.feature import Feature
from ui.slayers.navigation import Navigator
from ui.widgets.basics import Choice


def open_sheet(view: Navigator) -> None:
    view.with_selected(lambda _: view.side.show_sheet(CharacterSheet(view)))


def add_blank(view: Navigator, side: Side) -> None:
    def name_it() -> None:
        view.use_tool("select")
        view.desk.select([max(view.state.units)])
        view.side.show_sheet(CharacterSheet(view)).name.setFocus()

    view.desk.run(Job(partial(roster.add_unnamed, side=side), then=name_it))


def new_character_choices(view: Navigator) -> list[Choice]:
    return [
        Choice(tr("action.new_hero"), partial(add_blank, view, "hero")),
        Choice(tr("action.new_foe"), partial(add_blank, view, "foe")),
    ]


def duplicate(view: Navigator) -> None:
    """The copy is selected, so that what the GM changes next is not the original."""

    def select_copy() -> None:
        view.desk.select([max(view.state.units)])

    view.with_selected(lambda unit: view.desk.run(Job(partial(roster.duplicate, unit_id=unit), then=select_copy)))


class Characters(Feature):
    def actions(self) -> list[Action]:
        view = self.view
        return [
            action("game/characters", "new_hero", partial(add_blank, view, "hero"), "Ctrl+Shift+H"),
            action("game/characters", "new_foe", partial(add_blank, view, "foe"), "Ctrl+Shift+F"),
            action("game/characters", "sheet", partial(open_sheet, view), "E"),
            action("edit/unit", "duplicate", partial(duplicate, view), "Ctrl+D"),
        ]

    def unit_choices(self, unit: Character) -> list[Choice]:
        return [
            Choice(tr("action.sheet"), partial(open_sheet, self.view)),
            Choice(tr("action.duplicate"), partial(duplicate, self.view)),
        ]
