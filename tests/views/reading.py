"""A scene's text, as the browser writes it at one stop."""

from explorer.notation import number


def written(node, stop):
    if isinstance(node, str):
        return node
    if node["kind"] == "number":
        text = number(node["values"][stop], node["digits"])
        return f"({text})" if node["bracket"] and {"−", "×"} & set(text) else text
    children = [node["children"][node["picks"][stop]]] if node["kind"] == "cases" else node.get("children", ())
    return "".join(written(child, stop) for child in children)
