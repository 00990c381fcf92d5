"""GURPS wilderness travel, one day at a time."""
