"""Fights: the order, turns, attacks and what follows."""
