"""Model-labelled sentences for the drawing tests."""

import pytest

from workbench.treebank.sentence import NodeId, Sentence, Word


@pytest.fixture
def tree():
    """Builds a sentence from its heads, and any other column as a list."""

    def build(heads, **columns):
        columns = {
            "form": [f"w{n}" for n in range(1, len(heads) + 1)],
            "deprel": ["dep"] * len(heads),
        } | columns
        return Sentence(
            Word(NodeId(index + 1), head=head, **{name: values[index] for name, values in columns.items()})
            for index, head in enumerate(heads)
        )

    return build
