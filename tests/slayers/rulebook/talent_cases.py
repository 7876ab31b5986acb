"""Each talent that is applied fully, its rank and choice, and what the book makes of it for the stage's figures."""

_SECOND_CAST = "cast Ann on {0} dice 5; refused cast Ann on {0} dice 5; use Ann {1}; cast Ann on {0} dice 5"
_UNDEFENDED = "use Ann {}; ? Ann {} Orc {}/-; attack Ann Orc {} dice 7; ? Orc life 93; ? Ann {} Orc {}/10"


def _undefended(talent, kind="melee", value=10):
    return _UNDEFENDED.format(talent, kind, value, kind, kind, value) + f"; pass 2 hours; refused use Ann {talent}"


TALENTS = {
    "Acrobat 2": "? Ann tests climb 12; ? Ann tests jump 13",
    "Appraise loot 1": "? Ann tests appraise 17; use Ann Appraise loot dice 15; ? rolled 15",
    "Armour bearer 1": "give Ann plate armour; ? Ann walk 3.5",
    "Armoured 1": """sheet Ann class healer; give Ann chain mail; ? Ann agility 6
        give Ann plate armour; ? Ann agility 3""",
    "Armoured caster 1": "give Ann plate armour; ? Ann chant 11; ? Ann shoot_chant 14",
    "Assassinate 2": """has Ann Backstab 1; give Ann dagger; condition Orc asleep; ? Ann melee Orc 10/10
        use Ann Backstab; ? Ann melee Orc 15/0; sheet Orc size huge; ? Ann melee Orc 15/10""",
    "Basher 1": """give Ann club; attack Ann Orc dice 1 6; ? Orc life 89; attack Ann Orc dice 8 6; ? Orc life 87""",
    "Battle cry 2": """use Ann Battle cry dice 6; ? Bob melee Orc 12/10; ? Ann shoot Orc 13/10; ? Orc melee Ann 8/11
        pass 3 rounds; ? Bob melee Orc 10/10""",
    "Battle healer 1": "has Ann Heal all; " + _SECOND_CAST.format("Bob", "Battle healer"),
    "Blocker 2": "give Ann wooden shield; fight; ? Orc melee Ann 8/12; next; ? Orc melee Ann 8/16",
    "Blood cooldown 3": """has Ann Shield; cast Ann on Bob dice 5; use Ann Blood cooldown 3; ? Ann cools 97
        ? Ann life 18""",
    "Blood might 2": "use Ann Blood might 2; ? Ann life 17; ? Ann tests climb 20; refused use Ann Blood might",
    "Blood shield 2": "use Ann Blood shield 2 dice 3; ? Ann life 17; ? Ann defense 15; pass 3 rounds; ? Ann defense 11",
    "Brutal blow 1": """use Ann Brutal blow; attack Ann Orc dice 17 19; ? rolled 18; ? Orc life 83
        ? Ann melee Orc 10/10
        refused use Ann Brutal blow""",
    "Caller of the dead 1": """has Ann Raise zombies; damage Orc 200; cast Ann dice 5; damage Hag 200
        refused cast Ann dice 5; use Ann Caller of the dead; cast Ann dice 5; ? units 6""",
    "Carer 2": "has Ann Healing hand; ? Ann spell Bob 15/-; has Bob Shield; has Bob Carer 1; ? Bob spell Ann 5/-",
    "Challenger of elements 1": """has Ann Frost shock; cast Ann on Orc dice 5; refused cast Ann on Orc dice 5
        use Ann Challenger of elements; cast Ann on Orc dice 5; ? Orc life 90""",
    "Charming 2": "? Ann tests flirt 16; use Ann Charming; ? Ann tests flirt 18",
    "Cooldown 2": "has Ann Shield; cast Ann on Bob dice 5; ? Ann cools 98",
    "Craft 2 smith": "use Ann Craft; ? Ann tests body+skill 19; test Ann body+skill dice 5; ? Ann tests body+skill 13",
    "Crushing blow 1": _undefended("Crushing blow"),
    "Cheat death 3": """damage Ann 25; pass 1 round; ? Ann life -4; pass 2 rounds; ? Ann life -1; pass 1 round
        ? Ann life 2; pass 3 rounds; ? Ann life 2""",
    "Death's strength 2": """damage Ann 10; damage Orc 100; ? Ann life 15; place Hag 12 5; damage Hag 100
        ? Ann life 15""",
    "Defy elements 1": """has Orc Fire ray; use Ann Defy elements; cast Orc on Ann dice 5; ? Ann life 21; pass 3 rounds
        cast Orc on Ann dice 5 19; ? Ann life 16""",
    "Demon brood 2": "has Ann Summon demon; cast Ann dice 3; ? units 7",
    "Devastator 2": "has Ann Fire ray; ? Ann spell Orc 16/8; ? Ann melee Orc 10/10",
    "Dodge 1": """use Ann Dodge; attack Orc Ann; ? Ann life 21; attack Orc Ann dice 7 19; ? Ann life 14
        refused use Ann Dodge""",
    "Draining sprint 2": "use Ann Draining sprint 2 dice 6; ? Ann life 19; ? Ann walk 8; pass 3 rounds; ? Ann walk 4",
    "Education 2": "? Ann tests knowledge 18",
    "Excuse me 2": """use Ann Excuse me on Orc; ? Orc tests notice 2; pass 2 rounds
        ? Orc tests notice 8""",
    "Field of knowledge 2 stars": "? Ann tests knowledge 14; use Ann Field of knowledge; ? Ann tests knowledge 20",
    "Fighter 2": "? Ann melee 12",
    "Fire mage 2": """has Ann Fire lance; ? Ann spell Orc 19/10; has Bob Fire mage 2
        has Bob Lightning; ? Bob spell Orc 9/10""",
    "Frenzy 3": "use Ann Frenzy 2; ? Ann melee 14; ? Ann defense 9; pass 1 round; ? Ann melee 10",
    "Hardy 2": "? Ann max_life 27; ? Ann tests resist_poison 13",
    "Insatiable summoning 1": """has Ann Summon demon; cast Ann dice 3; refused cast Ann dice 3
        use Ann Insatiable summoning; cast Ann dice 3; ? units 6""",
    "Instrument 1 harp": "use Ann Instrument; ? Ann tests spirit+aura 15",
    "Light fingers 2": "use Ann Light fingers 2; ? Ann tests pick_pocket 23; refused use Ann Light fingers",
    "Lightning maker 2": "has Ann Lightning; ? Ann spell Orc 20/10",
    "Lord of elements 1": "has Ann Frost shock; ? Ann spell Orc 19/-",
    "Lucky 1": "use Ann Lucky; attack Ann Orc dice 20 7 19; ? Orc life 93; refused use Ann Lucky",
    "Lockpicker 2": "? Ann tests open_lock 19",
    "Magic resistant 2": "has Orc Shadow arrow; ? Orc spell Ann 2/11; has Hag Fire ray; ? Hag spell Ann 3/11",
    "Manipulator 2": "has Ann Obey; ? Ann spell Orc 12/-",
    "Marksman 2": "? Ann shoot 13; ? Ann shoot_chant 17",
    "Master of all classes 1 agility": "? Ann agility 7; ? Ann body 8",
    "Master of the class 1": "sheet Ann class fighter; ? Ann body 9; sheet Ann class wizard; ? Ann spirit 11",
    "Nasty shot 2": "use Ann Nasty shot 2; ? Ann shoot Orc 23/10; ? Ann melee Orc 10/10",
    "Necromancy 2": "has Ann Raise skeletons; ? Ann spell Ann 16/-",
    "Painful switch 1": """has Ann Fire ray; has Ann Shield; fight; use Ann Painful switch dice 12 19; ? Ann life 15
        use Ann Shield; ? Ann casts shield; cast Ann on Bob dice 5""",
    "Parry 2": """? Orc melee Ann 8/11; give Ann dagger; ? Orc melee Ann 8/13; ? Orc shoot Ann 10/11
        attack Orc Ann with behind on dice 7 12; ? Ann life 14
        give Ann short bow; use Ann short bow; ? Orc melee Ann 8/11""",
    "Perception 2": "? Ann tests notice 18",
    "Perfection 2 dagger": "has Ann Weapon expert 1 dagger; give Ann dagger; ? Ann melee Orc 13/7",
    "Precise shot 1": _undefended("Precise shot", "shoot", 11),
    "Quick reflexes 2": """? Ann initiative 13; rule combat_details on; give Ann club; give Ann axe; fight
        use Ann Quick reflexes; use Ann club; attack Ann Orc dice 19""",
    "Rascal 2": "? Ann tests haggle 20",
    "Rethink 1": "has Ann Fire ray; sheet Ann class wizard; unlearn Ann Fire ray; ? told unlearns 1",
    "Retribution 1": "has Ann Servant of light 2; use Ann Retribution; ? Ann melee Orc 18/10",
    "Ritual of scars 2": "? Ann defense 15; ? Ann max_life 19; ? Ann tests flirt 10",
    "Servant of darkness 2": """? Ann melee Orc 10/10; is Orc light_being; ? Ann melee Orc 12/10; has Orc Light arrow
        ? Orc spell Ann 6/13""",
    "Servant of light 2": """has Orc Shadow arrow; ? Orc spell Ann 6/13; ? Orc melee Ann 8/11; is Orc dark_being
        ? Orc melee Ann 8/13""",
    "Sharpshooter 2": "? Ann shoot Orc 11/8; ? Ann melee Orc 10/10",
    "Smite demons 1": "is Orc demon; " + _undefended("Smite demons"),
    "Smite undead 1": "is Orc undead; " + _undefended("Smite undead"),
    "Spell agony 2": """has Ann Fire ray; use Ann Spell agony 2; ? Ann life 19; ? Ann spell Orc 20/10; pass 1 round
        ? Ann spell Orc 16/10""",
    "Spell master 1 shield": "has Ann Shield; " + _SECOND_CAST.format("Bob", "Spell master"),
    "Spell might 1": """has Ann Fire ray; use Ann Spell might; ? Ann spell Orc 26/10; has Bob Shield
        has Bob Spell might 1; use Bob Spell might; ? Bob spell Ann 4/-""",
    "Spell routine 1 shield": "has Ann Fire ray; has Ann Shield; fight; use Ann Shield on Bob dice 5; ? Bob defense 15",
    "Steadfast 1": "damage Ann 23; ? Ann is standing; damage Ann 1; ? Ann is unconscious",
    "Stealth 2": "? Ann tests sneak 13; ? Ann tests hide 13; ? Ann tests pick_pocket 15",
    "Summoner 2": "has Ann Summon demon; ? Ann spell Ann 9/-",
    "Sweeping blow 1": """place Hag 6 6; give Ann battle axe; use Ann Sweeping blow on Orc Hag dice 8 19 19; ? rolled 12
        ? Orc life 92; ? Hag life 92; ? Ann defense 9""",
    "Swift 2": "? Ann walk 6",
    "Swimmer 2": "? Ann tests swim 14",
    "Switcher 2": "? Ann tests change_spell 18",
    "Take cover 2": "use Ann Take cover; ? Orc melee Ann 4/11; refused attack Ann Orc dice 19",
    "Thievery 2": "? Ann tests disarm_trap 19; ? Ann tests open_lock 19; ? Ann tests pick_pocket 15",
    "Two weapons 3": """rule combat_details on; give Ann dagger; give Ann club; gear Ann dagger off_hand on
        attack Ann Orc two_weapons dice 19 19; ? rolled 7""",
    "Unarmed master 2": """give Ann unarmed; ? Ann melee Orc 12/8; ? Ann defense 13; ? Ann initiative 11
        give Ann leather armour; ? Ann defense 12""",
    "Vein slitter 2": """give Ann dagger; modify Orc defense -9 Bare; attack Ann Orc dice 3 1; ? Orc life 98
        modify Orc defense 11 Ward; attack Ann Orc dice 2 3; ? Orc life 96""",
    "Volley 1": """fight; attack Ann Orc shoot dice 19; refused attack Ann Orc shoot dice 19; use Ann Volley
        attack Ann Orc shoot dice 19; refused attack Ann Orc shoot dice 19""",
    "Weapon expert 1 dagger": "give Ann dagger; ? Ann melee Orc 11/9; give Ann club; ? Ann melee Orc 11/10",
    "Wounding 2": "? Ann melee Orc 10/8; ? Ann shoot Orc 11/10",
}
