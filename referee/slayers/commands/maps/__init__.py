"""Drawing maps, walking on them, and their traps."""
