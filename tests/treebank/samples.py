"""Model-labelled sample sentences, and checks that several test modules share."""

import io
import re
from functools import cache

from udtools.validator import Validator

from workbench.treebank.sentence import Sentence


def conllu(text):
    """CoNLL-U from rows typed with spaces. Columns left off the end are blank, and ~ is a space."""
    lines = [line.strip() for line in text.strip().split("\n")]
    rows = (line if line[:1] in "#" else "\t".join([*line.split(), *"_" * 10][:10]) for line in lines)
    return "\n".join(rows).replace("~", " ") + "\n\n"


def sentence(text):
    return Sentence.from_source(conllu(text))


def column(parsed, name):
    return " ".join(node.column(name) for node in parsed.nodes)


@cache
def _validator():
    output = io.StringIO()
    return Validator(lang="ud", level=2, output=output), output


def level_2_errors(text):
    """The names of the official validator's tests that fail."""
    validator, output = _validator()
    start = output.tell()
    if validator.validate_end(validator.validate_file_handle(io.StringIO(text))).passed():
        return []
    return re.findall(r"\[L\d \w+ ([\w-]+)\]", output.getvalue()[start:]) or ["failed"]


LETTER = sentence("""
    # newdoc id = post
    # sent_id = post-1
    # text = Ann read a letter from Rome.
    1 Ann Ann PROPN NNP Number=Sing 2 nsubj 2:nsubj
    2 read read VERB VBD Tense=Past 0 root 0:root
    3 a a DET DT _ 4 det 4:det
    4 letter letter NOUN NN Number=Sing 2 obj 2:obj
    5 from from ADP IN _ 6 case 6:case
    6 Rome Rome PROPN NNP Number=Sing 2 obl 2:obl:from SpaceAfter=No
    7 . . PUNCT . _ 2 punct 2:punct
""")

GAPPED = sentence("""
    # newpar id = post-p2
    # sent_id = post-2
    # text = Bo didn't eat figs, Cy dates.
    1 Bo Bo PROPN NNP _ 4 nsubj 4:nsubj CxnElt=4:Clause.Subject
    2-3 didn't
    2 did do AUX VBD _ 4 aux 4:aux
    3 n't not PART RB _ 4 advmod 4:advmod
    4 eat eat VERB VB _ 0 root 0:root
    5 figs fig NOUN NNS _ 4 obj 4:obj SpaceAfter=No
    6 , , PUNCT , _ 7 punct 7.1:punct
    7 Cy Cy PROPN NNP _ 4 conj 7.1:nsubj
    7.1 eat eat VERB VB _ _ _ 4:conj CopyOf=4
    8 dates date NOUN NNS _ 7 orphan 7.1:obj SpaceAfter=No
    9 . . PUNCT . _ 4 punct 4:punct
""")

SINGING = sentence("""
    # sent_id = post-3
    # text = Di sang and danced
    1 Di Di PROPN NNP _ 2 nsubj 2:nsubj|4:nsubj
    2 sang sing VERB VBD _ 0 root 0:root
    3 and and CCONJ CC _ 4 cc 4:cc
    4 danced dance VERB VBD _ 2 conj 2:conj:and
""")

CAT = sentence("""
    # sent_id = zh-1
    # text = 小猫睡着了。
    1 小猫 小猫 NOUN NN _ 2 nsubj _ SpaceAfter=No
    2 睡着 睡着 VERB VV _ 0 root _ SpaceAfter=No
    3 了 了 AUX AS Aspect=Perf 2 aux _ SpaceAfter=No
    4 。 。 PUNCT . _ 2 punct _ SpaceAfter=No
""")

MARKET = sentence("""
    # sent_id = fr-1
    # text = Léa vient du marché
    1 Léa Léa PROPN _ _ 2 nsubj
    2 vient venir VERB _ _ 0 root
    3-4 du
    3 de de ADP _ _ 5 case
    4 le le DET _ _ 5 det
    5 marché marché NOUN _ _ 2 obl
""")

SAMPLES = (LETTER, GAPPED, SINGING, CAT, MARKET)
