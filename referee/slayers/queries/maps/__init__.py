"""Ground, sight, light and routes, and what the players know."""
