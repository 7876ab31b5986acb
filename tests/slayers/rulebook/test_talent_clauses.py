"""Clauses of talents and abilities that show only with a second target, a second talent or the combat details."""

import pytest

from tests.slayers.rulebook.stage import Stage

_DETAILS = "rule combat_details on; "
_MONK = "sheet Ann class healer level 16; sheet Ann hero_class monk; sheet Ann level 16 talent_points 9; "
_BIG = "sheet Ann size huge; "

CLAUSES = {
    "quick reflexes pick up a weapon": """has Ann Quick reflexes 1; give Ann dagger; drop Ann dagger; fight
        use Ann Quick reflexes; pick up Ann dagger; attack Ann Orc dice 19""",
    "quick reflexes pick up nothing else": """has Ann Quick reflexes 1; give Ann torch; drop Ann torch; fight
        use Ann Quick reflexes; pick up Ann torch; refused attack Ann Orc dice 19""",
    "a monk's sweeping blow stays behind unarmed master": f"""{_MONK}refused learn Ann Sweeping blow
        learn Ann Unarmed master; learn Ann Sweeping blow; refused learn Ann Sweeping blow""",
    "a familiar helps a scout's shot alone": """sheet Ann class scout; has Ann Familiar 1 hawk; use Ann Familiar
        ? Ann shoot Orc 12/10; ? Ann melee Orc 10/10""",
    "sonar needs no eyes": "has Ann Sonar; condition Ann blinded; ? Ann melee Orc 10/10",
    "two hands hold two": f"""{_BIG}has Ann Constrict; place Hag 4 5; attack Ann Orc dice 1 19; attack Ann Hag dice 1 19
        ? Hag has held yes; attack Ann Bob dice 1 19; ? Bob has held no""",
    "the swallowed are not hurled": f"""{_BIG}has Ann Hurl; has Ann Swallow; place Hag 0 0; attack Ann Orc dice 1 19
        ? Orc has swallowed yes; ? Orc at 6,5; ? Orc has prone no""",
    "the last point of spirit": """has Ann Drain (spirit); has Ann Fire ray; cast Ann on Orc dice 5 19; ? told mad 0
        cast Ann on Orc dice 5 19; ? Orc spirit 0; ? told mad 1""",
}


@pytest.mark.parametrize("clause", CLAUSES)
def test_a_clause_holds(clause):
    Stage().run(CLAUSES[clause])
