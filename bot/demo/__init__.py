"""The offline table: the real bot, cogs and database, against a simulated Discord."""
