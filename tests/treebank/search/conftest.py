import pytest

from workbench.treebank.conllu import parse_treebank
from workbench.treebank.search import compile_query

# Model-labelled.
SAMPLE = """\
# sent_id = telescope
# text = The boy saw a girl with telescopes.
1 The the DET DT Definite=Def 2 det 2:det _
2 boy boy NOUN NN Number=Sing 3 nsubj 3:nsubj Gloss=lad
3 saw see VERB VBD Number=Sing|Tense=Past 0 root 0:root _
4 a a DET DT Definite=Ind 5 det 5:det _
5 girl girl NOUN NN Number=Sing|Number[psor]=Plur 3 obj 3:obj _
6 with with ADP IN _ 7 case 7:case _
7 telescopes telescope NOUN NNS Number=Plur 3 obl 3:obl:with SpaceAfter=No
8 . . PUNCT . _ 3 punct 3:punct _

# sent_id = gap
# text = Cats don't bark, dogs purr_
1 Cats cat NOUN NNS Number=Plur 4 nsubj:outer 4:nsubj _
2-3 don't _ _ _ _ _ _ _ _
2 do do AUX VBP _ 4 aux 4:aux _
3 n't not PART RB _ 4 advmod 4:advmod _
4 bark bark VERB VB _ 0 root 0:root SpaceAfter=No
5 , , PUNCT , _ 6 punct 6.1:punct _
6 dogs dog NOUN NNS Number=Plur 4 conj 6.1:nsubj _
6.1 barking bark VERB VB _ _ _ 4:conj _
7 purr purr VERB VB _ 1 comp:obl@x 1:dep SpaceAfter=No
8 _ _ SYM _ _ 7 dep 7:dep _

# sent_id = zh
# text = 北京大学很大。
1 北京 北京 PROPN _ _ 2 nmod _ SpaceAfter=No
2 大学 大学 NOUN _ _ 4 nsubj _ SpaceAfter=No
3 很 很 ADV _ _ 4 advmod _ SpaceAfter=No
4 大 大 ADJ _ _ 0 root _ SpaceAfter=No
5 。 。 PUNCT _ _ 4 punct _ _

"""


@pytest.fixture
def sample():
    return parse_treebank(SAMPLE).sentences


@pytest.fixture
def found(sample):
    """The forms of each match's nodes, joined by spaces."""

    def found(text, sentences=sample):
        query = compile_query(text)
        return [
            " ".join(sentence.node(node).form if node.word else "ROOT" for node in match.nodes)
            for sentence in sentences
            for match in query.matches(sentence)
        ]

    return found
