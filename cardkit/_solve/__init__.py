"""Whether a one-player game can be won, and how."""
