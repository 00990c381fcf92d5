"""Reading GURPS characters from sheet files and pasted stat blocks."""
