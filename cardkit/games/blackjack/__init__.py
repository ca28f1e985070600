"""Blackjack: beat the dealer's total without passing 21."""

from cardkit.games.blackjack._chart import BASIC_CHART, Chart
from cardkit.games.blackjack._odds import exact_payoff
from cardkit.games.blackjack._rules import Blackjack, BlackjackState
from cardkit.games.blackjack._view import BlackjackView

__all__ = ["BASIC_CHART", "Blackjack", "BlackjackState", "BlackjackView", "Chart", "exact_payoff"]
