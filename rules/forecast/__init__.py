"""Looking ahead, by playing the real turn on a copy."""
