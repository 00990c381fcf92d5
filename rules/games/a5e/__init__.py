"""Level Up (A5E): monthly supply for groups of fifty."""
