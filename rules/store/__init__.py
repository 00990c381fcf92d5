"""The database. No other code knows SQL."""
