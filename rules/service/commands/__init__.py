"""The use cases. None imports another."""
