"""Tables from links and from the tab's storage, within the budget of memory."""

import hashlib

from explorer.memory import needs
from explorer.memory.sharing import shared
from explorer.tables import packing
from explorer.tables.table import Table


def unpack(text: str) -> Table:
    key = "packed", hashlib.sha256(text.encode(errors="replace")).digest()
    return shared(key, lambda: packing.unpack(text), lambda: needs.unpacking(*packing.declared_size(text)), True)
