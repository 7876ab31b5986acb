"""The siege in both windows, and what takes fewer clicks."""

import pytest
from PySide6.QtWidgets import QAbstractButton, QLabel

from tests.window.wizard_dungeon import clicks, dungeon, kinds, on_pad


@pytest.fixture
def hands(play):
    hands = dungeon(play, "<^.C", " .", wizard="1 1 1")
    hands.set_up("rules siege", "rule st_share 40")
    hands.press("Players' window")
    hands.window.players.resize(1366, 768)
    with hands.qtbot.waitActive(hands.window):
        hands.window.activateWindow()
    clicks(hands)
    return hands


def surround(hands):
    return hands.window.players.surround


def labels(hands):
    return {label.text() for label in surround(hands).findChildren(QLabel) if label.isVisible()}


def told(hands):
    return surround(hands).placard.accessibleDescription().replace("\u00a0", " ").splitlines()


def test_a_row_of_five_circles_in_solid_earth_takes_six_inputs(hands):
    hands.tool("install")
    hands.drag((1, 2), (1, 6))
    for _ in range(2):
        hands.primary()
        hands.click_square(1, 6)
    assert ([hands.state.tile((1, y, 1)).kind for y in range(2, 7)], clicks(hands)) == (["circle"] * 5, 6)


def test_the_rest_of_a_row_of_circles_outlasts_the_core(hands):
    hands.tool("install")
    hands.drag((1, 2), (1, 4))
    hands.set_up("paint floor at 1 0 3")
    hands.primary()
    hands.click_square(1, 4)
    assert hands.state.tile((1, 4, 1)).kind == "circle"


def test_a_drag_digs_a_row_as_one_step(hands):
    hands.tool("dig")
    hands.drag((1, 1), (1, 4))
    assert (hands.state.wizard.at, hands.state.mana, hands.state.actions_left) == ((1, 4, 1), 485, 1)
    hands.press("Undo")
    assert hands.state.wizard.at == (1, 1, 1)


def test_a_stack_of_25_is_one_row_and_is_dismissed_in_two_clicks(hands):
    hands.set_up(*["add orc at 1 1 1"] * 25)
    hands.pick(hands.view.roster, "Orc × 25")
    assert hands.view.inspector.about.text().startswith("25 selected")
    hands.press("Dismiss")
    assert (hands.state.mana, len(hands.state.units), clicks(hands)) == (1000, 1, 2)


def test_several_summons_study_and_a_trap_of_any_strength(hands):
    hands.tool("summon")
    hands.press("×2")
    hands.pick(hands.view.options, "Orc")
    hands.click(hands.view.pad.study.cards.widgets["st"])
    hands.tool("install")
    hands.fill("Trap strength", "37")
    hands.click_square(1, 1)
    assert (hands.state.tile((1, 1, 1)).strength, hands.state.mana) == (37, 500 - 40 - 50 - 74)


def test_the_wizards_player_reads_his_figures_the_prices_and_the_pad(hands):
    assert {"500", "100 / 100", "●●●●", "Nameless Hole · rank E", "Floor 1 · core, wizard"} <= labels(hands)
    assert told(hands)[0].startswith("You left your master") and "Goblin³ 4/6 10 Bone Guard² 5/15 20" in told(hands)
    hands.set_up("rule st_spread 0", "add orc at 1 0 2", "party D 4 at 1 0 2")
    hands.primary()
    assert told(hands)[0].startswith("Wizard, do you intervene?")
    assert {"Orc 1 8 8 12 → defeated", "Novice × 4 4 4 6 → 4", "Party 1 Average DP 16 / 1 = 16"} <= set(told(hands))
    hands.click(surround(hands).floors[0])
    assert surround(hands).other_floor.scene.name == "Surface"
    hands.set_up("rule players_side adventurers")
    assert "500" not in labels(hands) and hands.window.players.map.isVisible()


def test_play_stops_before_the_core_and_its_loss_and_the_end_cannot_be_missed(hands):
    hands.set_up("party D 1 at 1 0 2", "set cores lost 1")
    hands.primary()
    assert hands.view.top.primary.accessibleName() == "Let them rob the core"
    assert "Party 1 at (1, 0, 3): the core is about to be robbed!" in told(hands)
    assert any("If he teleports there, 1 of 1 falls" in line for line in told(hands))
    hands.press("Teleport 10")
    assert told(hands)[0].startswith("The core is safe for now")
    hands.press("Undo")
    hands.set_up("paint floor at 1 0 1")
    hands.primary()
    for banner in (hands.view.banner, surround(hands).banner):
        assert banner.isVisible() and banner.words.startswith("The core is lost (2 of 3)")

    hands.set_up("set reputation 10000")
    assert "Turn 1 · The core is lost (2 of 3)" in on_pad(hands) & set(told(hands))
    assert surround(hands).charts.isVisible() and hands.view.banner.words.startswith("Victory")
    hands.primary()
    assert hands.state.phase == "over"
    hands.press("Play on")
    assert hands.state.phase == "building"


def test_a_raid_is_played_back_round_by_round_in_both_windows(hands):
    hands.set_up("rule stop_at_core off", "paint floor at 1 0 1", "party D 2 at 1 0 0")
    hands.primary()
    position = hands.view.desk.table.position
    hands.press("Play the raid back…")
    rounds = []
    for _ in range(3):
        hands.primary()
        scenes = (hands.view.map.scene, hands.window.players.map.scene)
        rounds += {(s.tokens[-1].at, any(mark.kind == "core" for mark in s.marks)) for s in scenes}
    assert rounds == [((1, 0), True), ((2, 0), True), ((3, 0), False)]
    assert "Party 1 robs: Core." in told(hands)
    hands.keys("Esc")
    assert (hands.view.desk.table.position, kinds(hands, 0)[3]) == (position, "floor")
    assert "Party 1 robs: Core." not in told(hands)


def test_the_wizards_player_reads_how_near_a_party_is_and_his_monsters_orders(hands):
    hands.set_up("party D 4 at 0 0 2", "add orc at 1 1 1", "order Orc 1 to 1 0 2")
    assert {"Party 1 4 of rank D · 6 steps (0, 0, 2)", "Orc 1 HP 12/12 · to (1, 0, 2) (1, 1, 1)"} <= set(told(hands))


def test_playback_skips_to_the_next_event(hands):
    hands.set_up("rule stop_at_core off", "paint floor at 1 0 1", "party D 2 at 1 0 0")
    hands.primary()
    hands.press("Play the raid back…")
    hands.press("Next event")
    assert told(hands) == ["The raid, played back Turn 1, round 3", "Party 1 robs: Core."]


def test_the_gm_sets_the_difficulty_and_chooses_between_two_parties_by_their_forecasts(hands):
    hands.press("Hard")
    hands.set_up(
        "rule arrival_chance 50", "rule riches_draw 0", "set reputation 30", "progress turn dice 1 1 2 1 1 3 3 3 4"
    )
    assert hands.state.rules.difficulty == "hard"
    assert any("Coming in this turn: 2 of rank D with a thief." in line for line in told(hands))
    assert not any("healer" in line or "mage" in line.split() for line in told(hands))
    hands.press("Forecast…")
    sheet = hands.view.side.sheet
    hands.qtbot.waitUntil(lambda: all(card.summary.text() for card in sheet.cards.widgets.values()), timeout=30_000)
    hands.click(sheet.cards.widgets[1])
    assert hands.state.musters[hands.state.chosen_muster].callings == ("mage",)


def test_a_strength_that_is_typed_keeps_the_trait_of_the_chosen_trap(hands):
    hands.tool("install")
    hands.pick(hands.view.options, "Snare (10), holds")
    hands.fill("Trap strength", "80")
    hands.click_square(1, 1)
    trap = hands.state.tile((1, 1, 1))
    assert (trap.name, trap.strength, trap.trait) == ("Snare", 80, "holds")


def test_bolt_keeps_its_place_and_a_summoner_is_in_the_menu(hands):
    hands.set_up("party A 6 at 1 1 1", "add lich at 1 1 1", "progress turn")

    def bolt():
        buttons = hands.view.pad.findChildren(QAbstractButton)
        button = next(each for each in buttons if each.isVisible() and each.accessibleName().startswith("Bolt"))
        return button, button.mapTo(hands.window, button.rect().center())

    button, place = bolt()
    for _ in range(2):
        hands.click(button)
        assert bolt() == (button, place)
    hands.press("Summon", hands.view.pad)
    hands.choose("Lich 1 summons Bone Guard")
    assert hands.gm.unit("Bone Guard 1").at == (1, 1, 1)
