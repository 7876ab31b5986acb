"""A hero's pages on the phone. They draw the views of `referee/slayers/views`, as the window does."""
