"""The menus of the wizard's game: the Game menu, and those of a tile and a unit."""

from collections.abc import Callable
from functools import partial

from referee.base.text import local_name, tr, words
from referee.engine import by_hand
from referee.wizard import building, deeds, editing, monsters, parties, price_preview, study, travel, turn
from referee.wizard.places import Place
from referee.wizard.state import CALLINGS, SUBJECTS, WIZARD_ID, Fighter, OrderKind, WizardPlay
from ui.actions import Action, action
from ui.desk import Job
from ui.map.tool import Pointer
from ui.widgets.basics import Choice
from ui.wizard import building_tools, gm_tools, tools
from ui.wizard.navigation import Navigator, WizardDesk
from ui.wizard.selection import selected_monsters, selected_party

STOPS = ("stop_at_arrivals", "stop_at_traps", "stop_at_sure_fights", "stop_at_core", "stop_at_thefts", "claim_defeated")


def square_menu(view: Navigator, install: building_tools.Install, pointer: Pointer) -> list[Choice]:
    """All that the wizard may do on a tile, with its price, and then the GM's edits."""
    place, state = install.place(pointer), view.desk.state
    rules: dict[str, Callable[..., None]] = {
        tr("tool.dig"): building.excavate,
        tr("tool.fill"): building.landfill,
        tr("tool.move"): travel.stride,
        tr("tool.teleport"): travel.teleport,
    }
    commands = {title: tools.at(rule)(place) for title, rule in rules.items()}
    if place == state.wizard.at:
        commands |= {tr(f"tile.{kind}"): partial(building.dig_stairs, kind=kind) for kind in ("down", "up")}
        commands[tr("dungeon.fill_stairs")] = building.landfill_stairs
    offered = [(title, command, partial(view.desk.run, Job(command))) for title, command in commands.items()]
    offered += [
        (kind.title, kind.command(place), partial(install.install, key, place))
        for key, kind in install.choices().items()
    ]
    choices = [
        Choice(f"{title}\t{price}", act)
        for title, command, act in offered
        if isinstance(price := price_preview.price_of(state, command), int)
    ]
    if place == state.wizard.at:
        choices.append(Choice(tr("tool.summon"), choices=summons(view)))
    choices.append(Choice())
    if party := selected_party(view.desk):
        for title, rule in (("offer.goal_here", editing.set_goal), ("offer.party_here", editing.move_party)):
            choices.append(Choice(tr(title, party=party.name), partial(view.desk.doing(rule), party.number, place)))
    return [
        *choices,
        Choice(tr("dungeon.place_party"), choices=gm_tools.party_choices(install, place)),
        Choice(tr("dungeon.place_monster"), choices=gm_tools.monster_choices(install, place)),
        Choice(tr("dungeon.inspect_tile"), partial(view.select_at, place, ())),
    ]


def summons(view: Navigator) -> list[Choice]:
    state, choices = view.desk.state, []
    for deed in deeds.summonings(state):
        title = " · ".join(filter(None, map(words, (deed.title, deed.detail))))
        choices.append(Choice(f"{title}\t{deed.price}", partial(view.desk.do, deed.rule, state.wizard.at)))
    return choices


def unit_choices(view: Navigator) -> list[Choice]:
    """What can be done with the selected monsters, party or fallen unit."""
    state = view.desk.state
    chosen = [state.units[unit_id] for unit_id in view.desk.selection if unit_id != WIZARD_ID]
    if not chosen:
        return []
    if selected_party(view.desk):
        return _party_choices(view)
    gone = [other.id for other in chosen if other.role == "monster" or not other.standing]
    dismiss = Choice(tr("dungeon.dismiss"), partial(view.desk.do, monsters.dismiss, *gone))
    ordered = selected_monsters(view.desk)
    return [*_orders(view, state.units[ordered[0]]), dismiss] if ordered else [dismiss]


def _orders(view: Navigator, monster: Fighter) -> list[Choice]:
    ordered, now = selected_monsters(view.desk), monster.order.kind if monster.order else "hold"

    def give(play: WizardPlay, kind: OrderKind, place: Place | None) -> None:
        monsters.give_order(play, kind, place, *ordered)

    acts: dict[str, Callable[[], None]] = {
        "hold": partial(view.desk.do, give, "hold", None),
        "go": partial(view.ask_for_tile, "hint.pick", tools.at(give, "go")),
        "patrol": partial(view.ask_for_tile, "hint.pick", tools.at(give, "patrol")),
        "follow": partial(view.desk.do, give, "follow", None),
    }
    return [Choice(tr(f"dungeon.{kind}"), act, kind == now) for kind, act in acts.items()]


def _party_choices(view: Navigator) -> list[Choice]:
    pick = partial(view.ask_for_tile, "hint.pick")
    state, desk = view.desk.state, view.desk
    units = (state.units[unit_id] for unit_id in desk.selection)
    numbers = sorted({unit.party for unit in units if unit.party and unit.standing})

    def each(rule: Callable[..., None], *first: object) -> Callable[..., None]:
        def for_all(play: WizardPlay, *last: object) -> None:
            for number in numbers:
                rule(play, number, *first, *last)

        return for_all

    roles = [
        Choice(local_name(parties.CALLED_AS[calling]), partial(desk.do, each(editing.reinforce_with, calling)))
        for calling in CALLINGS
    ]
    return [
        Choice(tr("dungeon.set_goal"), partial(pick, tools.at(each(editing.set_goal)))),
        Choice(tr("dungeon.move_party"), partial(pick, tools.at(each(editing.move_party)))),
        Choice(tr("dungeon.send_home"), partial(desk.do, each(editing.send_home))),
        Choice(tr("dungeon.add_member"), partial(desk.do, each(editing.reinforce, 1))),
        *([Choice(tr("muster.add_role"), choices=roles)] if state.rules.roles else []),
    ]


def rule_is_on(desk: WizardDesk, rule: str) -> bool:
    return bool(getattr(desk.state.rules, rule))


def toggle_rule(desk: WizardDesk, rule: str) -> None:
    desk.do(by_hand.set_rules, {rule: not rule_is_on(desk, rule)})


def toggle_concentration(desk: WizardDesk) -> None:
    desk.settings.show_concentration = not desk.settings.show_concentration
    desk.settings.save()
    desk.changed.emit()


def game_actions(view: Navigator) -> list[Action]:
    desk = view.desk
    return [
        action("game", "step", partial(view.play_on, turn.step), "S"),
        action("game", "run_on", partial(view.play_on, turn.run_on), "Shift+Space"),
        action("game", "dismiss_defeated", partial(view.desk.do, monsters.dismiss_defeated), "C"),
        *(action("game/study", f"study_{subject}", partial(desk.do, study.study, subject)) for subject in SUBJECTS),
        action("game/forecast", "playback", view.play_back, "B"),
        action("game/forecast", "chronicle", view.open_chronicle),
        action("game/forecast", "forecast_fight", view.forecast_fight, "Shift+F"),
        action("game/forecast", "forecast_raid", view.forecast_raid, "F"),
        action("game/forecast", "forecast_choice", view.forecast_choice),
        *(
            Action(
                "game",
                tr(f"rule.{rule}"),
                partial(toggle_rule, desk, rule),
                "",
                partial(rule_is_on, desk, rule),
                "stops",
            )
            for rule in STOPS
        ),
        action("game/rules", "catalogue", partial(view.open_catalogue, "monster")),
        action("view/map", "floor_up", lambda: view.show_floor(max(0, view.floor - 1)), "PgUp"),
        action("view/map", "floor_down", lambda: view.show_floor(min(view.desk.state.depth, view.floor + 1)), "PgDown"),
        action(
            "view/map",
            "concentration",
            partial(toggle_concentration, desk),
            "K",
            lambda: desk.settings.show_concentration,
        ),
    ]
