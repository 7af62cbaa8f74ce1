"""A toy language and a tiny random encoder, so that real training takes seconds."""

import itertools
import string

import pytest
import torch
import transformers

NOUNS = {"kata": "kat", "dogo": "dog", "miso": "mis", "bera": "ber", "luna": "lun", "rivo": "riv"}
VERBS = ["sees", "bites"]

CONFIG = """
[model]
name = toy
[data]
train = train.conllu
dev = train.conllu
test = train.conllu
[encoder]
name = {encoder}
[parser]
epochs = 4
batch_size = 150
encoder_learning_rate = 1e-3
masked_words = 0
[splitter]
epochs = 12
batch_size = 150
"""
LSTM_CONFIG = CONFIG.partition("[encoder]")[0] + "".join(
    f"[{section}]\n{settings}\n"
    for section, settings in {
        "lstm": "hidden = 32\nlayers = 2",
        "tagger": "hidden = 32\nepochs = 12\nbatch_size = 100",
        "parser": "epochs = 10\nbatch_size = 100",
        "splitter": "epochs = 12\nbatch_size = 150",
    }.items()
)


def toy_sentence(subject, verb, thing):
    """Verb last, and the verb and its clitic are one token."""
    return (
        f"# text = {subject} {thing} {verb}-ne.\n"
        f"1\t{subject}\t{NOUNS[subject]}\tNOUN\t_\tCase=Nom\t3\tsubj\t_\t_\n"
        f"2\t{thing}\t{NOUNS[thing]}\tNOUN\t_\tCase=Acc\t3\tcomp:obj\t_\t_\n"
        f"3-4\t{verb}-ne\t_\t_\t_\t_\t_\t_\t_\tSpaceAfter=No\n"
        f"3\t{verb}\t{verb}\tVERB\t_\t_\t0\troot\t_\t_\n"
        "4\t-ne\t-ne\tPART\t_\t_\t3\tmod\t_\t_\n"
        "5\t.\t.\tPUNCT\t_\t_\t3\tpunct\t_\t_\n\n"
    )


@pytest.fixture(scope="session")
def toy_treebank(tmp_path_factory):
    path = tmp_path_factory.mktemp("toy") / "train.conllu"
    path.write_text("".join(itertools.starmap(toy_sentence, itertools.product(NOUNS, VERBS, NOUNS))))
    return path


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    def make(kind):
        folder = tmp_path_factory.mktemp(kind)
        pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ".", "-", "ne", "unused", *NOUNS, *VERBS]
        pieces += [*string.ascii_lowercase, *(f"##{letter}" for letter in string.ascii_lowercase)]
        transformers.BertTokenizer(vocab={piece: n for n, piece in enumerate(pieces)}).save_pretrained(folder)
        sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 48}
        torch.manual_seed(0)
        config = transformers.AutoConfig.for_model(kind, vocab_size=len(pieces), **sizes)
        transformers.AutoModel.from_config(config).save_pretrained(folder)
        return folder

    return make


@pytest.fixture(scope="session")
def toy_config(toy_treebank, tiny_encoder):
    path = toy_treebank.with_name("toy.ini")
    path.write_text(CONFIG.format(encoder=tiny_encoder("bert")))
    return path
