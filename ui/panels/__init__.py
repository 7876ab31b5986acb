"""The parts of the window that both games share."""
