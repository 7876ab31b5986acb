"""Small widgets that know nothing of either game."""
