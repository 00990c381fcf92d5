"""The async rules service. The ways in are the use cases in `commands`, and `presses`."""
