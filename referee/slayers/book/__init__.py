"""What ships of the rulebook, found by its names in either language."""
