"""What the wizard's player reads beside the map, in his window and on his phone."""
