"""The game in play: its stored log, its coach, and the throw that awaits a decision."""
