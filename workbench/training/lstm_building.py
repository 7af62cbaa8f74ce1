"""The untrained tagger or parser of chapter 4, with its word lists and any pretrained vectors."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import torch

from workbench.neural.lstm.lexicon import SPELLING_RULES, CharacterTokenizer, Lexicon, word_key
from workbench.neural.lstm.parser import LstmNetwork
from workbench.neural.lstm.shapes import LstmShape
from workbench.neural.lstm.tagger import CrfTagger
from workbench.pipeline.models.parser import ParserManifest, ParserModel
from workbench.pipeline.models.tagger import TaggerManifest, TaggerModel
from workbench.pipeline.models.vocabulary import Vocabulary
from workbench.training.config import LstmConfig, TaggerConfig
from workbench.training.word_vectors import Vectors, read_vectors
from workbench.treebank.partial import Partial


def untrained_tagger(config: TaggerConfig, examples: Sequence[Partial], data: Path) -> TaggerModel:
    about, shape = config.model, config.tagger.shape
    vocabulary, vectors = _word_lists(config, examples, data)
    torch.manual_seed(about.seed)
    network = CrfTagger(shape, vocabulary.needed_lexicon, vocabulary.sizes).eval()
    _fill(network, vocabulary.needed_lexicon, vectors)
    return TaggerModel(
        about.name, TaggerManifest(about.language, about.description, shape, {}), vocabulary, network
    )


def untrained_lstm(config: LstmConfig, examples: Sequence[Partial], data: Path) -> ParserModel:
    about = config.model
    vocabulary, vectors = _word_lists(config, examples, data)
    lexicon, scorer = vocabulary.needed_lexicon, config.parser.scorer or "biaffine"
    parser = config.lstm.model_copy(update={"word_width": lexicon.vector_width or config.lstm.word_width})
    shape = LstmShape(tagger=config.tagger.shape, parser=parser)
    torch.manual_seed(about.seed)
    network = LstmNetwork(shape, lexicon, vocabulary.sizes, scorer).eval()
    _fill(network.analyser.tagger, lexicon, vectors)
    manifest = ParserManifest(about.language, about.description, shape, SPELLING_RULES, scorer=scorer)
    return ParserModel(about.name, manifest, vocabulary, CharacterTokenizer(lexicon), network)


def _word_lists(
    config: TaggerConfig | LstmConfig, examples: Sequence[Partial], data: Path
) -> tuple[Vocabulary, Vectors]:
    forms = [word.form for example in examples for word in example.sentence.words]
    lexicon, vectors = Lexicon.of(forms), {}
    if config.vectors:
        vectors = read_vectors(
            data / config.vectors.file, config.vectors.most_words, set(map(word_key, forms))
        )
        frequent = set(lexicon.frequent)
        others = tuple(word for word in vectors if word not in frequent)
        lexicon = replace(lexicon, pretrained=others, vector_width=len(next(iter(vectors.values()))))
    return Vocabulary(lexicon=lexicon).extended(examples), vectors


def _fill(tagger: CrfTagger, lexicon: Lexicon, vectors: Vectors) -> None:
    if tagger.pretrained:
        table, indices = (
            torch.stack([torch.from_numpy(row) for row in vectors.values()]),
            lexicon.word_indices,
        )
        # Published vectors come in any scale.
        tagger.pretrained.weight[[indices[word] for word in vectors]] = (
            0.5 * table / table.std().clamp(min=1e-9)
        )
