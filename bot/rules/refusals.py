"""Reasons to say no. A refusal changes nothing, and its message is for the player."""


class Refused(Exception):
    pass


class NotYourTurn(Refused):
    def __init__(self, whose: str = "someone else") -> None:
        super().__init__(f"It's {whose}'s turn. Wait for yours.")


class CallFirst(Refused):
    def __init__(self) -> None:
        super().__init__("Settle your hit first: press Take, Red or Black.")


class GameOver(Refused):
    def __init__(self) -> None:
        super().__init__("That game is over. `/bridge start` begins another.")


class Surplus(Refused):
    """One tap too many from a player whose go has just ended. It needs no explanation."""
