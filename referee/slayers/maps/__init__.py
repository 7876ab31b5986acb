"""Maps: their ground, drawing them, walking on them, and traps."""
