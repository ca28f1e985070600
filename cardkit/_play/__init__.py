"""One game in play: deals, the registry of games, sessions and saves."""
