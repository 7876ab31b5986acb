"""The limits that docs/limits.md states. Input past one is refused before any work is done on it."""

DICE = 1_000
REPEATS = 100
SIDES = 1_000_000
EXPRESSION_LENGTH = 1_000
# The log nests as the brackets do, and JSON deeper than 200 cannot be read back.
BRACKET_DEPTH = 30
TOTAL = 10**15
TEST_VALUE = 1_000
STAT = 100_000
MANA = 1_000_000_000
UNITS = 2_000
MODIFIERS = 200
NAME_LENGTH = 120
NOTE_LENGTH = 10_000
LINE_LENGTH = 20_000
COMMANDS_ON_A_LINE = 100
MAP_SIDE = 200
WALLS = 50_000
BESTIARY_ROWS = 20_000
SHEET_BYTES = 50 * 2**20
MAP_BYTES = 200 * 2**20
PICTURE_PIXELS = 400_000_000
