"""Results become messages here: the one place that escapes text and fits Discord's limits."""
