"""python -m benchmarks [api | page | cold | class | soak] [SHAPE ...], with a shape such as 300x20."""

import sys

from benchmarks import api, classroom, cold, page

PARTS = {"api": api.run, "page": page.run, "cold": cold.run, "class": classroom.run, "soak": classroom.run_soak}

for name in sys.argv[1:2] or PARTS:
    PARTS[name](sys.argv[2:])
