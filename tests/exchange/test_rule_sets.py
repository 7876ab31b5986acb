import pytest

from tests.exchange.files import bring, exported, refusal


@pytest.mark.parametrize(("game", "rule"), [("slayers", "obstacle_penalty"), ("wizard", "core_price")])
def test_rules_move_to_another_campaign_as_one_step(new_gm, game, rule):
    gm, other = new_gm(game, "rulebook"), new_gm(game)
    before = other.state.rules
    gm(f"rule {rule} 7")
    bring(other, "in.json", exported(gm, "rules.json"))
    assert other.state.rules == gm.state.rules != before
    other("undo")
    assert other.state.rules == before


def test_a_file_may_name_only_some_rules(slayers):
    slayers("rule sight 9")
    bring(slayers, "in.json", {"slaying_dice": True})
    assert (slayers.state.rules.slaying_dice, slayers.state.rules.sight) == (True, 9)


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"actions": 0}, "actions must be at least 1"),
        ({"actions": True}, "actions must be a whole number"),
        ({"actions": float("nan")}, "actions"),
        ({"actoins": 3}, "“actions”"),
        ({"reputation_c": 1}, "reputation_c"),
    ],
)
def test_a_bad_value_is_left_out_with_its_name(wizard, rules, cause):
    assert cause in refusal(wizard, "in.json", {"game": "wizard", "rules": rules})
    before = wizard.state.rules
    assert cause in str(bring(wizard, "in.json", {"game": "wizard", "rules": {"core_price": 1, **rules}}))
    assert wizard.state.rules == before.but(core_price=1)


def test_rules_of_the_other_game(wizard, slayers):
    assert "are for Wizard of the Dungeon" in refusal(slayers, "in.json", exported(wizard, "rules.json"))
    assert "are for Dungeonslayers" in refusal(wizard, "in.json", {"slaying_dice": True})
