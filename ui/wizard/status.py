"""What the top bar and the list of floors say about the dungeon."""

from collections import Counter

from referee.base.terms import total
from referee.base.text import local_name, number, tr
from referee.engine import by_hand
from referee.engine.scene import life_share
from referee.wizard import chronicle, editing, mana, scenes, wording
from referee.wizard.places import from_key
from referee.wizard.state import WIZARD_ID, WizardState
from ui.desk import Desk
from ui.panels.top_bar import Status
from ui.widgets.rows import Item


def statuses(desk: Desk[WizardState]) -> list[Status]:
    state, do = desk.state, desk.do
    income, wizard, following = mana.income(state), state.wizard, state.next_rank
    has_lost = state.phase == "over" and not state.is_won
    lost, most = state.cores_lost, state.rules.cores_to_lose
    set_lost = desk.doing(editing.set_cores_lost)
    cores = Status(
        "cores", tr("dungeon.cores_lost"), f"/ {most}", "foe" if lost else "text", lost, set_lost, minor=True
    )
    fame = tr("dungeon.next_rank", at=state.rules.reputation_from(following)) if following else tr("wizard.reputation")
    return [
        Status("turn", wording.turn(state), wording.phase(state), "foe" if has_lost else "text"),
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
            wording.actions_caption(state),
            wording.action_dots(state),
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
        *([cores] if most else []),
    ]


def level_items(state: WizardState, shown: int) -> list[Item]:
    tiles = Counter(from_key(at)[0] for at in state.tiles)
    raided = {party.at[0] for party in state.parties.values()}
    items = [Item(None, tr("dungeon.floors"), is_heading=True)]
    for z in range(min(state.depth, max((*tiles, shown, state.wizard.at[0])) + 1) + 1):
        size = tr("dungeon.tiles", count=tiles[z]) if z and tiles[z] else ""
        detail = " · ".join(wording.floor_news(state, z)) or size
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
