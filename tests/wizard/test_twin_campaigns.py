"""Two campaigns that differ only in what the players cannot know look the same to them, whatever happens next."""

from dataclasses import replace
from random import Random

import pytest

from referee.base.errors import RefereeError
from referee.wizard import combat, narration, views
from referee.wizard.briefing.news import lines_for
from tests.wizard.unsaved import UnsavedGame

# Floor 1 is where the game goes on. The secrets lie on floor 3, to which no way leads.
SETTING = [
    *("rule find_chance 0", "rule arrival_chance 0", "paint up at 1 0 0"),
    *(f"paint floor at 1 {y} {x}" for y in (0, 1) for x in range(1, 6)),
    *("paint core at 1 0 6", "paint circle at 1 1 6", "paint floor at 3 5 5", "paint floor at 3 5 6"),
    "paint floor at 3 0 0",
    *("place Wizard at 1 0 5", "add ogre at 1 0 3", "party C 2 at 1 0 0"),
]
SECRETS = [
    ["add ogre at 3 5 5", "hide {new}"],
    ["add orc at 3 5 5", "hide {new}", "add orc at 3 5 5", "hide {new}", "order {new} patrol 3 5 6"],
    ["add orc at 3 5 5", "hide {new}", "damage {new} 3"],
    ["party C 1 at 3 0 0", "hide {new}", "delete {new}"],
    ["party D 1 at 3 0 0", "hide {new}"],
    ['modify Wizard all +5 "Omen" secret', 'modify Ogre 1 all -2 "Curse" secret'],
    ["secret roll 1d20", "secret test Wizard st", "note The chest is a mimic"],
]
FROM_ADVENTURERS = [
    ["paint trap 50 at 3 5 6"],
    ["set concentration 9 at 3 5 5"],
    ["define monster Troll st 9 mhp 30", "rule core_price 31"],
]
COMMANDS = [
    *("add ogre at 1 0 2", "add orc at 1 1 3", "summon orc", "party C 2 at 1 0 1", "party D 3 at 0 0 0"),
    *("step", "step", "step", "progress turn", "cast bolt", "teleport to 1 0 3", "install trap 10 south"),
    *("test {unit} st dice 7", "damage {unit} 2", "heal {unit} 1", "order {unit} follow", "dismiss {unit}"),
    *("hide {unit}", "rename {unit} to Grim", "dismiss defeated", "pad dungeon 3"),
]


class Twin(UnsavedGame):
    """It keeps the players' log as the table does. Its dice depend only on the commands that both twins get."""

    def __init__(self, side, names):
        super().__init__(1, "siege", players_side=side, party_names=names)
        self(*SETTING)

    def seen_units(self):
        return [unit for unit in self.state.units.values() if views.players_see(self.state, unit.id)]

    def follow(self, line, number, which):
        self.steps = 1000 + number
        units = self.seen_units() or [self.state.wizard]
        try:
            self(line.format(unit=f'"{units[which % len(units)].name}"'))
        except RefereeError:
            return False
        return True

    def as_players_see_it(self):
        hidden = set(self.state.hidden)
        public = (entry for entry in self.entries if entry.public and hidden.isdisjoint(entry.about))
        log = [str(entry.text if entry.public is True else entry.public) for entry in public]
        story = (line for evening in self.state.evenings.values() for line in evening.lines)
        told = (line for line in story if line.public and hidden.isdisjoint(line.about))
        log += [str(line.text if line.public is True else line.public) for line in told]
        log += map(str, narration.standing(self.state, players=True))
        view = views.player_view(self.state, None, follows=True)
        if not isinstance(view, views.WizardsView):
            return view, log
        return replace(view, known=None), log, lines_for(view)


@pytest.mark.parametrize("fog", ["off", "sight"])
@pytest.mark.parametrize("side", ["dungeon", "adventurers"])
@pytest.mark.parametrize("seed", range(4))
def test_secrets_change_nothing_for_the_players_after_further_commands(seed, side, fog):
    random = Random(seed)
    plain, secretive = Twin(side, seed % 2), Twin(side, seed % 2)
    secrets = SECRETS + (FROM_ADVENTURERS if side == "adventurers" else [])
    if fog == "sight" and side == "adventurers":
        secrets += [["add orc at 3 5 5"] * 3, ["paint chest at 3 5 5"]]
    elif fog == "sight":
        secrets += [["party C 3 at 3 0 0"]]
    for twin in (plain, secretive) if fog == "sight" else ():
        twin("fog hand")
    for secret in random.sample(secrets, 5):
        for line in secret:
            secretive(line.format(new=secretive.state.units.get(secretive.state.last_id, plain.state.wizard).name))
    for twin in (plain, secretive):
        twin(f"fog {fog}")
    for number in range(25):
        assert secretive.as_players_see_it() == plain.as_players_see_it(), number
        line, which = random.choice(COMMANDS), random.randrange(100)
        assert secretive.follow(line, number, which) == plain.follow(line, number, which), line


def test_the_eleventh_orc_is_the_first_for_those_who_meet_him(wizard):
    wizard("rule players_side adventurers", "fog sight", *["add orc at 0 9 0"] * 10, "add orc at 0 0 1")
    wizard("party B 2 at 0 0 1", "progress turn", "step")
    assert wizard.shown(players=True)["units"][0]["name"] == "Orc 1"
    assert (wizard.log(players=True), "Orc 11 is defeated." in wizard.log()) == (["Orc 1 is defeated."], True)


def test_the_pad_of_the_wizards_player_leaves_out_what_is_secret(wizard):
    wizard("add orc at 0 5 5", "party D 4 at 0 5 5", "hide Novice 4", "modify Novice 1 st 20 secret", "progress turn")
    wizard("pad dungeon 4", "secret pad adventurers 50")
    pad = combat.clash(views.player_view(wizard.state, None).known, (0, 5, 5))
    assert (pad.dungeon.total_dp, pad.adventurers.total_dp) == (8 + 4, 3 * 4)


@pytest.mark.parametrize(("side", "told"), [("dungeon", True), ("adventurers", False)])
def test_only_the_wizards_player_gets_his_figures(wizard, side, told):
    wizard(f"rule players_side {side}", "install downward stairs", "excavate left", "install trap 20")
    shown = wizard.shown(players=True)
    his = {key: shown[key] for key in ("mana", "actions_left", "reputation", "rank", "tiles") if key in shown}
    figures = {"mana": 145, "actions_left": 1, "reputation": 0, "rank": "E", "tiles": wizard.shown()["tiles"]}
    assert his == (figures if told else {})
