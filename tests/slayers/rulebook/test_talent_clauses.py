"""Clauses of talents and abilities that show only with a second target, a second talent or the combat details."""

import pytest

from tests.slayers.rulebook.stage import Stage

_DETAILS = "rule combat_details on; "
_MONK = "sheet Ann class healer level 16; sheet Ann hero_class monk; sheet Ann level 16 talent_points 9; "
_WIZARD = "has Ann Fire ray; has Ann Fire lance; has Ann Magic weapon; sheet Ann class wizard; "
_BIG = "sheet Ann size huge; "

CLAUSES = {
    "a round's uses come back outside a fight": """has Ann Blood cooldown 2; has Ann Shield; cast Ann on Bob dice 5
        use Ann Blood cooldown 2; refused use Ann Blood cooldown; pass 1 round; use Ann Blood cooldown 2
        ? Ann cools 95""",
    "a being of neither side says so, and takes one": """has Orc Light or dark; has Ann Light arrow
        cast Ann on Orc dice 5 19; ? told neither 1; give Orc Being of darkness; ? Ann spell Orc 17/8
        pass 2 rounds; cast Ann on Orc dice 5 19; ? told neither 1""",
    "a second weakness joins the first": """give Orc Vulnerable (fire); give Orc Vulnerable (light); has Ann Light arrow
        cast Ann on Orc dice 5 19; ? Orc life 90; take Orc Vulnerable (light); pass 2 rounds
        cast Ann on Orc dice 5 19; ? Orc life 85""",
    "quick reflexes pick up a weapon": """has Ann Quick reflexes 1; give Ann dagger; drop Ann dagger; fight
        use Ann Quick reflexes; pick up Ann dagger; attack Ann Orc dice 19""",
    "quick reflexes pick up nothing else": """has Ann Quick reflexes 1; give Ann torch; drop Ann torch; fight
        use Ann Quick reflexes; pick up Ann torch; refused attack Ann Orc dice 19""",
    "a monk's sweeping blow stays behind unarmed master": f"""{_MONK}refused learn Ann Sweeping blow
        learn Ann Unarmed master; learn Ann Sweeping blow; refused learn Ann Sweeping blow""",
    "a familiar helps a scout's shot alone": """sheet Ann class scout; has Ann Familiar 1 hawk; use Ann Familiar
        ? Ann shoot Orc 12/10; ? Ann melee Orc 10/10""",
    "a battle cry to one friend stirs the crier too": """has Ann Battle cry 1; use Ann Battle cry on Bob dice 6
        ? Ann melee Orc 11/10; ? Bob melee Orc 11/10""",
    "blast control spares who is named": """has Ann Blast control 1; has Ann Fireball; use Ann Blast control on Orc
        cast Ann at 6 5 dice 5; ? Orc life 100; ? Bob life 15; ? Ann life 16""",
    "blast control spares no more than its rank": "has Ann Blast control 1; refused use Ann Blast control on Orc Bob",
    "a bow does not parry": f"""{_DETAILS}has Ann Parry 2; give Ann dagger; give Ann short bow; sheet Ann attack melee
        give Orc dagger; fight; ? Orc melee Ann 8/13; attack Ann Hag shoot dice 19; ? Orc melee Ann 8/11""",
    "rethinking trades spells worth the level": f"""{_WIZARD}has Ann Rethink 1; unlearn Ann Fire lance
        unlearn Ann Magic weapon; refused unlearn Ann Fire ray; give Ann scroll of Sleep; give Ann scroll of Fireball
        refused learn Ann Fireball; learn Ann Sleep""",
    "each rank rethinks once": f"""{_WIZARD}has Ann Rethink 2; unlearn Ann Magic weapon; sheet Ann level 7
        unlearn Ann Fire ray; sheet Ann level 8; refused unlearn Ann Fire lance""",
    "no rethinking without the talent": f"{_WIZARD}refused unlearn Ann Fire ray",
    "a blocker may always try to hold his ground": f"""{_DETAILS}has Ann Blocker 2; give Orc dagger; place Bob 0 0
        attack Orc Ann push dice 3 5 11; ? Ann at 5,5; attack Orc Ann push dice 3 5 12; ? Ann at 4,5""",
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
