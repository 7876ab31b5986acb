"""What the top bar, the list of floors and the roster say about the dungeon."""

from collections import Counter

from referee.base.terms import total
from referee.base.text import local_name, number, tr
from referee.engine import by_hand
from referee.engine.scene import life_share
from referee.wizard import chronicle, editing, mana, monsters, parties, scenes, terrain
from referee.wizard.places import from_key
from referee.wizard.state import WIZARD_ID, Fighter, WizardState
from ui import icons
from ui.desk import Desk
from ui.panels.top_bar import Status
from ui.widgets.listing import Item


def statuses(desk: Desk[WizardState]) -> list[Status]:
    state, do = desk.state, desk.do
    income, wizard, following = mana.income(state), state.wizard, state.next_rank
    phase = (
        tr("dungeon.round", round=state.round, rounds=state.rules.rounds)
        if state.round
        else tr(f"dungeon.{'building' if state.stage == 'building' else 'arrival'}")
    )
    fame = tr("dungeon.next_rank", at=state.rules.reputation_from(following)) if following else tr("wizard.reputation")
    dots = "●" * state.actions_left + "○" * max(0, state.actions_used) if state.rules.actions <= 6 else ""
    return [
        Status(
            "turn",
            tr("wizard.turn", turn=state.turn),
            *((tr("dungeon.over"), "foe") if state.phase == "over" else (phase, "text")),
        ),
        Status(
            "mana",
            tr("wizard.mana"),
            f"({number(total(income), True)})",
            "friend",
            state.mana,
            desk.doing(editing.set_mana),
            lambda change: do(editing.set_mana, max(0, desk.state.mana + change)),
            income,
            tr("dungeon.income"),
        ),
        Status(
            "actions",
            tr("wizard.actions" if state.stage == "building" else "dungeon.next_actions"),
            dots[:6],
            "accent",
            state.actions_left,
            desk.doing(editing.set_actions),
        ),
        Status(
            "wizard",
            local_name(wizard.name),
            f"/ {number(wizard.max_life)}",
            "good" if life_share([wizard]) > 0.4 else "foe",
            wizard.life,
            desk.doing(by_hand.set_stat, WIZARD_ID, "hp"),
            desk.doing(by_hand.change_life, WIZARD_ID),
        ),
        Status(
            "reputation",
            fame,
            f"· {state.rank} {chronicle.title(state.rank)}",
            "text",
            float(state.reputation),
            desk.doing(editing.set_reputation),
        ),
    ]


def level_items(state: WizardState, shown: int) -> list[Item]:
    core = terrain.core(state)
    tiles = Counter(from_key(at)[0] for at in state.tiles)
    fights, raided = {place[0] for place in state.fights()}, {party.at[0] for party in state.parties.values()}
    items = [Item(None, tr("dungeon.floors"), is_heading=True)]
    for z in range(min(state.depth, max((*tiles, shown, state.wizard.at[0])) + 1) + 1):
        news = [tr("dungeon.has_core")] * (core is not None and core[0] == z)
        news += [tr("dungeon.has_fight" if z in fights else "dungeon.has_party")] * (z in raided)
        detail = " · ".join(news) or (tr("dungeon.tiles", count=tiles[z]) if z and tiles[z] else "")
        faded = bool(z and not tiles[z])
        items.append(
            Item(
                z,
                scenes.floor_name(z),
                detail,
                chosen=z == shown,
                faded=faded,
                detail_colour="foe" if z in raided else "dim",
            )
        )
    return items


def roster_items(desk: Desk[WizardState]) -> list[Item]:
    state, fallen = desk.state, monsters.defeated(desk.state)

    def item(unit: Fighter) -> Item:
        return Item(
            unit.id,
            local_name(unit.name),
            f"{number(unit.life)}/{number(unit.max_life)}",
            "eye-off-outline" if unit.id in state.hidden else icons.ROLES[unit.role],
            "friend" if unit.side == "dungeon" else "foe",
            life_share([unit]),
            active=unit.id in desk.selection,
            faded=not unit.standing,
        )

    ours = [unit for unit in state.units.values() if unit.side == "dungeon" and unit not in fallen]
    items = [Item(None, tr("side.dungeon"), is_heading=True), *map(item, ours)]
    for party in state.parties.values():
        loot = tr("dungeon.loot_of", loot=party.loot, strength=parties.strength(state, party))
        items.append(Item(("party", party.number), local_name(party.name), loot, is_heading=True))
        items += map(item, state.members(party))
    if fallen:
        items.append(Item(None, tr("dungeon.fallen"), is_heading=True))
        items += [item(unit)._replace(life=None) for unit in fallen]
    return items
