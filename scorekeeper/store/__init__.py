"""Games, settings and house rules on disk."""
