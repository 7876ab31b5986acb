"""Spells of a GM's own, as they follow `give NAME`."""

DART = "spell Dart kind shoot_chant bonus 1 effect damage"
CHILL = "spell Chill kind shoot_chant bonus -1 cooldown 3 effect damage defendable off"
MEND = "spell Mend bonus 1 effect healing"
BARK = "spell Bark cooldown 5 effect modifier stat defense amount 3"
LEAD = "spell Lead bonus -2 cooldown 4 effect modifier stat all_tests amount -2 rounds 3"
WISP = 'spell Wisp bonus 4 note "A pale light follows the target."'
