"""The adventure in the window: its rooms and tables."""

from ui.slayers.feature import Feature


class Adventure(Feature):
    pass
