"""What is saved: characters, gear, entries and their effects, maps, rooms, the fight, the rules."""
