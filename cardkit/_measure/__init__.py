"""Simulations, comparisons and winnability, with their tallies, intervals and reports."""
