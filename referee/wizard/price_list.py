"""What everything costs, for the wizard's player to read."""

from referee.base.text import Text, text
from referee.wizard import study
from referee.wizard.catalogue import Facility, Spell
from referee.wizard.state import SUBJECTS, WizardState

Prices = list[tuple[Text | str, Text | int]]


def building(state: WizardState) -> Prices:
    rules = state.rules
    prices: Prices = [
        (text("tool.dig"), text("price.by_level", each=rules.excavate_price)),
        (text("tool.fill"), text("price.by_level", each=rules.landfill_price)),
        (text("tool.stairs"), text("price.by_level", each=rules.stairs_price)),
        (text("tile.portal"), text("price.by_level", each=rules.portal_price)),
        (text("tile.core"), rules.core_price),
        (text("dungeon.relocate"), text("price.by_level", each=rules.relocate_price)),
        (text("tile.circle"), rules.circle_price),
        (text("dungeon.remove"), rules.remove_price),
        (text("price.move", steps=rules.move_steps), rules.move_price),
        (text("tool.teleport"), rules.teleport_price),
        (text("tile.trap"), text("price.by_strength", each=rules.trap_price)),
    ]
    if rules.trap_wear:
        prices.append((text("dungeon.repair"), text("price.by_wear", each=rules.repair_price)))
    return prices + [(kind.name, kind.price) for kind in state.kinds_of(Facility)]


def spells(state: WizardState) -> Prices:
    as_cast = [study.as_cast(state, spell) for spell in state.kinds_of(Spell)]
    return [(effect(spell), spell.price) for spell in as_cast]


def lessons(state: WizardState) -> Prices:
    return [(study.lesson(state, subject), study.price(state, subject)) for subject in SUBJECTS if state.rules.study]


def effect(spell: Spell) -> Text | str:
    amounts = {"damage": spell.damage, "healing": spell.healing}
    changes = tuple(text(f"price.{what}", hp=amount) for what, amount in amounts.items() if amount)
    return text("price.spell", name=spell.name, changes=changes) if changes else spell.name
