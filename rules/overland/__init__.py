"""What games that travel day by day share: biomes, weather, and six blocks of danger."""
