"""The vocabulary of effects, and how long they last."""
