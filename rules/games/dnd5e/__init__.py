"""Dungeons & Dragons 5e, by the numbers of the System Reference Document 5.2.1."""
