"""A holder is a table's sibling. It holds a channel, and opens tables instead of dealing.

The core sends Leave and kicks at those tables to their holder, and Join unless it is `drawn`. All
the rest is its feature's to do, with the help of `bot/holders/`:

- Open each table with a `parent` and a `kind` of its own, and keep its seats and host in line.
  The core does not even close it when its holder ends.
- End itself once `awaits_players` is false. Until then it closes as a lobby does.
- Draw itself, in the `screen` hook.
"""

from collections.abc import Mapping
from typing import Any, ClassVar, Self

from msgspec import convert, field
from msgspec.structs import asdict

from bot.rules.events import Exit
from bot.rules.refusals import Refused
from bot.rules.variant import Variant
from bot.tables.gathering import Gathering
from bot.tables.seat import Seat
from bot.tables.state import SharedState, State
from bot.tables.table import Table


class HolderState(SharedState, frozen=True, kw_only=True):
    # Once it has begun, by seat id: that of whoever removed them.
    removed_by: dict[int, int] = field(default_factory=dict)


class Holder(Gathering, frozen=True, kw_only=True):
    """A subclass gives `kind`, `state_type`, `mode`, `room` and the two refusals."""

    state_type: ClassVar[type[HolderState]]

    variant: Variant
    state: HolderState

    @classmethod
    def read(cls, state: dict[str, Any], variants: Mapping[str, Variant], **columns: Any) -> Self:
        stored = convert(state, cls.state_type, str_keys=True)
        return cls(variant=variants[stored.variant_key], state=stored, **columns)

    @classmethod
    def from_lobby(cls, lobby: Table, **own_state: Any) -> Self:
        return cls(**_in_common(lobby, cls.state_type, **own_state))

    def as_table(self) -> Table:
        return Table(**_in_common(self, State))

    def ruled_on(self, by: Seat, exits: Mapping[Seat, Exit]) -> Self:
        removed = {seat.id: by.id for seat in exits if seat.present and self.mode.begun}
        return self.with_state(removed_by=self.state.removed_by | removed)

    def no_game(self) -> Refused:
        """For a move, or anything else that is meant for a table."""
        raise NotImplementedError

    def between_tables(self) -> Refused:
        """For a press on one of its tables that is over, or a command in that one's thread."""
        raise NotImplementedError


def require_table(table: Gathering) -> Table:
    if isinstance(table, Holder):
        table.require_live()
        raise table.no_game()
    return table.as_table()


def _in_common(
    table: Table | Holder, state_type: type[SharedState], **own_state: Any
) -> dict[str, Any]:
    shared = {name: getattr(table.state, name) for name in SharedState.__struct_fields__}
    return asdict(table) | {"state": state_type(**shared, **own_state)}
