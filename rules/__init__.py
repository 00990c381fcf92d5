"""The games, the service that plays them and the store that keeps them."""
