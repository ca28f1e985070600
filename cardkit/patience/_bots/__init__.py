"""The bots greedy and expert, and the test for a hopeless game. All work from a view alone."""
