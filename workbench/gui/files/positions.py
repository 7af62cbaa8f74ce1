"""Where the user was in each document, for the next time that it is opened."""

import json

from workbench.document.document import Document
from workbench.gui.settings import settings
from workbench.treebank.sentence import NodeId

REMEMBERED_DOCUMENTS = 200


def remember_position(document: Document, index: int, node: NodeId | None) -> None:
    if document.path is None or not len(document):
        return
    key = str(document.path.resolve())
    others = [item for item in _stored().items() if item[0] != key]
    latest = (key, (index, document[index].sent_id, node))
    settings().setValue("positions", json.dumps(dict([latest, *others][:REMEMBERED_DOCUMENTS])))


def last_position(document: Document) -> tuple[int, NodeId | None]:
    """The sentence is found by its ID, because the file may have changed since."""
    match _stored().get(str(document.path.resolve())) if document.path else None:
        case [int(index), str() | None as sent_id, node] if index >= 0:
            if sent_id and (index >= len(document) or document[index].sent_id != sent_id):
                index = next((i for i, sentence in enumerate(document) if sentence.sent_id == sent_id), index)
            return index, _node_id(node)
    return 0, None


def _node_id(stored: object) -> NodeId | None:
    match stored:
        case [int(word), int(empty)]:
            return NodeId(word, empty)
    return None


def _stored() -> dict[str, object]:
    try:
        positions = json.loads(str(settings().value("positions", "{}")))
    except ValueError:
        return {}
    return positions if isinstance(positions, dict) else {}
