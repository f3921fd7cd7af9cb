"""Questions about many games, or about one played game: surveys, reviews and checks."""
