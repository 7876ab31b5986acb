"""The list of units. Like units are one row, which can be unfolded."""

from collections.abc import Container, Hashable
from typing import NamedTuple

from referee.base.text import local_name, number, tr, words
from referee.engine.scene import life_share
from referee.engine.units import ids
from referee.wizard import alike, meeting, monsters, parties
from referee.wizard.scenes import ICONS
from referee.wizard.state import WIZARD_ID, Fighter
from ui.widgets.rows import Item
from ui.wizard.navigation import WizardDesk

_MOST_BARS = 12


class Several(NamedTuple):
    """The key of a row for several units. Its name stays the same while they come and go."""

    name: Hashable
    units: tuple[int, ...]


def roster_items(desk: WizardDesk, unfolded: Container[Hashable]) -> list[Item]:
    state, selection = desk.state, set(desk.selection)

    def item(unit: Fighter) -> Item:
        name = local_name(unit.name)
        return Item(
            unit.id,
            tr("dungeon.known_as", name=name, public=unit.known_as) if unit.known_as else name,
            f"{number(unit.life)}/{number(unit.max_life)}",
            "eye-off-outline" if unit.id in state.hidden else ICONS[unit.look],
            "friend" if unit.side == "dungeon" else "foe",
            life_share([unit]) if unit.standing else None,
            active=unit.id in selection,
            faded=not unit.standing,
        )

    def rows(section: Hashable, units: list[Fighter]) -> list[Item]:
        items = []
        for group in alike.grouped(units):
            name = (section, group[0].stem)
            if len(group) > 1:
                items.append(group_item(Several(name, ids(group)), group))
            if len(group) == 1 or name in unfolded:
                items += map(item, group)
        return items

    def group_item(key: Several, group: list[Fighter]) -> Item:
        hidden, first = sum(unit.id in state.hidden for unit in group), group[0]
        has_bars = first.standing and len(group) <= _MOST_BARS
        return Item(
            key,
            words(alike.counted(group)),
            icon="eye-off-outline" if hidden == len(group) else ICONS[first.look],
            colour="friend" if first.side == "dungeon" else "foe",
            life=life_share(group) if first.standing and not has_bars else None,
            lives=tuple(life_share([unit]) for unit in group) if has_bars else (),
            active=selection.issuperset(key.units),
            faded=not first.standing,
            trailing=(("eye-off-outline", "dim"),) if 0 < hidden < len(group) else (),
            folded=key.name not in unfolded,
        )

    ours = [unit for unit in state.units.values() if unit.side == "dungeon" and (unit.standing or unit.id == WIZARD_ID)]
    items = [Item(None, tr("side.dungeon"), is_heading=True), *rows("dungeon", ours)]
    for party in state.parties.values():
        members, public = state.members(party), meeting.party_name(state, party.number, party.title)
        title = (
            local_name(party.name) if public == party.name else tr("dungeon.known_as", name=party.name, public=public)
        )
        loot = f"{number(party.loot)}/{number(parties.strength(state, party))}" if party.loot else ""
        items += [Item(Several(party.number, ids(members)), title, loot, is_heading=True), *rows(party.number, members)]
    if fallen := monsters.defeated(state):
        items += [Item(Several("fallen", ids(fallen)), tr("dungeon.fallen"), is_heading=True), *rows("fallen", fallen)]
    return items
