"""Each spell that is applied fully, some others, and what the book makes of it for the stage's figures.

Against Orc and Hag, (body+aura)/2 is 5, (spirit+aura)/2 is 3, (spirit+mind)/2 is 2, (agility+aura)/2 is 6,
(agility+strength)/2 is 5 and (body+mind)/2 is 4. Ann's mind is 4.
"""

_FAR = "place Orc 5 11; place Hag 6 11; place Bob 4 5; "


def _bolt(value, cooldown, more=""):
    return f"cast Ann on Orc dice 9 4; ? rolled {value}; ? Orc life 95; ? Ann cools {cooldown}; {more}"


def _ray(value, weak, barred):
    """The defense of 10 is 8 for a being of the other side."""
    return f"""? Ann spell Orc {value}/10; is Orc {weak}; ? Ann spell Orc {value}/8; has Ann Servant of {barred} 1
        refused cast Ann on Orc dice 19"""


def _within(times, immune, days=""):
    return f"""give Orc chain mail; ? Ann spell Orc 10/10; is Hag {immune}; refused cast Ann on Hag dice 7
        cast Ann on Orc dice 7 4 {days}; ? Orc life {100 - (7 * times - 4)}"""


def _lasting(target, value, face, during, rounds, after):
    return f"""cast Ann on {target} dice {face}; ? rolled {value}; ? {during}; pass {rounds - 1} rounds; ? {during}
        pass 1 round; ? {after}"""


SPELLS = {
    "Blessing": """cast Ann dice 9; ? rolled 12; ? Bob tests climb 10; ? Ann melee Orc 11/10; ? Orc melee Ann 8/12
        pass 4 hours; ? Bob tests climb 9""",
    "Blind": _lasting("Orc", 9, 5, "Orc melee Ann 0/11", 5, "Orc melee Ann 8/11"),
    "Boil blood": _within(2, "bloodless"),
    "Burst body": _within(4, "incorporeal", days=3),
    "Chain lightning": """give Hag chain mail; cast Ann on Orc dice 9 4; ? rolled 18; ? Orc life 95; ? Hag life 91
        ? Bob life 20; ? Ann cools 5""",
    "Cloud of death": _FAR
    + """has Ann Servant of darkness 2; cast Ann at 5 11 dice 3; ? rolled 8; pass 2 rounds
        ? Orc life 94; ? Ann life 21; ? Orc melee Hag 4/10""",
    "Cloud of remorse": _FAR
    + """cast Ann at 5 11 dice 3; ? rolled 10; ? Orc tests climb 9; ? Ann tests climb 8
        pass 3 rounds; ? Orc tests climb 10""",
    "Concealing fog": _FAR
    + """cast Ann at 5 11 dice 3; ? rolled 10; ? Ann shoot Orc 3/10; ? Orc shoot Ann 2/11
        pass 8 rounds; ? Ann shoot Orc 11/10""",
    "Calm animals": """is Orc animal; set Orc life 20; cast Ann dice 8; refused attack Orc Ann dice 19
        attack Hag Orc dice 19""",
    "Cure poison": "condition Bob poisoned; cast Ann on Bob dice 5; ? rolled 12; ? Bob has poisoned no",
    "Curse": "cast Ann on Orc dice 2; ? rolled 9; ? Orc tests climb 8; pass 2 days; ? Orc tests climb 10",
    "Enlarge": """cast Ann on Bob dice 6; ? rolled 8; ? Bob body 14; ? Bob melee 20; ? Bob walk 8; pass 3 rounds
        ? Bob body 7""",
    "Fire breath": "cast Ann at 8 5 dice 9; ? rolled 18; ? Orc life 91; ? Hag life 91; ? Bob life 20; ? Ann cools 10",
    "Fire lance": _bolt(17, 0, "place Orc 29 5; place Hag 0 0; cast Ann on Orc dice 19"),
    "Fire ray": _bolt(16, 0, "place Orc 26 5; place Hag 0 0; refused cast Ann on Orc dice 19"),
    "Fireball": _FAR + "cast Ann at 5 11 dice 9; ? rolled 18; ? Orc life 91; ? Hag life 91; ? Ann life 21",
    "Flame blade": """cast Ann on Bob dice 5; ? rolled 15; has Orc Incorporeal; attack Bob Orc dice 11 19; ? Orc life 89
        attack Bob Orc dice 1 6 19; ? Orc life 72""",
    "Flicker": _lasting("Ann", 10, 2, "Orc melee Ann 8/16", 4, "Orc melee Ann 8/11"),
    "Fling": """place Hag 0 0; cast Ann on Orc dice 9 4; ? rolled 10; ? Orc at 9,5; ? Orc life 95
        ? Orc has prone yes""",
    "Fly": _lasting("Bob", 12, 2, "Bob walk 8", 10, "Bob walk 4"),
    "Frost shock": """cast Ann on Orc dice 9; ? rolled 18; ? Orc life 91; ? Orc has paralysed yes; pass 4 rounds
        ? Orc has paralysed no""",
    "Frost weapon": """cast Ann on Bob dice 5; attack Bob Orc dice 11 19; ? Orc life 89; ? Orc has paralysed no
        attack Bob Orc dice 1 19; ? Orc has paralysed yes; pass 1 round; ? Orc has paralysed no""",
    "Give and take": "damage Bob 10; cast Ann on Bob dice 5; attack Bob Orc dice 10 2; ? Bob life 14",
    "Glowing faith": _lasting("Bob", 10, 3, "Bob melee Orc 12/8", 3, "Bob melee Orc 10/10"),
    "Guard": "cast Ann on Bob dice 7; ? rolled 12; ? Bob defense 17; pass 1 round; ? Bob defense 10",
    "Heal all": "damage Bob 19; condition Bob petrified; cast Ann on Bob dice 2; ? Bob life 20; ? Bob has petrified no",
    "Healing aura": """damage Bob 10; damage Orc 10; cast Ann dice 2; pass 9 rounds; ? Bob life 14; ? Orc life 90""",
    "Healing field": "damage Ann Bob Orc 10; cast Ann dice 7; ? rolled 17; ? Ann life 18; ? Bob life 17; ? Orc life 90",
    "Healing hand": "damage Bob 15; cast Ann on Bob dice 13; ? rolled 13; ? Bob life 18; ? Ann cools 0",
    "Healing light": "place Bob 5 12; damage Bob 15; cast Ann on Bob dice 6; ? rolled 17; ? Bob life 11; ? Ann cools 2",
    "Healing rays": "damage Ann Bob 10; cast Ann on Ann Bob dice 6; ? rolled 15; ? Ann life 17; ? Bob life 16",
    "Hold": _lasting("Orc", 10, 5, "Orc has paralysed yes", 4, "Orc has paralysed no"),
    "Inferno": _FAR + "cast Ann at 5 11 dice 9; ? rolled 20; pass 9 rounds; ? Orc life 64; ? Ann life 21",
    "Light": "map light dark; ? Bob melee Orc 2/10; cast Ann on Ann dice 2; ? rolled 17; ? Bob melee Orc 10/10",
    "Light arrow": _ray(17, "dark_being", "darkness"),
    "Light lance": _ray(20, "dark_being", "darkness"),
    "Light pillar": "has Ann Retribution 2; " + _ray(25, "dark_being", "darkness"),
    "Lightning": _bolt(18, 1, "give Orc chain mail; ? Ann spell Orc 18/-"),
    "Magic armour": "cast Ann dice 7; ? rolled 12; damage Ann 9; ? Ann life 19",
    "Magic weapon": """has Orc Incorporeal; cast Ann on Bob dice 2; attack Bob Orc dice 11 19; ? Orc life 89
        pass 4 minutes; ? Bob melee 10""",
    "Poison ward": "cast Ann on Bob dice 5; ? Bob tests resist_poison 16; pass 4 hours; ? Bob tests resist_poison 10",
    "Shadow blade": """give Bob dagger; has Bob Servant of darkness 1; cast Ann on Bob dice 5; ? Bob melee 11
        attack Bob Orc dice 7 19; ? Orc defense 9; pass 5 rounds; ? Orc defense 10""",
    "Weapon of light": """give Bob dagger; has Bob Servant of light 1; cast Ann on Bob dice 5; ? Bob melee 11
        attack Bob Orc dice 7 19; ? Bob defense 11; pass 5 rounds; ? Bob defense 10""",
    "Missile ward": """place Orc 5 15; cast Ann dice 5; attack Orc Bob shoot dice 7; ? Bob life 20; pass 5 rounds
        attack Orc Bob shoot dice 7 19; ? Bob life 13""",
    "Net": _FAR
    + """cast Ann at 5 11 dice 6; ? rolled 10; ? Orc melee 4; ? Hag walk 2.5; ? Orc initiative 4
        pass 3 rounds; ? Orc melee 8""",
    "Prayer blast": "cast Ann dice 7; ? rolled 7; ? Orc has prone yes; ? Hag has prone yes; ? Bob has prone no",
    "Resurrection": "damage Bob 40; ? Bob is dead; cast Ann on Bob dice 5; ? Bob life 1; ? Bob body 6",
    "Shadow": _lasting("Orc", 9, 6, "Orc melee Ann 0/11", 3, "Orc melee Ann 8/11"),
    "Shadow arrow": _ray(17, "light_being", "light"),
    "Shadow lance": _ray(20, "light_being", "light"),
    "Shadow pillar": "has Ann Retribution 1; " + _ray(24, "light_being", "light"),
    "Shield": _lasting("Bob", 12, 7, "Bob defense 17", 7, "Bob defense 10"),
    "Shrink": "force cast Ann on Orc dice 1; ? rolled 8; ? Orc body 3; ? Orc defense 5; ? Orc walk 0.5",
    "Silence": "has Orc Shield; " + _lasting("Orc", 12, 5, "Orc spell Orc 3/-", 2, "Orc spell Orc 6/-"),
    "Sleep": """set Hag body 10; cast Ann on Orc Hag dice 8; ? Orc has asleep yes; ? Hag has asleep no; damage Orc 1
        ? Orc has asleep no""",
    "Slow": _lasting("Orc Hag", 7, 5, "Hag walk 2.5", 4, "Hag walk 5"),
    "Sneeze": """cast Ann on Orc dice 10; ? rolled 10; ? Orc walk 2.5; refused attack Orc Ann dice 19; pass 1 round
        ? Orc walk 5""",
    "Spell in reserve": """has Ann Shield; cast Ann dice 5; fight; use Ann Shield; ? Ann casts shield
        cast Ann on Bob dice 5""",
    "Sprint": _lasting("Bob", 10, 3, "Bob walk 8", 3, "Bob walk 4"),
    "Trip": "give Orc axe; cast Ann on Orc dice 9 11; ? rolled 9; ? Orc has prone yes; ? Orc holds 0",
    "Vaporise": _within(3, "waterless"),
}
