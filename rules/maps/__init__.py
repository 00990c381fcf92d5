"""Hex maps: their geometry, what they hold, and new regions."""
