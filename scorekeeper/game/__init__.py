"""Farkle itself: rules, scoring, moves and the state that they lead to."""
