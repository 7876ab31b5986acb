"""Which effects hold, for whom, and for how long."""
