"""A session, driven by the messages that the browser would send."""

import json

import numpy as np

from explorer.session import handlers, opening
from explorer.session.files import File
from explorer.session.session import Session


def send(session, type, **fields):
    message = {"type": type, "number": session.last_ack + 1, "table": session.tag, "view": session.view_id}
    return handlers.receive(session, [message | fields])


def enter(session, row, column, text, **fields):
    """Rows and columns go by id."""
    send(session, "set_cells", rows=[[row, 1]], columns=[column], text=text, **fields)


def decoded(scene):
    """Only its vectors of doubles."""
    start = 4 + int.from_bytes(scene[:4], "little")
    doubles = np.frombuffer(scene[start:], "<f8")
    return json.loads(
        scene[4:start], object_hook=lambda node: doubles[node["$at"] :][: node["shape"][0]] if "$at" in node else node
    )


def readouts(node):
    if isinstance(node, dict):
        if node.get("readout"):
            yield node["readout"], node["values"]
        for child in node.get("children", ()):
            yield from readouts(child)


def cells(table):
    return {column.name: column.texts() for column in table.columns}


def chosen(session):
    names, settings = session.table.names, session.settings
    return names[settings.response], [names[index] for index in settings.predictors]


def uploaded(content="a,b,y\n1.5,2,3\n4,6,5\n9,7,8\n", session=None, name="mine.csv"):
    session = session or Session()
    opening.bring(session, File(content.encode() if isinstance(content, str) else content, name))
    return session
