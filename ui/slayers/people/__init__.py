"""People and sides in the window."""
