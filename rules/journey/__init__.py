"""Moving the two ledgers along a way, and the land that the party stands on."""
