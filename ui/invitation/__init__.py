"""The GM's side of the phones: inviting the players, and whispering to them."""
