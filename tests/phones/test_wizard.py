"""The wizard's player, on a phone and in the players' window."""

from referee.wizard import deeds, terrain
from tests.phones.pocket import Pocket


def dug_in(wizard):
    phone = Pocket(wizard, "Wizard")
    assert not phone.tap("Stairs down for")
    return phone


def test_he_digs_builds_summons_and_ends_his_turn(wizard):
    phone = dug_in(wizard)
    mana = wizard.state.mana
    phone.tap_square(8, 9)
    assert wizard.state.mana == mana
    phone.tap("Dig for", "Build", "Dungeon core")
    phone.tap_square(8, 9)
    phone.tap("Dungeon core for")
    rules = wizard.state.rules
    assert (wizard.state.mana, terrain.core(wizard.state)) == (
        mana - rules.excavate_price - rules.core_price,
        (1, 9, 8),
    )
    phone.tap("End my turn")
    assert wizard.state.turn == 2


def test_every_action_of_his_list_is_on_the_phone_with_its_price(new_gm):
    gm = new_gm("wizard", "siege")
    phone, offered = dug_in(gm), []
    for group in ("Dig", "Build", "Summon", "Move", "Magic"):
        phone.tap(group)
        offered += phone.part("main").select(".options button")
    assert len(offered) == len(deeds.every(gm.state))
    assert all(button.select_one(".friend").get_text().strip() for button in offered)


def test_what_the_rules_refuse_cannot_be_sent_and_says_why(wizard):
    phone = dug_in(wizard)
    phone.tap_square(2, 2)
    (confirm,) = phone.part("main").select("#actions .primary")
    assert (confirm.has_attr("disabled"), "not" in confirm.get_text()) == (True, True)


def test_a_portal_takes_a_site_and_an_exit(wizard):
    wizard("dig stairs down", "excavate left twice", "progress")
    phone = Pocket(wizard, "Wizard")
    phone.tap("Build", "Portal")
    phone.tap_square(7, 9)
    phone.tap("Surface")
    phone.tap_square(3, 3)
    phone.tap("Portal for")
    assert wizard.state.tile((1, 9, 7)).link == (0, 3, 3)


def test_he_orders_his_monsters_and_intervenes_at_step_five(wizard):
    wizard("dig stairs down", "excavate left twice", "progress", "summon Goblin", "summon Goblin")
    phone = Pocket(wizard, "Wizard")
    phone.tap("Monsters", "Goblin", "Go to")
    phone.tap_square(8, 9)
    phone.tap("Go to…", "Dungeon") if False else phone.send(confirm_of(phone))
    assert {unit.order.to for unit in wizard.state.units.values() if unit.role == "monster"} == {(1, 9, 8)}


def confirm_of(phone):
    return phone._tap_on("main", phone.part("main").select_one("#actions .primary"))
