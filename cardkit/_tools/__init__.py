"""What every game gets for free. Nothing here knows any one game, or prints."""
