"""What a bot is told, how bots are seated, and the bots that play any game."""
