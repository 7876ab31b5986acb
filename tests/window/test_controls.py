"""Controls do what they say, and the map shows what is happening."""

import pytest

from referee.slayers.commands.adventure import rooms
from referee.slayers.queries.prose import long_texts
from tests.window.gestures import tick


@pytest.fixture
def hands(play):
    """A corridor that opens at x = 8 into a hall, whose guards the party has yet to meet."""
    hands = play("slayers", "rulebook")
    hands.set_up(
        "map new Keep 20 9 solid", "draw floor 1 4 to 7 4", "draw floor 8 1 to 14 7", "draw floor 15 4 to 18 4"
    )
    hands.set_up("room new 1 Corridor", "room 1 pin 1 4 to 7 4", "room new 2 Hall", "room 2 pin 8 1 to 14 7")
    hands.set_up("room new 3 Cell", "room 3 pin 15 4 to 18 4", "room 2 creatures 2 Orc")
    hands.set_up("add ready-made fighter", "add ready-made scout", "place party 2 4")
    return hands


def places(tokens):
    return {token.at for token in tokens if token.friendly}


def heroes(hands):
    return [unit for unit in hands.state.units.values() if unit.side == "hero"]


def test_a_tick_box_of_a_form_is_saved(hands):
    hands.set_up("trap 5 4")
    hands.click_square(5, 4)
    tick(hands, "Noticed")
    assert hands.state.map.trap_at((5, 4)).noticed


def test_on_to_a_guarded_room_stops_at_its_threshold(hands):
    assert "Hall" in hands.view.top.primary.text()
    hands.primary()
    assert [hero.at for hero in heroes(hands)] == [(8, 4), (7, 4)]
    assert hands.view.side.sheet.title.endswith("Hall")


def test_a_march_through_a_guarded_room_stops_at_its_threshold(hands):
    hands.fill("Command line", "march 18 4")
    assert [hero.at for hero in heroes(hands)] == [(8, 4), (7, 4)]


def test_outwitted_foes_are_not_offered_for_a_fight_again(hands):
    hands.set_up("march 8 4")
    hands.primary()
    hands.set_up(f"damage {heroes(hands)[0].name} 4")
    hands.view.desk.select(unit.id for unit in hands.state.units.values() if unit.side == "foe")
    hands.menu("Game", "Outwitted")
    offered = []
    for _ in range(4):
        offered.append(hands.view.top.primary.accessibleName().split()[0])
        hands.primary()
    assert offered == ["End", "Catch", "Share", "On"]


def test_hidden_foes_that_were_outwitted_lurk_no_more(hands):
    hands.set_up("march 8 4", "outwit foes", "share experience")
    assert hands.view.top.primary.text().startswith("On to")


def test_the_walk_and_the_trap_show_before_its_die_is_asked_for(hands):
    hands.set_up('trap 6 4 name "Falling stone" attack 15')
    hands.use_dice("Real dice")
    before = places(hands.view.map.scene.tokens)
    hands.fill("Command line", "march 7 4")
    hands.type("12")
    assert places(hands.view.map.scene.tokens) == {(6, 4), (5, 4)}
    assert "Falling stone" in hands.view.tray.question.text()
    hands.keys("Esc")
    assert places(hands.view.map.scene.tokens) == before


def test_the_card_of_a_roll_goes_when_the_party_marches(hands):
    hands.set_up("trap 2 4")
    hands.fill("Command line", f"spring {heroes(hands)[0].name} at 2 4")
    assert hands.view.map.signs.flashes
    hands.fill("Command line", "march 5 4")
    assert not hands.view.map.signs.flashes


def test_a_foe_has_one_number_for_the_gm(hands):
    hands.set_up("fog sight", "add Goblin at 17 4", "add Goblin at 5 4", "hide Goblin 1", "march 3 4", "fight in view")
    seen = hands.view.desk.table.game.player_view(hands.state, None).scene.tokens
    assert [token.name for token in seen if not token.friendly] == ["Goblin 1"]
    goblins = [token for token in hands.view.map.scene.tokens if token.name.startswith("Goblin")]
    assert [token.mark or token.name[-1] for token in goblins] == ["1", "2"]
    assert "Goblin 2" in [item.title for item in hands.view.roster.items]
    hands.view.desk.select(())
    hands.point_at(5, 4)
    assert "The players call it Goblin 1" in hands.view.map.tool.card().lines


@pytest.mark.parametrize("line", ["damage Skelett 3", "damage all Skelett 3", "damage Skelett 1-2 3"])
def test_a_unit_is_found_in_either_language(new_gm, line):
    gm = new_gm("slayers", "rulebook")
    gm("add Skelett at 7 5", line)
    assert gm.unit("Skeleton 1").life == gm.unit("Skeleton 1").max_life - 3


def test_more_creatures_than_the_limit_are_refused(slayers):
    slayers("room new 1 Hall")
    assert "2000" in slayers.refused("room 1 creatures 99999999 Goblin")


def test_a_long_room_is_read_in_parts(hands):
    written = "\n\n".join(f"Paragraph {number}." for number in range(1, 71))
    hands.view.desk.do(rooms.edit, max(hands.state.rooms), {"text": written})
    hands.fill("Command line", "room 3")
    read = []
    for _ in range(3):
        read += [passage.block.plain for passage in hands.view.side.sheet.text.widgets.values()]
        hands.press("Read on")
    assert read == written.split("\n\n")
    assert "Part 3 of 3" in hands.texts(hands.view.side.sheet)


@pytest.mark.parametrize(
    "written", ["", "word " * 9000, "x" * 40_000, "- item\n" * 5000, "A word.\n\n" * 5000], ids=len
)
def test_the_parts_of_a_text_are_short_and_lose_nothing(written):
    parts = long_texts.parts(written)
    assert "".join(parts) == written
    assert all(len(part) < 15_000 and part.count("\n") < 200 for part in parts)


def test_the_players_window_stays_where_it_is_when_the_theme_changes(play):
    hands = play("slayers")
    hands.view.audience.open().setGeometry(40, 50, 500, 400)
    hands.menu("View", "Light theme")
    assert hands.view.audience.window.geometry().getRect() == (40, 50, 500, 400)
