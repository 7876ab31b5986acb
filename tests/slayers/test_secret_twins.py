"""Two campaigns that differ only in what the players cannot know look the same to them, whatever is played next."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from referee.base.errors import RefereeError
from referee.campaign import journal, reports
from referee.engine.flash import Flash
from referee.slayers.queries.maps.knowledge import players_see
from tests.exchange import drawn_maps
from tests.exchange.files import bring
from tests.slayers.asking import at_once
from ui.map import printing

# The heroes keep to the top left. Row 6 lies in their sight but off their ways, and a wall shuts off the east.
STAGE = """
title Twins
rule group_like_foes on
rule conditions_count on
map resize 14 7
draw wall 8 0 to 8 6
draw line 0 5 to 3 5
add hero Ann
sheet Ann body 8 strength 4 agility 8
give Ann Torch
add hero Bob
sheet Bob body 7 agility 6 spirit 12 aura 4 skill 4
give Bob Cloud of remorse
give Bob Healing aura
give Bob Sleep
give Bob Fireball
give Ann 9 Healing potion
sheet Ann class fighter
learn Ann Dodge
place party 1 1
"""
FOGS = {"off": ["fog off"], "hand": ["fog reveal room 1 1"], "sight": ["fog sight"], "dark": ["map light dim"]}
# Secrets that come before the foes whom the players meet, and so change those foes' numbers.
EARLY = ["add 10 Giant rat hidden", "map new Nest 5 5\nadd 4 Giant rat at 2 2\nmap use {map}"]
SECRETS = [
    "add Vampire bat at 5 6 hidden\ngive Vampire bat Torch\nuse Vampire bat Torch",
    "add hero Angus\nhide Angus\nplace Angus 6 6",
    "map new Lair 6 6\nadd Orc at 1 1\ntest Orc sneak\ncondition Orc prone\nmap use {map}",
    "map new Vault 6 6\nadd Goblin chief at 1 1\nmap delete\nmap use {map}",
    "trap 4 6 name Pit\nnotice Ann at 4 6 dice 19",
    "door 8 2 secret",
    "door 1 5 to 2 5 secret",
    "draw note 2 2 Gold below.\nnote The rats serve a king.",
    "room new 7 Treasury\nroom 7 text The key lies under the third flagstone.",
    "modify Ann mind +9 Omen secret\nmodify Ann aura +1 Glow for 3 rounds secret",
    "secret condition Bob cursed for 2 rounds",
    "secret condition Ann poisoned\nsecret condition Bob frightened",
    "add foe Informer\nrename Informer to Innkeeper\ntest Innkeeper sneak\nhide Innkeeper",
    "import Lair 6x4.png\nadd Goblin at 1 1\nmap use {map}",
    "import Tomb.md\nmap use {map}",
    "secret roll 2d6\nsecret test Ann notice",
    "sheet {rat} experience 500 notes Cowardly\nmodify {rat} aura +2",
    "force learn {rat} Charming\ngive {rat} Healing potion\ngive {rat} 12 gold\ngive {rat} Torch",
    "add foe Witch\nhide Witch\nplace Witch 7 6\ngive Witch Healing aura\nforce cast Witch dice 1",
    "add foe Hag\nhide Hag\nplace Hag 5 5\ngive Hag Shield\nforce cast Hag on Hag dice 1",
    "map new Crypt 6 6\nadd foe Seer\nhide Seer\nplace Seer 2 2\ngive Seer Concealing fog\n"
    "force cast Seer at 2 2 dice 1\nmap use {map}",
    "add Small monster spider at 3 6 hidden\ncondition Small monster spider poisoned for 3 rounds",
    "room new 8 Den\nroom 8 creatures 2 wolves\nroom 8 treasure 9 gold\nroom 8 experience 5\nroom 8 place",
    "adventure new The traitor\nroom new 1 Lair\nnote The mayor did it.\nadventure The traitor rename The mayor",
    "table new Omens d6\ntable Omens row 1-6 A crow\nroll table Omens",
    "make up innkeeper\nmake up spy at 6 5",
    "chest 2 6 Hoard\npile Hoard add 50 gold; table M\npile Hoard locked 4",
    "pile 1 1 add 9 gold; Ring of protection +1",
    "shop open own as Fence\nshop Fence add Stolen ring, 3 gold",
    "door 8 4 secret\ndoor 8 4 locked 8\nlock 8 4 key Brass key",
    "add ally Spy\nhide Spy\nplace Spy 0 6\ngive Spy Dagger\ndrop Spy Dagger",
    'sheet {rat} loot "3A:20"',
]
FILES = {
    "Lair 6x4.png": drawn_maps.encoded(drawn_maps.mottled((180, 120), seed=2)),
    "Tomb.md": "# The tomb\n\n## 1. Stair\n\n> Dust lies here.\n\nTwo skeletons.\n\n## 2. Crypt\n\n30 gold.\n",
}
IN_THE_FOG = [
    "add Town guard at 12 6\nsheet Town guard side ally",
    "add Cultist at 9 6\nsheet Cultist side neutral",
    "door 13 1 locked 2\nchest 12 0",
    "add 3 Giant rat at 11 3",
    "add Goblin hexer at 12 1\nplace Goblin hexer off",
    "draw water 10 1\ndraw line 10 0 to 10 3\ndraw window 12 4 to 12 6\ndraw column 11 5\ndoor 13 0 closed",
    "lamp 10 6 9\nstairs 13 6 down\ntrap 9 0 noticed on",
    "add Goblin archer at 13 3\nspan Goblin archer 2\ndamage Goblin archer 99",
]
PLAY = [
    *["next"] * 4,
    *["fight in view"] * 3,
    "end fight",
    "force walk {hero} {x} {y}",
    "force march {x} {y}",
    "force attack {hero} {rat} melee",
    "force attack {rat} Bob melee",
    "force attack Bob {statue} shoot",
    "test {rat} sneak",
    "condition {rat} prone",
    "condition {hero} stunned for 2 rounds",
    "use Ann Torch",
    "pass 70 minutes",
    "marching order Bob Ann",
    "pass 2 rounds",
    "end fight\ntravel 3 km to Eschbach",
    "rest 1 days",
    "end fight\nfight in view\nplay turn",
    "end fight\nfight in view\nplay group",
    "use Ann Healing potion",
    "force use Ann Dodge",
    "force use Bob Cloud of remorse\nforce cast Bob at 3 2",
    "force use Bob Healing aura\nforce cast Bob",
    "force use Bob Sleep\nforce cast Bob",
    "force use Bob Fireball\nforce cast Bob at 5 1",
    "damage {hero} 3",
    "award heroes 60",
    "catch breath",
    "drop Ann Healing potion",
    "pick up {hero} everything",
    "share loot",
    "shop open inn\nforce shop inn buy {hero} Meal",
    "shops close",
    "hand Ann Healing potion to Bob",
    "wait",
]


class Twin:
    def __init__(self, gm, fog, picture, early=(), statue="add object Statue at 6 0\nset Statue defense 0"):
        self.gm = gm
        if picture:
            bring(gm, "Plan.png", drawn_maps.encoded(drawn_maps.mottled((280, 140))))
        self.names = {"map": gm.state.map.name}
        at_once(gm, *STAGE.strip().splitlines(), *FOGS[fog])
        self.type(*early, "add 2 Giant rat at 5 2", statue)
        first, second, statue = list(gm.state.units.values())[-3:]
        self.names |= {"rat": f'"{second.name}"', "statue": f'"{statue.name}"'}
        # Ties are rolled for, and the dice that secret ones use up would only shift those of the others.
        at_once(gm, f'set "{first.name}" initiative 31', "set {rat} initiative 32".format(**self.names))
        self.type("set {statue} max_life 500", "set {statue} defense 0")
        self.known = {first.id, second.id, *(unit.id for unit in gm.state.units.values() if unit.side == "hero")}

    def type(self, *lines):
        for line in "\n".join(lines).format(**self.names).splitlines():
            if (file := line.removeprefix("import ")) in FILES:
                bring(self.gm, file, FILES[file])
            else:
                self.gm(line)

    def play(self, line, step, **values):
        table = self.gm.table
        table.position = table.position._replace(rolls=1000 * step)
        self.cards = []
        for command in line.format(**self.names, **values).splitlines():
            with suppress(RefereeError):
                self._watch(command)
            while self.gm.state.active and self.gm.state.active.id not in self.known:
                self._watch("next")

    def _watch(self, command):
        """Keeps the results that show on the players' map."""
        flashes = [flash for flash in self.gm(command).results if isinstance(flash, Flash) and flash.public]
        seen = (flash for flash in flashes if all(players_see(self.gm.state, key) for key in flash.about))
        self.cards += [replace(flash.public, about=(), level=None) for flash in seen]

    def seen(self):
        table = self.gm.table
        view = table.game.player_view(table.state, None)
        # The key is a map's id, which is never shown. Covers hide what a picture prints, and these pictures are alike.
        view = replace(view, scene=replace(view.scene, key=None, covers=()))
        told = reports.summary(table, players=True), self.gm.log(players=True), self.cards
        told += (journal.evenings(table, players=True), journal.standing(table, players=True))
        return view, self.gm.shown(players=True), *told


@pytest.mark.parametrize("seed", range(4))
def test_twins_look_the_same_to_the_players(new_gm, qapp, seed):
    dice, fog, picture = Random(seed), list(FOGS)[seed % 4], seed in (0, 3)
    plain = Twin(new_gm("slayers"), fog, picture)
    disguised = "add Skeleton at 6 0 hidden\ndisguise Skeleton as Statue\nreveal Skeleton"
    other = Twin(new_gm("slayers"), fog, picture, dice.sample(EARLY, 1), disguised)
    secrets = SECRETS + (IN_THE_FOG if fog != "off" else [])
    dice.shuffle(secrets)
    for step, secret in enumerate(secrets):
        other.type(secret)
        for twin in (plain, other):
            twin.play("note Nothing happens.", step)
        assert other.seen() == plain.seen(), secret
        for line in dice.sample(PLAY, 2):
            values = {"hero": dice.choice(("Ann", "Bob")), "x": dice.randint(0, 4), "y": dice.randint(0, 3)}
            for twin in (plain, other):
                twin.play(line, step, **values)
            assert other.seen() == plain.seen(), (secret, line)
    assert len(plain.gm.log(players=True)) > 2
    pictures = [rendered(twin) for twin in (plain, other)]
    assert pictures[0] == pictures[1]


def rendered(twin):
    table = twin.gm.table
    return printing.draw_map(twin.seen()[0].scene, "Map", "png", table.file.picture)
