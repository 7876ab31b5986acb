"""Dungeonslayers. A test is called a check or a trial in code, so that pytest does not collect it."""
