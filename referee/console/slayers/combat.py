"""The typed commands for attacks, spells and conditions."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from referee.base.errors import Malformed
from referee.console import arguments
from referee.console.patterns import Cursor, Pattern
from referee.console.patterns import Slot as Reader
from referee.engine import by_hand
from referee.engine.rolls import Trial
from referee.slayers.characters import named_tests, roster, spellings
from referee.slayers.characters.character import AttackKind, Character
from referee.slayers.combat import attacks
from referee.slayers.combat.targeting import Strike
from referee.slayers.state import SlayersPlay


def _test(cursor: Cursor, at: int) -> Iterator[tuple[Callable[[Character], Trial], int]]:
    known = (*named_tests.NAMED, *Character.STATS)
    cursor.expect(at, "test", known)
    for phrase, end in arguments.phrases(cursor, at):
        # A number after a space is the command's own modifier.
        if not re.search(r"\s[+−–-]?\s*[0-9]+$", phrase) and (what := spellings.read_test(phrase)):
            yield partial(named_tests.trial, what=what), end


def _striking(rule: Callable[[SlayersPlay, Strike], None]) -> Callable[..., None]:
    def typed(
        play: SlayersPlay,
        a: int,
        b: int,
        kind: AttackKind | None,
        undefendable: bool,
        by: int | None,
        edits: dict[str, Any] | None,
    ) -> None:
        for name, value in (edits or {}).items():
            if not isinstance(value, int):
                raise Malformed("invalid.whole", name=name, value=str(value))
        counts = {**({"situation": by} if by else {}), **(edits or {})}
        rule(play, Strike(a, b, kind or play.state.units[a].attack, undefendable, counts))

    return typed


def _modify_until(
    play: SlayersPlay, unit: int, stat: str, amount: float, name: str | None, until: str, of: int, secret: bool
) -> None:
    values = {"name": name or "Modifier", "stat": stat, "amount": amount, "secret": secret or play.secret}
    by_hand.put_modifier(play, unit, None, {**values, "until": until, "until_turn_of": of})


SLOTS: dict[str, Reader] = {
    "TEST": _test,
    "KIND": arguments.one_of("attack", ("melee", "shoot", "shoot_chant")),
}

PATTERNS: list[Pattern] = [
    Pattern(
        "condition NAME LABEL [off]", lambda play, unit, name, off: roster.set_condition(play, unit, name, not off)
    ),
    Pattern("modify NAME STAT NUMBER [LABEL] until start|end of NAME [secret]", _modify_until),
    Pattern("attack NAME NAME [KIND] [undefendable] [MODIFIER] [with FIELD_VALUE…]", _striking(attacks.attack)),
    Pattern("odds attack NAME NAME [KIND] [undefendable] [MODIFIER] [with FIELD_VALUE…]", _striking(attacks.tell_odds)),
    Pattern(
        "cast NAME [on NAME] [MODIFIER]",
        lambda play, a, b, by: _striking(attacks.attack)(play, a, b or a, "spell", False, by, None),
    ),
    Pattern(
        "odds cast NAME [on NAME] [MODIFIER]",
        lambda play, a, b, by: _striking(attacks.tell_odds)(play, a, b or a, "spell", False, by, None),
    ),
    Pattern("correct damage N", attacks.correct_damage),
    Pattern("aim NAME", attacks.aim),
    Pattern("spend NAME N LABEL [STAT NUMBER]", attacks.spend_slayer_points),
]
