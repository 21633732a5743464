"""What a script has to do to get X and y out of the downloaded table, in any language."""

import re
from dataclasses import dataclass

from explorer.caching import cached_property
from explorer.tables.design import Design
from explorer.tables.writer import spreadsheet_text

# Typos that pandas or R might take for a number, such as inf, 1e999, 0x1F and 1d3.
_NUMBER_LIKE = re.compile(r"\s*[-+]?(inf|0x|[\d.][-+\d.\sde]*$)", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Loading:
    """Columns and rows are positions from 0."""

    design: Design

    @cached_property
    def used(self) -> list[int]:
        return [self.design.response, *self.design.predictors]

    @cached_property
    def renamed(self) -> dict[int, str]:
        """The names to put back, because they do not read from the file as they are.

        Once a used column needs that, unused ones get it too, or one of them could be left with the same name.
        """
        names = enumerate(self.design.table.names)
        awkward = {at: name for at, name in names if not name.isprintable() or name != spreadsheet_text(name).strip()}
        return awkward if awkward.keys() & self.used else {}

    @property
    def incomplete(self) -> bool:
        """Whether any row lacks a used value, be it wholly blank."""
        return len(self.design.rows) < len(self.design.table)

    @cached_property
    def text(self) -> list[int]:
        return [index for index in self.used if not self.design.table.columns[index].numeric]

    @cached_property
    def mistyped(self) -> list[int]:
        return [index for index in self.used if self.design.table.columns[index].typos]

    @cached_property
    def misleading_rows(self) -> list[int]:
        """Rows with a typo that another reader would not see as one."""
        typos = (typo for index in self.mistyped for typo in self.design.table.columns[index].typos.items())
        return sorted({row for row, text in typos if _NUMBER_LIKE.match(text)})

    @cached_property
    def escaped_levels(self) -> bool:
        """The apostrophe that guards a level from spreadsheets can change which level sorts first."""
        levels = (level for index in self.text for level in set(self.design.table.columns[index].values))
        return any(spreadsheet_text(level) != level for level in levels)
