"""Discord and the process. Knows no game's rules."""
