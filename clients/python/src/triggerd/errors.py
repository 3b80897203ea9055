"""The two ways in which a call fails."""


class TriggerdError(Exception):
    """A call to triggerd failed."""


class Unavailable(TriggerdError):
    """The daemon is down, busy or full. The call may have taken effect, and is safe to repeat."""


class Refused(TriggerdError):
    """The daemon refused, and a repeat would not help. `detail` names the field and the fix."""

    def __init__(self, status: int, detail: str, field: str | None = None) -> None:
        super().__init__(status, detail, field)
        self.status = status
        self.detail = detail
        self.field = field

    def __str__(self) -> str:
        return f"{self.detail} (HTTP {self.status})"


def error_for(status: int, detail: str, field: str | None = None) -> Refused | Unavailable:
    if status in (408, 429) or status >= 500:
        return Unavailable(f"{detail} (HTTP {status})")
    return Refused(status, detail, field)


def is_outage(error: TriggerdError) -> bool:
    """Whether a long-running caller should try again. A 401 may be a token being replaced."""
    return not isinstance(error, Refused) or error.status == 401
