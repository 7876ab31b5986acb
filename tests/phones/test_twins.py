"""Two campaigns that differ only in secrets send a phone the same bytes: pages, previews, refusals and pictures."""

import re
from contextlib import suppress
from random import Random

import pytest

from referee.base.errors import RefereeError
from referee.campaign.requests import Attempt
from referee.console import typed
from tests.phones.pocket import Pocket, serve
from tests.slayers import test_secret_twins as slayers
from tests.wizard import test_twin_campaigns as wizard


class Listener(Pocket):
    """It keeps all that it is sent."""

    def __init__(self, gm, hero, language):
        self.gm, self.heard, self._fetched = gm, [], set()
        # The one part of an address that is drawn by lot.
        serve(gm, real_dice="heroes").screens.gallery.prefix = "run"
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

    def wander(self, seed, taps, squares):
        """Touches whatever is there, by lot. Secret rolls must not shift the dice that it gets."""
        lot = Random(seed)
        for number in range(taps):
            table = self.gm.table
            table.position = table.position._replace(rolls=100_000 * seed + 100 * number)
            parts = ["front"] if self.screen["front"].html.strip() else ["main"] * 5 + ["tabs"]
            name = lot.choice(parts)
            offers = [each for each in self.part(name).select("[data-does], [data-opens]") if self._stays(each)]
            if self.part("front").select(".faces"):
                # Any other face would show what a secret modifier does, as it must.
                self.tap("20")
            elif name == "main" and self.part(name).select("#board") and lot.random() < 0.4:
                self.tap_square(*lot.choice(squares))
            elif offers:
                self.send(self._tap_on(name, lot.choice(offers)))

    def _stays(self, offer):
        """It keeps its hero and its turn: that an unseen foe takes a turn after it, the GM cannot hide."""
        return not re.search("Let go of|abgeben|^(Done|Fertig|Wait|Abwarten)$", offer.get_text().strip())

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
        Pocket(twin.gm, someone_else)
    secrets = [*slayers.SECRETS, *(slayers.IN_THE_FOG if fog != "off" else []), f"whisper {someone_else} Trust nobody"]
    # On a picture, a secret door is painted over, which is meant to change it.
    secrets = [secret for secret in secrets if not (picture and secret.startswith("door"))]
    # The heroes keep off the squares where they would walk into a secret, and so find it.
    squares = [(x, y) for x in range(5) for y in range(4)] + [(5, 2), (6, 0)]
    # In a suggested turn the foes act on the secrets, and the two games part.
    moves = [line for line in slayers.PLAY if "\nplay " not in line]
    for step, secret in enumerate(secrets):
        line, values = lot.choice(moves), {"hero": lot.choice(("Ann", "Bob")), "x": lot.randint(0, 4), "y": 2}
        # One who is added in the open and hidden afterwards would be seen to join a fight.
        for twin in (plain, other) if "hide " in secret else ():
            twin.play("end fight", step)
        other.type(secret)
        for twin, phone in zip((plain, other), phones, strict=True):
            twin.play("phones walk on", step)
            phone.listen()
            twin.play(line, step, **values)
            phone.wander(100 * seed + step, 4, squares)
            for request in list(twin.gm.host.requests):
                twin.gm.host.cancel(request)
            twin.play("note Nothing happens.", step)
        assert_same(phones, (secret, line))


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
