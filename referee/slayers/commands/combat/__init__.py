"""Fights: the order, rounds, attacks and what follows."""
