"""Finding, taking and leaving things, shops, and locks."""
