"""Cards, card text, decks, piles, generators and errors. Nothing here knows of games."""
