import pytest

from workbench.treebank.offsets import word_offsets
from workbench.treebank.sentence import NodeId, Sentence, Word


@pytest.mark.parametrize(
    ("comment", "text", "pieces"),
    [
        ("10\u00a0000  kg", "10\u00a0000  kg", ["10\u00a0000", "kg"]),
        ("something else", "10 000 kg", ["10 000", "kg"]),
    ],
)
def test_words_are_found_whatever_the_spacing(comment, text, pieces):
    sentence = Sentence([Word(NodeId(1), "10 000"), Word(NodeId(2), "kg")], comments=[f"# text = {comment}"])
    found, spans = word_offsets(sentence)
    assert (found, [found[start:end] for start, end in spans]) == (text, pieces)
