"""The entries that control, make, move, reveal, wear down or wall off, each with its limits.

The figures against Orc and Hag are those of `spell_cases`. Ann's chant is 12, her mind 4 and her level 6.
"""

_UNDEAD = "is Orc undead; is Hag undead; "
_LOCKED = "door 5 4 locked 4; "


def _controls(cast, lasts, before=""):
    return f"""{before}cast Ann on Orc dice 3; ? rolled {cast}; ? Orc camp party; ? Hag camp foe; pass {lasts}
        ? Orc camp foe"""


def _terror(value, lasts):
    return f"""cast Ann dice 3; ? rolled {value}; ? Bob has fleeing no; refused attack Orc Ann dice 19
        refused walk Hag 6 4; walk Hag 12 5; damage Orc 1; ? Orc has fleeing no; pass {lasts}; ? Hag has fleeing no"""


def _raising(creature):
    first = f'"{creature} 1"'
    return f"""damage Orc Hag 200; cast Ann dice 3; ? units 6; ? {creature}_1 camp foe
        refused attack {first} Ann dice 19; pass 3 rounds; damage Bob 200
        ? {creature}_1 has cannot_act no; has Ann Servant of light 1
        pass 1 day; refused cast Ann dice 3"""


def _blade(name, value, leash):
    key, called = f"{name.replace(' ', '_')}_1", f'"{name} 1"'
    return f"""cast Ann dice 3; ? {key} melee {value}; ? {key} walk 8; refused walk {called} 5 {6 + leash}
        damage {called} 5; has Bob Healing hand; force cast Bob on {called} dice 3; ? {key} life {value - 5}
        place Ann 20 15; ? {key} near Ann yes"""


TALENTS = {
    "Undead hordes 1": "has Ann Raise zombies; force cast Ann dice 3; ? units 13",
    "Hunter 2": """? Ann tests body+skill,wilderness 17; ? Ann tests body+skill 13; use Ann Hunter
        ? Ann owns simple_meal 2; refused use Ann Hunter""",
    "Arcane explosion 1": """use Ann Arcane explosion dice 7 14; ? Orc life 93; ? Bob life 20; ? Hag life 100
        refused use Ann Arcane explosion dice 7 14; pass 1 day dice 1; use Ann Arcane explosion dice 7 15
        ? Bob life 13""",
    "Blast control 1": """has Ann Fireball; use Ann Blast control; cast Ann at 6 5 dice 5; ? Ann life 21; ? Bob life 15
        ? Orc life 95; refused use Ann Blast control""",
    "Shatter armour 2": """give Orc plate armour; give Orc metal helmet; attack Ann Orc dice 7 19 1; ? Orc defense 12
        attack Ann Orc shoot dice 7 19; attack Ann Orc dice 3 9; ? Orc defense 12
        give Hag chain mail +1; place Hag 6 6; attack Ann Hag dice 7 19; ? Hag defense 13""",
    "Recovery 1": """? Ann body 8; has Bob Resurrection; damage Ann 40; cast Bob on Ann dice 2; ? Ann body 8
        damage Ann 40; force cast Bob on Ann dice 2; ? Ann body 7""",
}

SPELLS = {
    "Control undead": _UNDEAD
    + """sheet Ann level 1; cast Ann dice 2 3; ? rolled 9; ? Hag camp party; ? Orc camp foe
        force cast Ann on Orc dice 3; ? Orc camp foe; damage Ann 22; ? Hag camp party; damage Ann 20; ? Hag camp foe""",
    "Dominate animal": "refused cast Ann on Orc dice 3; " + _controls(7, "4 hours", "is Orc animal; set Orc life 10; "),
    "Obey": _controls(10, "2 rounds"),
    "Terror": _terror(10, "4 minutes"),
    "Lesser terror": _terror(10, "4 rounds"),
    "Turn undead": _UNDEAD
    + """cast Ann dice 2; ? rolled 7; refused walk Hag 6 4; refused attack Orc Bob dice 7
        place Hag 20 5; walk Hag 15 5; refused walk Hag 14 5; damage Orc 1; attack Orc Bob dice 7 19; ? Bob life 13""",
    "Confuse": """fight; cast Ann on Orc dice 9; ? rolled 9; next dice 16; ? Orc camp party; next; next; next
        next dice 11; ? Orc camp foe; refused attack Orc Ann dice 19; next; next; next
        next dice 5; attack Orc Ann dice 19; next; next; next; place Orc 15 10; next dice 6 1; ? told away 1""",
    "Dance": """fight; cast Ann on Orc dice 3; ? rolled 12; next; refused attack Orc Ann dice 19; refused walk Orc 6 3
        walk Orc 6 4; damage Orc 1; ? Orc walk 5""",
    "Strengthen shield": """refused cast Ann on Bob dice 3; has Bob Shield; cast Bob on Bob dice 3
        cast Ann on Bob dice 9; ? Bob defense 16; pass 3 rounds; ? Bob defense 10""",
    "Stretch shield": """has Bob Shield; cast Bob on Bob dice 3; pass 2 rounds; cast Ann on Bob dice 9; pass 3 rounds
        ? Bob defense 13; pass 1 round; ? Bob defense 10""",
    "Dispel magic": """has Hag Shield; sheet Hag level 3; cast Hag on Orc dice 5
        cast Ann on Orc with against_a_spell on dice 3; ? rolled 9; ? Orc defense 10; ? Orc life 100""",
    "Healing berries": """cast Ann dice 12; ? Ann owns healing_berry 12; damage Ann 15; use Ann healing berry 10
        ? Ann life 16; hand Ann healing berry to Bob; heal Ann 9; pass 1 day; cast Ann dice 5
        ? Bob owns healing_berry 0; ? Ann owns healing_berry 5; pass 4 days; ? Ann owns healing_berry 0""",
    "Bless water": "cast Ann dice 8; ? Ann owns holy_water 4; pass 4 hours; ? Ann owns holy_water 0",
    "Conjure food": "cast Ann dice 2; ? Ann owns simple_meal 6",
    "Mana bread": "cast Ann dice 2; ? Ann owns mana_loaf 3",
    "Banish": """refused cast Ann on Orc dice 3; is Orc demon; cast Ann on Orc dice 19; ? Ann spell Orc 5/-
        cast Ann on Orc dice 5; ? Orc is dead; ? Hag life 100""",
    "Scent": """cast Ann on Bob dice 3; ? Bob tests flirt 6; ? Bob tests climb 9; pass 3 minutes; ? Bob tests flirt 4
        force cast Ann on Bob with stench on dice 3; ? Bob tests flirt 2""",
    "Raise skeletons": _raising("Skeleton"),
    "Raise zombies": _raising("Zombie"),
    "Raise shadows": _raising("Shadow"),
    "Arcane sword": _blade("Arcane sword", 16, 4),
    "Holy hammer": _blade("Holy hammer", 14, 8),
    "Blink": """cast Ann on Bob at 5 16 dice 8; ? Bob at 5,10; ? Ann at 5,5; pass 10 rounds
        refused cast Ann on Bob at 5 16 dice 8; draw wall 5 3; refused cast Ann at 5 1 dice 8
        cast Ann at 3 5 dice 12; ? Ann at 3,5""",
    "Leap": "refused cast Ann on Bob at 9 9 dice 6; cast Ann at 15 5 dice 6; ? Ann at 8,5",
    "See hidden": """trap 5 12; trap 5 15; door 2 5 secret; cast Ann dice 3; ? noticed 1; ? door 2 5 closed
        pass 3 rounds; walk Ann 4 9; ? noticed 1; force cast Ann dice 3; ? noticed 2""",
    "Detect magic": """give Bob ring of protection +1; give Bob 1 healing potion; place Hag 20 5; has Hag Shield
        cast Ann dice 3; ? told glow: 1; ? told protection 2; ? told Hag 1; ? told potion 1""",
    "Identify magic": """give Bob ring of protection +1; unidentify Bob ring of protection +1; cast Ann on Bob dice 3
        ? Bob owns ring_of_protection_1 1""",
    "Corrode": """give Orc plate armour; cast Ann on Orc with armour on dice 3; ? rolled 12; ? Orc defense 10""",
    "Feather fall": """cast Ann on Bob dice 3; fall Bob 6; ? Bob life 20; fall Bob 1 dice 19; ? Bob life 17
        cast Ann on Ann dice 2; fall Ann 5 dice 19; ? Ann life 6
        cast Ann on Bob dice 3; pass 1 minute; fall Bob 1 dice 19; ? Bob life 14""",
    "Open": _LOCKED
    + """cast Ann at 5 4 dice 9; ? rolled 8; ? door 5 4 locked; cast Ann at 5 4 dice 6; ? rolled 6; ? door 5 4 closed
        door 5 1 locked; pass 10 rounds; refused cast Ann at 5 1 dice 3""",
    "Magic lock": """door 5 4 open; cast Ann at 5 4 dice 7; ? door 5 4 locked; place Bob 4 4; refused unlock Bob at 5 4
        has Bob Open; cast Bob at 5 4 dice 19; ? rolled -3; unlock Ann at 5 4; ? door 5 4 closed""",
    "Wall of fire": """place Bob 6 6; cast Ann at 7 5 dice 3 4 5 19; ? rolled 10; ? Hag life 91; ? Orc life 100
        walk Bob 8 6 dice 2 3 19; ? Bob life 15; walk Bob 7 6 dice 1 1 19; ? Bob life 13
        pass 4 rounds; walk Ann 7 4; ? Ann life 21""",
    "Dome": """place Orc 12 5; place Hag 0 15; cast Ann dice 3 2; refused attack Orc Ann shoot dice 7
        refused walk Orc 7 5
        refused walk Bob 5 12; refused attack Bob Orc shoot dice 19; has Orc Fireball; cast Orc at 10 5 dice 3
        ? Ann life 21; attack Ann Bob dice 19; walk Orc 7 5""",
    "Water walk": """draw water 0 7 to 29 19; cast Ann on Bob dice 3; pass 3 hours; walk Bob 5 7; pass 2 rounds
        ? Bob has swimming yes; walk Bob 5 9; pass 1 round; ? Bob has swimming no""",
    "Refresh spell": """has Ann Shield; sheet Ann class healer; refused cast Ann dice 3; use Ann Shield
        cast Ann on Bob dice 3; pass 4 rounds; use Ann Refresh spell; cast Ann dice 8; ? rolled 8; use Ann Shield
        cast Ann on Bob dice 3""",
    "Sentinel": """place Orc 20 5; cast Ann at 5 5 dice 3; condition Ann asleep; walk Hag 20 9; walk Hag 7 5
        ? Ann has asleep yes; walk Orc 13 5; ? Ann has asleep no; ? told alarm 1""",
}

ABILITIES = {
    "Charm": "use Ann Charm on Orc dice 3; ? rolled 10; ? Orc camp party; pass 2 rounds; ? Orc camp foe",
    "Dive": """has Ann Flight; place Ann 15 6; place Bob 0 0; fight; use Ann Flight; run Ann 6 6; attack Ann Orc dice 19
        ? rolled 18; walk Ann 2 6; end fight; fight; walk Ann 5 6; attack Ann Orc dice 19; ? rolled 10""",
    "Hovering": "draw rough 0 0 to 10 4; fight; walk Ann 5 1; ? Ann walk 4",
    "Rust": """give Orc chain mail; give Orc wooden shield; attack Ann Orc dice 2 9; ? Orc defense 12
        give Orc longsword; attack Orc Ann dice 2 9; ? Orc melee 9
        give Orc club; attack Orc Ann dice 2 9; ? Orc melee 9
        give Orc longsword +1; attack Orc Ann dice 2 9; ? Orc melee 11""",
}
