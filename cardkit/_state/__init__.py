"""The reflective walk over a state, and what it gives: copies, keys and re-deals."""
