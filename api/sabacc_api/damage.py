"""Stored rows that are not as the server wrote them."""


class Damaged(LookupError):
    """One game's rows cannot be used. The message quotes no row, so it may be logged and shown."""

    def __init__(self, game: str, fault: str) -> None:
        super().__init__(f"Game {game} is damaged: {fault}")
        self.game = game

    @classmethod
    def event(cls, game: str, seq: int) -> "Damaged":
        fault = f"event {seq} is missing, or is not as this server wrote it."
        return cls(game, f"{fault} The operator can learn more from `sabacc audit --all`.")

    @classmethod
    def derived(cls, game: str, table: str) -> "Damaged":
        fault = f"its rows in `{table}` do not match its log."
        return cls(game, f"{fault} The operator can mend them with `sabacc rebuild`.")
