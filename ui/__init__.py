"""The window. It shows state and sends commands, and computes no rule."""
