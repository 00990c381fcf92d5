"""Stored values as text, and the steps that bring those of older formats up to date."""
