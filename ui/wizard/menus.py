"""The menus of the wizard's game: the Game menu, and that of a tile."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from referee.text import local_name, tr
from referee.wizard import building, monsters, offers, travel, turn
from referee.wizard.catalogue import MonsterKind
from ui.actions import Action, action
from ui.desk import Job
from ui.map.tool import Pointer
from ui.widgets.basics import Choice
from ui.wizard import gm_tools, tools

if TYPE_CHECKING:
    from ui.wizard.view import WizardView

STOPS = ("stop_at_arrivals", "stop_at_traps", "stop_at_thefts")


def square_menu(view: "WizardView", pointer: Pointer) -> list[Choice]:
    """All that the wizard may do on a tile, with its price, and then the GM's edits."""
    place, state = view.select_tool.place(pointer), view.state
    deeds: dict[str, Callable[..., None]] = {
        tr("tool.dig"): building.excavate,
        tr("tool.fill"): building.landfill,
        tr("tool.move"): travel.stride,
        tr("tool.teleport"): travel.teleport,
    }
    commands = {title: tools.at(rule)(place) for title, rule in deeds.items()}
    if place == state.wizard.at:
        commands |= {tr(f"tile.{kind}"): partial(building.dig_stairs, kind=kind) for kind in ("down", "up")}
        commands[tr("dungeon.fill_stairs")] = building.landfill_stairs
    commands |= {
        title: command(place) for key, (title, _, _, command) in view.install_tool.choices().items() if key != "portal"
    }
    prices = {title: offers.price_of(state, command) for title, command in commands.items()}
    choices = [
        Choice(f"{title}\t{price}", partial(view.desk.run, Job(commands[title])))
        for title, price in prices.items()
        if isinstance(price, int)
    ]
    if place == state.wizard.at:
        kinds = [kind for kind in state.kinds_of(MonsterKind) if monsters.can_summon(state, kind)]
        summons = [Choice(f"{local_name(k.name)}\t{k.price}", partial(view.desk.do, monsters.summon, k)) for k in kinds]
        choices.append(Choice(tr("tool.summon"), choices=summons))
    return [
        *choices,
        Choice(),
        Choice(tr("dungeon.place_party"), choices=gm_tools.party_choices(view.select_tool, pointer)),
        Choice(tr("dungeon.place_monster"), choices=gm_tools.monster_choices(view.select_tool, pointer)),
        Choice(tr("dungeon.inspect_tile"), partial(view.select_at, place, ())),
    ]


def game_actions(view: "WizardView") -> list[Action]:
    settings = view.desk.settings
    return [
        action("game", "step", partial(view.desk.do, turn.step), "S"),
        action("game", "dismiss_defeated", partial(view.desk.do, monsters.dismiss_defeated), "C"),
        action("game/forecast", "forecast_fight", view.forecast_fight, "Shift+F"),
        action("game/forecast", "forecast_raid", view.forecast_raid, "F"),
        *(
            Action(
                "game",
                tr(f"rule.{rule}"),
                partial(view.toggle_rule, rule),
                "",
                partial(view.rule_is_on, rule),
                "stops",
            )
            for rule in STOPS
        ),
        action("game/rules", "catalogue", partial(view.open_catalogue, "monster")),
        action("view/map", "floor_up", lambda: view.show_floor(max(0, view.floor - 1)), "PgUp"),
        action("view/map", "floor_down", lambda: view.show_floor(min(view.state.depth, view.floor + 1)), "PgDown"),
        action("view/map", "concentration", view.toggle_concentration, "K", lambda: settings.show_concentration),
    ]
