"""What an entry must not do, and its clauses beyond the main one. The figures are the book's, for the stage's cast."""

import pytest

from tests.slayers.rulebook.stage import Stage

_LEARNER = "sheet Ann class fighter level 20 talent_points 9; "
_TESTS = "? Ann tests body+skill"
_OUTSIDE = "place Orc 5 11; place Hag 6 11; place Bob 4 5; "


def _not_for_another_spell(talent):
    return f"has Ann Shield; cast Ann on Bob dice 5; use Ann {talent}; refused cast Ann on Bob dice 5"


def _daily(talent, spell, cast):
    again = f"use Ann {talent}; cast Ann {cast}"
    return f"has Ann {spell}; cast Ann {cast}; {again}; refused use Ann {talent}; pass 1 day; use Ann {talent}"


def _reaches(metres):
    far = f"place Hag 0 0; place Orc {5 + metres + 1} 5; refused cast Ann on Orc dice 19"
    return f"map resize 60 20; {far}; place Orc {5 + metres} 5; cast Ann on Orc dice 19"


def _by_touch(dice="19"):
    return f"place Bob 5 8; refused cast Ann on Bob dice {dice}; place Bob 5 6; cast Ann on Bob dice {dice}"


def _one_weapon(melee, shoot):
    armed = "give Bob dagger; give Bob short bow; use Bob dagger; cast Ann on Bob dice 5"
    return f"{armed}; ? Bob melee {melee}; ? Bob shoot {shoot}; give Bob club; ? Bob melee 11"


def _only_with(kind, other):
    return f"? Ann {other} Orc {11 if other == 'shoot' else 10}/10; ? Ann {kind} Orc {11 if kind == 'shoot' else 10}/-"


TALENTS = [
    ("Acrobat 2", f"{_TESTS},athletic 17; {_TESTS} 13; ? Ann tests sneak 9"),
    ("Appraise loot 2", "? Ann tests haggle 14"),
    ("Appraise loot 1", """give Ann cooldown ring; unidentify Ann cooldown ring; analyse Ann ring dice 15
        ? told cannot 1; ? Ann owns cooldown_ring 0"""),
    ("Armour bearer 3", "give Ann chain mail; ? Ann walk 4"),
    ("Armoured 1", "sheet Ann class healer; give Ann chain mail; ? Ann chant 10"),
    ("Armoured caster 3", "give Ann leather armour; ? Ann chant 12"),
    ("Assassinate 2", "give Ann dagger; condition Orc asleep; ? Ann melee Orc 10/10"),
    ("Basher 1", "give Ann dagger; attack Ann Orc dice 1 6; ? Orc life 96"),
    ("Battle cry 1", "fight; use Ann Battle cry dice 6; refused use Ann Battle cry dice 6; attack Ann Orc dice 19"),
    ("Battle cry 2", "use Ann Battle cry dice 6; use Ann Battle cry dice 6; ? Bob melee Orc 12/10"),
    ("Battle healer 1", _not_for_another_spell("Battle healer")),
    ("Battle healer 1", _daily("Battle healer", "Healing field", "dice 5")),
    ("Blocker 2", "give Ann wooden shield; fight; attack Ann Orc dice 19; next; ? Orc melee Ann 8/12"),
    ("Blocker 2", "give Ann wooden shield; fight; walk Ann 6 4; next; ? Orc melee Ann 8/12"),
    ("Blocker 2", "fight; next; ? Orc melee Ann 8/11"),
    ("Blocker 2", """attack Orc Ann dice 7 19; ? told Reminder 0; give Ann wooden shield; attack Orc Ann dice 7 19
        ? told Reminder 1"""),
    ("Blocker 1", "give Ann wooden shield; use Ann Blocker; attack Orc Ann dice 7 20 5; ? Ann life 19"),
    ("Blood cooldown 3", "has Ann Shield; cast Ann on Bob dice 5; refused use Ann Blood cooldown 4"),
    ("Blood might 1", "use Ann Blood might; test Ann climb dice 5; ? Ann tests climb 8"),
    ("Blood shield 2", "refused use Ann Blood shield 3 dice 3"),
    ("Blood shield 2", "use Ann Blood shield 2 dice 3; pass 1 round; use Ann Blood shield 2 dice 3; ? Ann defense 15"),
    ("Brutal blow 2", "use Ann Brutal blow 2; ? Ann shoot Orc 11/10; ? Ann melee Orc 26/10"),
    ("Caller of the dead 1", _not_for_another_spell("Caller of the dead")),
    ("Carer 2", "has Ann Fire ray; ? Ann spell Orc 16/10"),
    ("Challenger of elements 1", _not_for_another_spell("Challenger of elements")),
    ("Charming 2", f"{_TESTS},social 17; {_TESTS} 13; ? Ann tests haggle 18"),
    ("Cheat death 3", "damage Ann 40; pass 20 rounds; ? Ann is dead"),
    ("Cooldown 3", "has Ann Lightning; cast Ann on Orc dice 9 4; ? Ann cools 0"),
    ("Craft 1 smith", f"has Ann Craft 2 cook; use Ann Craft smith; {_TESTS} 16; ? Ann melee Orc 10/10"),
    ("Crushing blow 1", f"use Ann Crushing blow; {_only_with('melee', 'shoot')}"),
    ("Death's strength 2", "damage Ann 10; is Orc undead; damage Orc 100; ? Ann life 11"),
    ("Death's strength 2", "damage Ann 10; sheet Orc size tiny; damage Orc 100; ? Ann life 11"),
    ("Defy elements 1", "use Ann Defy elements; attack Orc Ann dice 7 19; ? Ann life 14"),
    ("Demon brood 2", "has Ann Summon demon; cast Ann with demon_brood off dice 3; ? units 5"),
    ("Devastator 2", "? Ann shoot Orc 11/10"),
    ("Dodge 1", "use Ann Dodge; attack Orc Ann shoot dice 7 19; ? Ann life 14"),
    ("Dodge 1", "sheet Orc size huge; use Ann Dodge; attack Orc Ann dice 7 19; ? Ann life 14"),
    ("Draining sprint 2", "refused use Ann Draining sprint 3 dice 6"),
    ("Education 2", f"{_TESTS},riddle 17; {_TESTS} 13"),
    ("Excuse me 2", "use Ann Excuse me on Orc; ? Orc tests notice,traps 8"),
    ("Excuse me 2", "use Ann Excuse me on Orc; test Orc climb dice 5; test Orc notice dice 5; ? told Leave 1"),
    ("Field of knowledge 1 stars", "use Ann Field of knowledge; ? Ann melee Orc 10/10"),
    ("Fighter 2", "? Ann shoot 11"),
    ("Frenzy 3", "use Ann Frenzy 2; use Ann Frenzy 3; ? Ann melee 16; ? Ann defense 8"),
    ("Hardy 2", "? Ann tests resist_disease 13; ? Ann defense 11"),
    ("Insatiable summoning 1", _not_for_another_spell("Insatiable summoning")),
    ("Instrument 2 flute", "has Ann Instrument 1 harp; use Ann Instrument harp; ? Ann tests spirit+aura 15"),
    ("Light fingers 1", "use Ann Light fingers; ? Ann tests sneak 9"),
    ("Lightning maker 2", "has Ann Fire ray; ? Ann spell Orc 16/10"),
    ("Lord of elements 1", "has Ann Shadow arrow; ? Ann spell Orc 17/10"),
    ("Lucky 1", "use Ann Lucky; attack Ann Orc dice 19; ? Orc life 100"),
    ("Magic resistant 2", "has Bob Shield; ? Bob spell Ann 4/-; ? Orc melee Ann 8/11"),
    ("Manipulator 2", "has Ann Shield; ? Ann spell Bob 12/-"),
    ("Marksman 2", "? Ann melee 10; ? Ann chant 12"),
    ("Nasty shot 1", "has Ann Fire ray; use Ann Nasty shot; ? Ann spell Orc 16/10"),
    ("Necromancy 2", "has Ann Shield; ? Ann spell Bob 12/-"),
    ("Necromancy 1", "has Ann Banish; is Orc demon; is Hag undead; ? Ann spell Orc 7/-; ? Ann spell Hag 9/-"),
    ("Painful switch 1", "fight; use Ann Painful switch dice 2 19; refused use Ann Painful switch dice 2 19"),
    ("Parry 2", "give Ann dagger; condition Ann asleep; ? Orc melee Ann 8/11"),
    ("Perception 2", "? Ann tests search 18; ? Ann tests knowledge 14"),
    ("Precise shot 1", f"use Ann Precise shot; {_only_with('shoot', 'melee')}"),
    ("Quick reflexes 2", "? Ann tests wake_up 18; ? Ann tests notice 14"),
    ("Rascal 2", f"{_TESTS},bluff 19; ? Ann tests flirt 12"),
    ("Retribution 2", "has Ann Servant of light 1; use Ann Retribution; use Ann Retribution; ? Ann melee 14"),
    ("Retribution 1", "has Ann Servant of light 1; use Ann Retribution; pass 1 round; ? Ann melee 10"),
    ("Ritual of scars 2", f"{_TESTS},social 11; {_TESTS} 13"),
    ("Servant of light 2", "is Orc dark_being; has Orc Shadow arrow; ? Orc spell Ann 6/13"),
    ("Servant of light 1", "award Ann 10; ? told betrayed 0; award Ann 9000; ? told betrayed 1"),
    ("Sharpshooter 2", "has Ann Fire ray; ? Ann spell Orc 16/10"),
    ("Smite demons 1", "is Orc undead; use Ann Smite demons; ? Ann melee Orc 10/10"),
    ("Smite undead 1", "is Orc undead; use Ann Smite undead; ? Ann shoot Orc 11/10"),
    ("Spell agony 2", "refused use Ann Spell agony 3"),
    ("Spell master 1 guard", _not_for_another_spell("Spell master")),
    ("Spell master 2 shield guard", "has Ann Shield; " + "cast Ann on Bob dice 5; use Ann Spell master; " * 2
        + "refused cast Ann on Bob dice 5"),
    ("Spell might 1", "has Ann Healing hand; use Ann Spell might; ? Ann spell Ann 13/-; ? Ann spell Bob 23/-"),
    ("Spell routine 1 shield", "has Ann Fire ray; has Ann Shield; fight; use Ann Shield; cast Ann on Bob dice 5"),
    ("Steadfast 5", "damage Ann 30; ? Ann is dead"),
    ("Stealth 2", f"{_TESTS},stealthy 17; ? Ann tests climb 8"),
    ("Summoner 2", "has Ann Raise skeletons; ? Ann spell Ann 12/-"),
    ("Sweeping blow 1", "place Hag 6 6; give Ann dagger; refused use Ann Sweeping blow on Orc Hag dice 19"),
    ("Sweeping blow 1", "place Hag 6 6; give Ann battle axe; refused use Ann Sweeping blow on Orc Hag Bob dice 19"),
    ("Swimmer 1", "test Ann climb dice 5; ? told afloat 0; test Ann swim dice 5; ? told afloat 1"),
    ("Take cover 2", "fight; next; ? Orc melee Ann 4/11"),
    ("Take cover 2", "fight; attack Ann Orc dice 19; refused use Ann Take cover; next; ? Orc melee Ann 8/11"),
    ("Thievery 2", f"{_TESTS},gambling 17; ? Ann tests notice,traps 18; ? Ann tests notice 14"),
    ("Unarmed master 2", "give Ann unarmed; give Ann wooden shield; ? Ann defense 12; ? Ann initiative 9"),
    ("Vein slitter 2", "give Ann club; attack Ann Orc dice 2 1; ? Orc life 100"),
    ("Volley 1", "fight; attack Ann Orc dice 19; use Ann Volley; refused attack Ann Orc dice 19"),
]  # fmt: skip

SPELLS = [
    ("Blessing", "place Bob 5 15; cast Ann dice 9; ? Bob tests climb 9; ? Orc tests climb 10"),
    ("Blind", "has Orc Sonar; refused cast Ann on Orc dice 5"),
    ("Boil blood", "give Orc armour Hide armour 2 material natural; give Orc chain mail; ? Ann spell Orc 10/12"),
    ("Chain lightning", "place Hag 9 5; cast Ann on Orc dice 9 4; ? Hag life 100"),
    ("Cloud of death", _OUTSIDE + "place Bob 6 12; cast Ann at 5 11 dice 3; pass 1 round; ? Bob life 19"),
    ("Cloud of remorse", _OUTSIDE + "place Bob 6 12; cast Ann at 5 11 dice 3; ? Bob tests climb 8"),
    ("Concealing fog", _OUTSIDE + "cast Ann at 5 11 dice 3; ? Orc tests notice 0; ? Orc tests climb 10"),
    ("Calm animals", "is Orc animal; is Orc magical; set Orc life 20; cast Ann dice 8; attack Orc Ann dice 19"),
    ("Cure poison", _by_touch()),
    ("Curse", "cast Ann on Orc dice 5; pass 1 day; cast Ann on Orc dice 5; ? Orc tests climb 6"),
    ("Enlarge", "cast Ann on Bob dice 6; ? Bob agility 6"),
    ("Fire breath", "place Hag 10 5; cast Ann at 8 5 dice 9; ? Hag life 100"),
    ("Fireball", _OUTSIDE + "place Hag 10 11; place Bob 5 12; cast Ann at 5 11 dice 9; ? Hag life 100; ? Bob life 11"),
    ("Flame blade", _one_weapon(11, 9)),
    ("Flame blade", "give Bob club; refused cast Ann on Bob dice 5"),
    ("Flicker", "cast Ann dice 2; has Orc Fire breath; cast Orc at 4 5 dice 3; ? Ann life 18"),
    ("Fling", _reaches(2)),
    ("Fly", _by_touch()),
    ("Frost shock", "cast Ann on Orc dice 9; damage Orc 1; ? Orc has paralysed no"),
    ("Frost weapon", _one_weapon(11, 9)),
    ("Give and take", "damage Bob 10; cast Ann on Bob dice 5; attack Bob Orc shoot dice 8 19; ? Bob life 10"),
    ("Glowing faith", _one_weapon(12, 9)),
    ("Guard", "cast Ann on Bob dice 7; ? Ann defense 11"),
    ("Heal all", "has Orc Drain; " + "attack Orc Bob dice 3 19; " * 2 + "cast Ann on Bob dice 2; ? Bob body 6"),
    ("Healing aura", "place Bob 5 12; damage Bob 10; cast Ann dice 2; pass 9 rounds; ? Bob life 10"),
    ("Healing hand", _by_touch()),
    ("Healing light", _reaches(8)),
    ("Healing rays", "refused cast Ann on Ann Bob Orc dice 6"),
    ("Hold", "cast Ann on Orc dice 5; damage Orc 1; ? Orc has paralysed no"),
    ("Hold", "has Orc Shield; modify Orc chant 2 Help; cast Ann on Orc dice 5; ? Orc spell Orc 2/-"),
    ("Inferno", _OUTSIDE + "place Bob 5 12; cast Ann at 5 11 dice 2; pass 9 rounds; ? Bob life 12"),
    ("Light", "map light dark; cast Ann on Ann dice 2; pass 2 minutes; ? Bob melee Orc 2/10"),
    ("Lightning", "give Orc leather armour; ? Ann spell Orc 18/11"),
    ("Magic armour", "cast Ann dice 7; damage Ann 5; heal Ann 5; damage Ann 3; ? Ann life 20"),
    ("Magic weapon", _one_weapon(11, 9)),
    ("Missile ward", "cast Ann dice 5; attack Orc Bob shoot dice 7 19; ? Bob life 13"),
    ("Net", _OUTSIDE + "sheet Orc size huge; cast Ann at 5 11 dice 6; ? Orc melee 8"),
    ("Poison ward", "cast Ann on Bob dice 5; ? Orc melee Bob 8/10"),
    ("Prayer blast", "place Hag 19 5; cast Ann dice 7; ? Hag has prone no"),
    ("Resurrection", "damage Bob 40; pass 3 days; cast Ann on Bob dice 5 2; ? Bob is dead"),
    ("Resurrection", "damage Bob 40; pass 3 days; cast Ann on Bob dice 5 3; ? Bob life 1"),
    ("Shadow", "is Orc eyeless; refused cast Ann on Orc dice 5"),
    ("Shadow blade", "give Bob dagger; cast Ann on Bob dice 5; ? Bob melee 10"),
    ("Shield", _by_touch()),
    ("Silence", "cast Ann on Orc dice 5; ? Orc melee 8"),
    ("Sleep", "cast Ann on Orc dice 8; pass 8 hours; ? Orc has asleep no"),
    ("Sleep", "cast Ann on Orc dice 8; attack Bob Ann dice 19 1; ? Orc has asleep no"),
    ("Slow", "refused cast Ann on Ann Bob Orc Hag dice 5"),
    ("Sneeze", "fight; cast Ann on Orc dice 10; next; refused run Orc 6 9; refused walk Orc 6 8; walk Orc 6 7"),
    ("Sneeze", "cast Ann on Orc dice 10; damage Orc 1; ? Orc walk 5"),
    ("Sprint", "cast Ann on Bob dice 3; ? Ann walk 4"),
    ("Trip", "give Orc axe; cast Ann on Orc dice 9 3; ? Orc has prone yes; ? Orc holds 1"),
    ("Weapon of light", "give Bob dagger; cast Ann on Bob dice 5; ? Bob melee 10"),
]  # fmt: skip

ABILITIES = [
    ("Breath", "give Orc ring of protection +2; use Ann Breath at 9 5 dice 9 2 3; ? Orc life 93"),
    ("Charge", """has Ann Multiattack 1; place Ann 0 5; fight; run Ann 5 5; attack Ann Orc dice 19; ? rolled 18
        attack Ann Orc dice 19; ? rolled 10"""),
    ("Charge", "place Ann 3 5; fight; walk Ann 5 5; attack Ann Orc dice 19; ? rolled 10"),
    ("Constrict", "attack Ann Orc dice 1 19; ? Orc has held no"),
    ("Drain", "attack Ann Orc dice 7 19; attack Ann Orc dice 7 19; heal Orc 20; pass 1 day; ? Orc body 5"),
    ("Fear 2", "has Orc Mindless; fight; use Ann Fear dice 19; ? Orc tests climb 10"),
    ("Hurl", "attack Ann Orc dice 1 19; ? Orc at 6,5"),
    ("Incorporeal", "expose Ann to acid 1 dice 5 19; ? Ann life 16"),
    ("Limbs", "has Ann Multiattack 1; attack Orc Ann shoot dice 1 11; fight; " + "attack Ann Orc dice 19; " * 2),
    ("Multiattack 1", """attack Ann Orc dice 19; ? told dragon 0; has Ann Breath; attack Ann Orc dice 19
        ? told dragon 1"""),
    ("Multiattack 5", """has Ann Gaze; attack Ann Orc dice 19; ? told snakes 0; attack Ann Orc shoot dice 19
        ? told snakes 1"""),
    ("Natural weapons", "attack Ann Orc dice 20; ? Ann life 21"),
    ("Night vision", "map light dark; ? Ann melee Orc 2/10"),
    ("Petrify", "has Ann Gaze; use Ann Gaze on Orc dice 7 3; ? Orc has petrified no"),
    ("Petrify", "has Ann Gaze; condition Orc petrified; refused use Ann Gaze on Orc dice 7 11"),
    ("Poison", "attack Ann Orc dice 3 9; ? Orc has poisoned no; attack Ann Orc dice 7 19 3; ? Orc has poisoned no"),
    ("Stomp", "sheet Ann size huge; sheet Orc size tiny; use Ann Stomp on Orc dice 8; ? rolled 10"),
    ("Swallow", "sheet Ann size large; attack Ann Orc dice 1 19; ? Orc has swallowed no"),
]  # fmt: skip

_OTHERS = {
    "weapon expert": _LEARNER + """learn Ann Weapon expert for dagger; refused learn Ann Weapon expert for dagger
        refused learn Ann Weapon expert for longbow; learn Ann Weapon expert for axe""",
    "perfection": _LEARNER + """sheet Ann hero_class "weapon master"; learn Ann Weapon expert for dagger
        refused learn Ann Perfection for axe; learn Ann Perfection for dagger""",
    "throwing knife": "give Ann throwing knife; ? Ann melee Orc 10/10; ? Ann shoot Orc 11/10",
    "magical shield": """rule combat_details on; give Ann wooden shield +1; attack Orc Ann dice 2 20; ? Ann defense 13
        give Bob wooden shield; attack Orc Bob dice 2 20; ? Bob defense 10""",
    "modifier for hours": """modify Ann defense 2 Ward for 2 hours; pass 1 hour; ? Ann defense 13; pass 1 hour
        ? Ann defense 11""",
    "modifier until rest": """modify Ann defense 2 Ward until rest; pass 9 hours; ? Ann defense 13; rest 8 hours
        ? Ann defense 11""",
    "arrows": """give Ann short bow; give Ann 1 arrows; attack Ann Orc shoot dice 19; rule count_arrows on
        attack Ann Orc shoot dice 19; refused attack Ann Orc shoot dice 19""",
}  # fmt: skip


@pytest.mark.parametrize(("entry", "script"), [*TALENTS, *SPELLS, *ABILITIES], ids=lambda words: words[:24])
def test_an_entry_keeps_to_its_limits(entry, script):
    Stage().run(f"has Ann {entry}; {script}")


@pytest.mark.parametrize("rule", _OTHERS)
def test_a_rule_keeps_to_its_limits(rule):
    Stage().run(_OTHERS[rule])


@pytest.mark.parametrize(("creature", "printed"), [("Hobgoblin", 6), ("Orc raider", 7)])
def test_a_stat_blocks_initiative_holds_in_play(creature, printed):
    stage = Stage()
    stage.run(f"rules rulebook; add {creature}")
    assert max(stage.state.units.items())[1].value("initiative") == printed


def test_lost_levels_leave_no_points():
    stage = Stage()
    stage.run("add ready-made fighter")
    before = max(stage.state.units.items())[1]
    stage.run(f"award {before.name} 300; raise {before.name} strength; sheet {before.name} experience 0")
    after = stage.unit(before.name)
    assert (after.learning_points, after.talent_points) == (before.learning_points, before.talent_points)


def test_an_old_copy_of_an_entry_stays_until_it_is_renewed():
    stage = Stage()
    stage.run("has Ann Wounding 2")
    ann = stage.unit("Ann")
    (owned,) = ann.talents
    old = owned.entry.but(effects=(owned.entry.effects[0].but(when=None),))
    stage.state = stage.state.but(units={**stage.state.units, ann.id: ann.but(talents=(owned.but(entry=old),))})
    stage.run("? Ann shoot Orc 11/8; renew entries; ? Ann shoot Orc 11/10; ? Ann melee Orc 10/8")
