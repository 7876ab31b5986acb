"""What a character would sensibly do: suggested turns, and the choices of a forecast."""
