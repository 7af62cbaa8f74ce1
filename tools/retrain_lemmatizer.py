"""Trains a bundled model's lemmatizer and lemma lexicon again, as its config says. The weights stay.

python tools/retrain_lemmatizer.py models/en DATA
"""

import argparse
from dataclasses import replace
from pathlib import Path

from workbench.pipeline.models.files import save_manifest, save_vocabulary
from workbench.pipeline.models.parser import ParserModel
from workbench.pipeline.models.vocabulary import Vocabulary
from workbench.training.corpus import read_examples
from workbench.training.folder import CONFIG
from workbench.training.ini import read_config
from workbench.training.lemmatizer import with_lemmatizer


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("model", type=Path)
    arguments.add_argument("data", type=Path, help="what `train --data` would be given")
    options = arguments.parse_args()
    files, model = read_config(options.model / CONFIG).data, ParserModel.load(options.model)
    examples = read_examples(options.data / path for path in files.train)
    vocabulary = replace(model.vocabulary, lemmas=Vocabulary().extended(examples).lemmas)
    model = replace(model, vocabulary=vocabulary, lemmatizer=None)
    model = with_lemmatizer(model, examples, files.word_list and options.data / files.word_list)
    model.lemmatizer.save(options.model)
    save_vocabulary(options.model, model.vocabulary)
    save_manifest(options.model, model.manifest)


if __name__ == "__main__":
    main()
