"""The menus of the wizard's game: the Game menu, and those of a tile and a unit."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from referee.base.text import tr
from referee.wizard import building, editing, monsters, price_preview, travel, turn
from referee.wizard.catalogue import MonsterKind
from referee.wizard.places import Place
from referee.wizard.state import Fighter, OrderKind, Party, WizardPlay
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
    offered = [(title, command, partial(view.desk.run, Job(command))) for title, command in commands.items()]
    offered += [
        (kind.title, kind.command(place), partial(view.install_tool.install, key, place))
        for key, kind in view.install_tool.choices().items()
    ]
    choices = [
        Choice(f"{title}\t{price}", act)
        for title, command, act in offered
        if isinstance(price := price_preview.price_of(state, command), int)
    ]
    if place == state.wizard.at:
        choices.append(Choice(tr("tool.summon"), choices=summons(view)))
    choices.append(Choice())
    if party := view.selected_party():
        for title, rule in (("offer.goal_here", editing.set_goal), ("offer.party_here", editing.move_party)):
            choices.append(Choice(tr(title, party=party.name), partial(view.desk.doing(rule), party.number, place)))
    return [
        *choices,
        Choice(tr("dungeon.place_party"), choices=gm_tools.party_choices(view.select_tool, place)),
        Choice(tr("dungeon.place_monster"), choices=gm_tools.monster_choices(view.select_tool, place)),
        Choice(tr("dungeon.inspect_tile"), partial(view.select_at, place, ())),
    ]


def summons(view: "WizardView") -> list[Choice]:
    return [
        Choice(
            tr("offer.monster", name=kind.name, st=kind.st, mhp=kind.mhp) + f"\t{kind.price}",
            partial(view.desk.do, monsters.summon, kind),
        )
        for kind in view.state.kinds_of(MonsterKind)
        if monsters.can_summon(view.state, kind)
    ]


def unit_choices(view: "WizardView") -> list[Choice]:
    """What can be done with the selected monsters, party or fallen unit."""
    unit = view.state.units.get(view.desk.selected or 0)
    if unit is None or unit.role == "wizard":
        return []
    if party := view.selected_party():
        return _party_choices(view, party)
    dismiss = Choice(tr("dungeon.dismiss"), partial(view.desk.do, monsters.dismiss, unit.id))
    return [*_orders(view, unit), dismiss] if unit.standing else [dismiss]


def _orders(view: "WizardView", monster: Fighter) -> list[Choice]:
    ordered, now = view.selected_monsters(), monster.order.kind if monster.order else "hold"

    def give(play: WizardPlay, kind: OrderKind, place: Place | None) -> None:
        monsters.give_order(play, kind, place, *ordered)

    acts: dict[str, Callable[[], None]] = {
        "hold": partial(view.desk.do, give, "hold", None),
        "go": partial(view.ask_for_tile, "hint.pick", tools.at(give, "go")),
        "patrol": partial(view.ask_for_tile, "hint.pick", tools.at(give, "patrol")),
        "follow": partial(view.desk.do, give, "follow", None),
    }
    return [Choice(tr(f"dungeon.{kind}"), act, kind == now) for kind, act in acts.items()]


def _party_choices(view: "WizardView", party: Party) -> list[Choice]:
    pick = partial(view.ask_for_tile, "hint.pick")
    return [
        Choice(tr("dungeon.set_goal"), partial(pick, tools.at(editing.set_goal, party.number))),
        Choice(tr("dungeon.move_party"), partial(pick, tools.at(editing.move_party, party.number))),
        Choice(tr("dungeon.send_home"), partial(view.desk.do, editing.send_home, party.number)),
        Choice(tr("dungeon.add_member"), partial(view.desk.do, editing.reinforce, party.number, 1)),
    ]


def game_actions(view: "WizardView") -> list[Action]:
    settings = view.desk.settings
    return [
        action("game", "step", partial(view.play_on, turn.step), "S"),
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
