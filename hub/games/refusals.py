"""Why an action is not taken. A refusal names the cause and the fix, and never a secret."""

from hub.games.lines import Line, line


class Refused(Exception):
    """The action is against the rules just now. Nothing has changed."""

    def __init__(self, why: Line) -> None:
        super().__init__(why.key)
        self.why = why


class Malformed(Refused):
    """The action could never be right. What only a programmer can get wrong is said in plain English."""

    def __init__(self, why: Line | str) -> None:
        if isinstance(why, str):
            super().__init__(line("verbatim", text=why))
            self.args = (why,)
        else:
            super().__init__(why)
