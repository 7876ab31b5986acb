"""Each creature ability that is applied fully, and what the book makes of it for the stage's figures."""

ABILITIES = {
    "Breath": """give Orc plate armour; use Ann Breath at 9 5 dice 9 3; ? rolled 11; ? Orc life 91; ? Hag life 91
        ? Bob life 20; refused use Ann Breath at 9 5 dice 9 3; pass 3 rounds; use Ann Breath at 9 5 dice 19 3""",
    "Charge": "place Ann 0 5; fight; run Ann 5 5; attack Ann Orc dice 17 19; ? rolled 18; ? Orc life 83",
    "Constrict": """sheet Ann size large; attack Ann Orc dice 1 19; ? Orc has held yes; ? Orc tests climb 8
        pass 1 round dice 19; ? Orc life 88; escape Orc dice 8 3; ? Orc has held no""",
    "Dark vision": "map light dark; ? Ann melee Orc 10/10; ? Bob melee Orc 2/10",
    "Drain": "attack Ann Orc dice 7 19; attack Ann Orc dice 7 19; ? Orc body 4; attack Ann Orc dice 2 5; ? Orc body 4",
    "Fear 2": """fight; use Ann Fear dice 5 6; ? Orc tests climb 10; ? Hag tests climb 8; refused use Ann Fear dice 5 6
        attack Ann Orc dice 19; end fight; ? Hag tests climb 10""",
    "Flight": "fight; refused walk Ann 5 0; use Ann Flight; ? Ann walk 8; walk Ann 5 0",
    "Grave might": "? Ann strength 14; ? Ann hardness 15; ? Ann melee 22",
    "Incorporeal": "attack Orc Ann dice 7; ? Ann life 21; has Orc Fire ray; cast Orc on Ann dice 5 19; ? Ann life 16",
    "Light or dark 1 dark_being": "has Orc Light arrow; ? Orc spell Ann 6/9",
    "Limbs": """has Ann Multiattack 1; attack Orc Ann dice 1 11; fight; attack Ann Orc dice 19
        refused attack Ann Orc dice 19""",
    "Magic only": "attack Orc Ann dice 7; ? Ann life 21; has Orc Fire ray; cast Orc on Ann dice 5 19; ? Ann life 16",
    "Mindless": """has Orc Sleep; sheet Orc level 2; modify Orc chant 10 Help; cast Orc on Ann Bob dice 2
        ? Ann has asleep no; ? Bob has asleep yes""",
    "Multiattack 2": "fight; " + "attack Ann Orc dice 19; " * 3 + "refused attack Ann Orc dice 19",
    "Natural weapons": "give Orc axe; attack Ann Orc dice 20 9 19; ? Ann life 12",
    "Night vision": "map light dim; place Orc 15 5; place Hag 0 0; ? Ann shoot Orc 11/10; ? Bob shoot Orc 6/10",
    "Petrify": "has Ann Gaze; use Ann Gaze on Orc dice 7 11; ? Orc has petrified yes",
    "Poison": "attack Ann Orc dice 7 19 11 3; ? Orc has poisoned yes; pass 9 rounds; ? Orc life 90",
    "Hurl": """place Hag 0 0; sheet Ann size large; attack Ann Orc dice 1 4 2; ? Orc at 8,5; ? Orc life 90
        ? Orc has prone yes""",
    "Regeneration": """damage Ann 10; pass 1 round dice 8; ? Ann life 19; pass 1 round dice 9; ? Ann life 19
        has Orc Fire ray; cast Orc on Ann dice 5 19; pass 1 round dice 8; ? Ann life 16""",
    "Sonar": "map light dark; ? Ann melee Orc 10/10",
    "Stomp": """refused use Ann Stomp on Orc dice 5; sheet Ann size huge; use Ann Stomp on Orc dice 8; ? rolled 8
        ? Orc life 92; refused use Ann Stomp on Orc dice 8""",
    "Swallow": """sheet Ann size huge; attack Ann Orc dice 1 19; ? Orc tests climb 2; pass 3 rounds; ? Orc life 87
        modify Orc melee 8 Help; attack Orc Ann dice 1 19; ? Orc has swallowed no""",
    "Swimming": "rule wading on; draw water 0 0 to 10 4; fight; walk Ann 5 1",
    "Vulnerable 1 fire": """has Orc Fire ray; cast Orc on Ann dice 5 2; ? Ann life 15
        attack Orc Ann dice 5 2; ? Ann life 12""",
    "Web": """use Ann Web on Orc dice 3 9; ? rolled 11; ? Orc has held yes; ? Orc life 100; pass 3 rounds
        ? Orc has held no; refused use Ann Web on Orc dice 3 9; pass 7 rounds; use Ann Web on Orc dice 3 8
        ? Orc has held no""",
}
