import re
from pathlib import Path
from random import Random

import pytest

from referee.base import limits
from referee.base.errors import Impossible
from referee.console import examples, typed
from referee.engine.game import GAMES
from tests.console.lines import SLOW, line_for, survive
from tests.console.shell import real_referee
from tests.gm import Gm

PAST_A_LIMIT = {
    "roll 9999999d9999999": "at most 1000 dice",
    "roll 600d6+401d6": "at most 1000 dice",
    "roll d1000001": "1 to 1000000 sides",
    "roll 1d1!": "never stop",
    "roll " + "(" * 5000 + "1" + ")" * 5000: "at most 1000 characters",
    "roll " + "(" * 31 + "1" + ")" * 31: "at most 30 deep",
    "roll " + "999999*" * 99 + "9": "too large",
    "odds 1000d1000000": "too many outcomes",
    "odds 1000d1000kh500": "too many outcomes",
    "test 1001": "between −1000 and 1000",
    "test " + "9" * 5000: "is too large",
    "set Ada melee 100001": "between −100000 and 100000",
    "add 1999 Goblin": "at most 2000 units",
    "add 999999999999 Goblin": "at most 2000 units",
    "map new Big 1000000 1000000": "200",
    "add hero " + "x" * 121: "the limit is 120",
    "note " + "x" * 10_001: "the limit is 10000",
    "x " * 2_000_000: "at most 20000 characters",
}


def test_past_a_limit_comes_a_refusal_under_a_memory_cap(campaign):
    resource = pytest.importorskip("resource")
    before = campaign.read_bytes()
    ran = real_referee(
        *("play", campaign, "--json", "--keep-going"),
        typed="\n".join(PAST_A_LIMIT),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31)),
    )
    assert (ran.status, ran.err, campaign.read_bytes()) == (1, "", before)
    for result, message in zip(ran.objects, PAST_A_LIMIT.values(), strict=True):
        assert message in result["error"]


def test_at_a_limit_all_is_well(slayers):
    depth = limits.BRACKET_DEPTH
    assert slayers("roll " + "-(" * depth + "d1" + ")" * depth).report["total"] == 1
    assert slayers("roll 1000d1").report["total"] == 1000
    assert slayers("roll 10" + "+1" * 499).report["total"] == 509
    assert slayers("test 1000 dice 1").report["result"] == 1000
    slayers("add hero " + "x" * 120, "note " + "x" * 10_000, "map new Big 200 200")
    slayers.reopen()
    assert len(slayers.log()) == 7


def test_two_thousand_units_and_no_more(wizard):
    wizard("party E 1999 at 0 0 0")
    assert len(wizard.state.units) == 2000
    assert wizard.refused("force summon orc", Impossible) == "A campaign can hold at most 2000 units."


def test_a_line_holds_only_so_many_sentences(wizard):
    assert wizard.refused("show. " * 101) == "A line can hold at most 100 commands."


@pytest.mark.parametrize("game", GAMES)
def test_every_number_of_every_command_may_be_huge(tmp_path, game):
    gm, random = Gm(examples.create(tmp_path / "game.referee", game, seed=1)), Random(1)
    for pattern in (pattern for pattern in typed.grammar(game)[0] if not pattern.usage.startswith(SLOW)):
        line = line_for(pattern, game, gm.state, random)
        for number in re.finditer(r"(?<= )[+-]?\d+\b", line):
            for huge in ("9" * 18, "-" + "9" * 18, "9" * 5000):
                survive(gm, f"force {line[: number.start()]}{huge}{line[number.end() :]}")
    gm.table.close()


def in_its_unit(size):
    """MiB, or KiB for what is less."""
    return size // 2**20 or size // 2**10


def test_the_manual_states_every_limit():
    manual = (Path(__file__).parents[2] / "docs" / "limits.md").read_text("utf-8")
    stated = {name: figure for figure, name in re.findall(r"\| ([\d,]*\d)[^|]* \| `(\w+)` \|", manual)}
    constants = {name: value for name, value in vars(limits).items() if name.isupper()}
    assert stated == {name: f"{in_its_unit(n) if name.endswith('BYTES') else n:,}" for name, n in constants.items()}
