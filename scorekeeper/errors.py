"""The one kind of error that players are meant to see."""


class Refused(Exception):
    """Something cannot be done. The message says why, in one line and in the player's words."""
