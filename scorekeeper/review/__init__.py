"""Scorecards, statistics and exports."""
