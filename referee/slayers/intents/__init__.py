"""What a player can want done. The views offer these, and the window and the phones send them."""
