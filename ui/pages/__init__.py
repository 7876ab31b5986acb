"""Pages of the right-hand panel that both games have."""
