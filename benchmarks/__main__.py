"""python -m benchmarks [api | page | cold | class | soak | memory] [SHAPE ...], with a shape such as 300x20."""

import sys

from benchmarks import api, classroom, cold, memory, page

PARTS = {
    "api": api.run,
    "page": page.run,
    "cold": cold.run,
    "class": classroom.run,
    "soak": classroom.run_soak,
    "memory": memory.run,
}

for name in sys.argv[1:2] or PARTS:
    PARTS[name](sys.argv[2:])
