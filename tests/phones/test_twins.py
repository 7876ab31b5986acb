"""Two campaigns that differ only in secrets send a phone the same bytes: pages, previews, refusals and pictures."""

import json
import re
from contextlib import closing, suppress
from functools import partial
from random import Random

import pytest

from referee.base.errors import RefereeError
from referee.campaign.host import Host
from referee.campaign.requests import Attempt
from referee.console import typed
from referee.storage.settings import Settings
from tests.phones.client import Client
from tests.phones.pocket import Pocket, serve
from tests.slayers import test_secret_twins as slayers
from tests.wizard import test_twin_campaigns as wizard
from ui.phones import hosting

_LEAVING = re.compile("Let go of|abgeben")
_DONE = {"Done", "Fertig"}
AT_WORK = re.compile(r"^(modify|secret condition|force learn) ", re.MULTILINE)


class Listener(Pocket):
    """It keeps all that it is sent."""

    def __init__(self, gm, hero, language):
        self.gm, self.hero, self.heard, self._fetched = gm, hero, [], set()
        # The one part of an address that is drawn by lot.
        (gm.host.phones or serve(gm, real_dice="heroes")).screens.gallery.prefix = "run"
        super().__init__(gm, hero, language)

    def send(self, tap):
        self.heard.append(super().send(tap))
        self.listen()

    def listen(self):
        screen = self.screen
        self.heard.append(screen)
        for name in re.findall(r'"/picture/([\w-]+)"', "".join(part.html for part in screen.values())):
            if name not in self._fetched:
                self._fetched.add(name)
                self.heard.append(self.phones.picture(name).packed())

    def wander(self, seed, taps, squares, faces=range(1, 21), between=lambda: None):
        """Touches whatever is there, by lot. Secret rolls must not shift the dice that it gets."""
        lot = Random(seed)
        for number in range(taps):
            table = self.gm.table
            table.position = table.position._replace(rolls=100_000 * seed + 100 * number)
            name = "front" if self.screen["front"].html.strip() else lot.choice(["main"] * 5 + ["tabs"])
            part = self.part(name)
            offers = [each for each in part.select("[data-does], [data-opens]") if not _LEAVING.search(each.text)]
            if dice := part.select(".faces button"):
                self.send(self._tap_on(name, dice[min(lot.choice(faces), len(dice)) - 1]))
            elif part.select("#board") and lot.random() < 0.4:
                self.tap_square(*lot.choice(squares))
            elif offers:
                self.send(self._tap_on(name, lot.choice(offers)))
            between()

    def news(self):
        self.listen()
        heard, self.heard = self.heard, []
        return heard


def assert_same(phones, cause):
    for plain, other in zip(*(phone.news() for phone in phones), strict=True):
        if isinstance(plain, dict):
            for name in plain:
                assert other[name].html == plain[name].html, cause
        assert other == plain, cause


@pytest.mark.parametrize("seed", range(4))
def test_slayers_twins_send_the_same(new_gm, seed):
    lot, fog, picture = Random(seed), list(slayers.FOGS)[seed % 4], seed % 4 in (0, 3)
    disguised = "add Skeleton at 6 0 hidden\ndisguise Skeleton as Statue\nreveal Skeleton"
    plain = slayers.Twin(new_gm("slayers"), fog, picture)
    other = slayers.Twin(new_gm("slayers"), fog, picture, lot.sample(slayers.EARLY, 1), disguised)
    phones = [Listener(twin.gm, ("Ann", "Bob")[seed % 2], ("en", "de")[seed // 2 % 2]) for twin in (plain, other)]
    someone_else = ("Bob", "Ann")[seed % 2]
    for twin in (plain, other):
        twin.type("set {rat} initiative 33")
        Pocket(twin.gm, someone_else)
    secrets = [*slayers.SECRETS, *(slayers.IN_THE_FOG if fog != "off" else []), f"whisper {someone_else} Trust nobody"]
    # On a picture, a secret door is painted over, which is meant to change it.
    secrets = [secret for secret in secrets if not (picture and secret.startswith("door"))]
    # The heroes keep off the squares where they would walk into a secret, and so find it.
    squares = [(x, y) for x in range(5) for y in range(4)] + [(5, 2), (6, 0)]
    # Some secrets are meant to change what is rolled or what a foe does. They come last, and from then on every real
    # die shows 20 and no foe plays a suggested turn.
    at_work = [secret for secret in secrets if AT_WORK.search(secret)]
    idle = [secret for secret in secrets if secret not in at_work]
    lot.shuffle(idle)
    rounds = [(pair, range(1, 21), slayers.PLAY) for pair in in_pairs(idle)]
    rounds += [(pair, [20], [line for line in slayers.PLAY if "\nplay " not in line]) for pair in in_pairs(at_work)]
    turns_ended = 0
    for step, (pair, faces, moves) in enumerate(rounds):
        line, values = lot.choice(moves), {"hero": lot.choice(("Ann", "Bob")), "x": lot.randint(0, 4), "y": 2}
        other.type(*pair)
        # The unseen act between the rats. After a hero, what happens as the next turn begins would wait for them.
        other.type(*(f'set "{unit.name}" initiative 32' for unit in other.gm.state.order if unit.id not in other.known))
        for twin, phone in zip((plain, other), phones, strict=True):
            finish_the_round(twin, step)
            phone.listen()
            twin.play(line, step, **values)
            if step % 2:
                fight_until_the_turn_of(twin, phone, step, "play turn" if moves is slayers.PLAY else "next")
            phone.wander(100 * seed + step, 4, squares, faces, partial(twin.play, "phones walk on", step))
            if done := _DONE.intersection(phone.buttons):
                phone.tap(*done)
                turns_ended += 1
            for request in list(twin.gm.host.requests):
                twin.gm.host.cancel(request)
            twin.play("note Nothing happens.", step)
        assert_same(phones, (pair, line))
    assert turns_ended


def finish_the_round(twin, step):
    twin.play("phones walk on", step)
    begun = twin.gm.state.fight
    while begun and twin.gm.state.active and twin.gm.state.fight.round == begun.round:
        twin.play("next", step)


def fight_until_the_turn_of(twin, phone, step, foes_turn):
    twin.play("set heroes life 15\nfight in view", step)
    for _ in range(4):
        active = twin.gm.state.active
        if active and active.name != phone.hero:
            twin.play(foes_turn if active.side == "foe" else "next", step)
    if not twin.gm.host.requests:
        phone.send(phone._tap_on("tabs", phone.part("tabs").button))


def in_pairs(secrets):
    return [secrets[first : first + 2] for first in range(0, len(secrets), 2)]


def in_a_fight(new_gm, *secrets):
    """Ann, an orc and Bob act in this order."""
    gm = new_gm("slayers", "rulebook")
    gm("title Twins", "add Borin", "rename Borin to Ann", "add Ylva", "rename Ylva to Bob", "place party 2 2")
    gm("add Orc at 3 3", "set Ann initiative 30", "set Orc initiative 20", "set Bob initiative 10")
    gm("add Tavish", "place Tavish 1 1", "set Tavish initiative 5", *secrets)
    phones = [Listener(gm, hero, "en") for hero in ("Ann", "Bob", "Tavish")]
    gm.host.run(Attempt(typed.parse("fight", "slayers", gm.state)))
    return gm, phones


@pytest.mark.parametrize(
    ("initiative", "ending"),
    [*((initiative, ["Done"]) for initiative in (40, 30, 25, 7, 1)), (7, ["More", "Wait"]), (1, ["More", "Wait"])],
)
def test_nobody_can_tell_that_someone_unseen_ties_or_acts_next(new_gm, initiative, ending):
    lurking = ("add Giant rat at 9 9 hidden", f'set "Giant rat 1" initiative {initiative}')
    twins = in_a_fight(new_gm), in_a_fight(new_gm, *lurking)
    for turn in ("Ann", "Orc", "Bob", "Tavish"):
        for gm, phones in twins:
            assert not gm.host.requests
            if gm.state.active.name == "Giant rat 1":
                gm("next")
            if turn == "Orc":
                gm("next")
            else:
                phones[("Ann", "Bob", "Tavish").index(turn)].tap(*ending)
        # After the GM's own turn, he may simply not have gone on yet.
        for gm, phones in twins:
            if turn == "Orc" and gm.state.active.name == "Giant rat 1":
                gm("next")
            for phone in phones:
                phone.listen()
        for pair in zip(twins[0][1], twins[1][1], strict=True):
            assert_same(pair, turn)


def test_a_player_cannot_act_before_someone_unseen(new_gm):
    gm, (_, bob, tavish) = in_a_fight(new_gm, "add Giant rat at 9 9 hidden", 'set "Giant rat 1" initiative 7')
    gm("next", "next")
    bob.tap("Done")
    assert tavish.tap("Done") == "The GM needs a moment. Try again shortly."
    assert gm.state.active.name == "Giant rat 1"


def test_the_offer_to_dodge_does_not_tell_the_attackers_value(new_gm):
    phones = []
    for value in (9, 17):
        gm, (ann, *_) = in_a_fight(new_gm, "force learn Ann Dodge", f"set Orc melee {value}")
        gm("next")
        gm.host.run(Attempt(typed.parse("attack Orc Ann", "slayers", gm.state)))
        assert "Use Dodge" in ann.buttons
        phones.append(ann)
    assert_same(phones, "the offer")


def test_unidentified_things_look_alike_in_the_pack_in_a_pile_and_in_a_request(new_gm):
    phones = []
    for plus, potion in ((1, "Healing potion"), (3, "Battle potion")):
        things = [f"Longsword +{plus}", f"Chain mail +{plus}", f"Ring of protection +{plus}"]
        gm, (ann, *_) = in_a_fight(new_gm, f"pile 2 2 add {'; '.join(things)}; {potion}", "pile 2 2 unidentified")
        gm("end fight", "pile 2 2 found")
        ann.tap("Pack")
        ann.send(ann._tap_on("main", ann.part("main").select_one(".lit")))
        assert ann.buttons.count("Take") == 4
        ann.tap("Take", "Take", "Take", "Take", "Pack", "Take in hand", "Put on", "Put on", "Hero", "Defense", "Play")
        assert ann.tap("Orc", "Longsword at") == ""
        assert "Roll: Melee" in ann.text
        phones.append(ann)
    assert_same(phones, "the things")


def test_a_request_tells_no_secret_modifier_and_no_unseen_attacker(new_gm):
    phones = []
    for secrets in (["rename Orc to Lurker"], ["modify Ann defense -3 Curse secret", "modify Ann body +2 Omen secret"]):
        gm = new_gm("slayers", "rulebook")
        gm(
            "add Borin",
            "rename Borin to Ann",
            "add foe Orc",
            "set Orc melee 19",
            "hide Orc",
            "set Ann max_life 30",
        )
        attacker = "Lurker" if len(secrets) == 1 else "Orc"
        gm(*secrets)
        phones.append(phone := Listener(gm, "Ann", "en"))
        gm.host.run(Attempt(typed.parse(f"attack {attacker} Ann", "slayers", gm.state)))
        assert "Roll: Defense" in phone.text
    assert_same(phones, "the request")


def test_wizard_twins_send_the_same(new_gm):
    gms = [new_gm("wizard", "siege") for _ in range(2)]
    for gm in gms:
        gm("title Twins", *wizard.SETTING, "phones walk on")
    phones = [Listener(gm, "Wizard", "en") for gm in gms]
    squares = [(x, y) for x in range(7) for y in range(2)]
    for step, secret in enumerate(wizard.SECRETS):
        for line in secret:
            newest = list(gms[1].state.units.values())[-1]
            with suppress(RefereeError):
                gms[1](line.format(new=f'"{newest.name}"'))
        for phone in phones:
            phone.listen()
            phone.wander(step, 12, squares)
        assert_same(phones, secret)
    assert gms[0].state.mana != 200


def test_twins_answer_with_the_same_headers_and_streams(new_gm):
    answers = []
    for secrets in ([], ["add 3 Goblin at 5 5 hidden", "trap 2 3 name Pit", "whisper Bob Trust nobody"]):
        gm = new_gm("slayers", "rulebook")
        gm("title Twins", "add hero Ann", "add hero Bob", "place party 2 2", *secrets)
        gm.host = Host(gm.table, Settings(), hosting.without_a_window)
        url = gm("phones on at 127.0.0.1 0").report["url"]
        gm.host.phones.screens.gallery.prefix = "run"
        with closing(gm.host.phones) as phones:
            ann = Client(url, phones.serve_during).join("Ann")
            tap = json.dumps(ann.tap_on("Hero"))
            paths = ["/", "/phone.css", "/else", *(f"/picture/run-{number}" for number in range(1, 6))]
            asked = [*map(ann.ask, paths), ann.ask("/tap", tap), ann.ask("/tap", "{}")]
            ann.listen()
            ann.hang_up()
        answers.append(([(status, headers.items(), body) for status, headers, body in asked], ann.received))
    assert answers[0] == answers[1]
