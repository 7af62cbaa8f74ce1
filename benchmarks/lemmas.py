"""Lemma accuracy on gold words.

python benchmarks/lemmas.py english TREEBANKS [--models en en-lstm] [--errors]
python benchmarks/lemmas.py languages FOLDER [--split test]

`english` scores a model's lemmas for the inflected words that EWT's training set lacks, without typos and
abbreviations. `languages` trains a lemmatizer, with no word list, for each subfolder that holds
train.conllu.xz, and scores it under gold tags.
"""

import argparse
import lzma
import statistics
import time
from pathlib import Path

from workbench.pipeline.build import build_pipeline
from workbench.pipeline.models.lemma_features import TaggedForm
from workbench.pipeline.models.lemmatizer import Lemmatizer
from workbench.pipeline.models.vocabulary import Vocabulary
from workbench.training.lemmatizer import lemmatized_words, train_lemmatizer
from workbench.treebank.attributes import attribute
from workbench.treebank.conllu import parse_treebank, read_treebank
from workbench.treebank.partial import Partial

INFLECTED = {"NNS", "VBD", "VBG", "VBN", "VBZ", "JJR", "JJS", "RBR", "RBS"}


def accuracy(pairs) -> str:
    right = sum(gold.lemma == guess.lemma for gold, guess in pairs)
    return f"{100 * right / len(pairs):.2f} ({right}/{len(pairs)})"


def is_inflected(word) -> bool:
    is_regular = not (attribute(word.feats, "Typo") or attribute(word.feats, "Abbr"))
    return is_regular and word.xpos in INFLECTED and word.lemma.lower() not in ("_", word.form.lower())


def english(options) -> None:
    folder = options.folder / "en_ewt"
    known = {w.form.lower() for s in read_treebank(folder / "train.conllu").sentences for w in s.words}
    print("| Model | Set | New inflected words whose UPOS is right | With any tag | All words |")
    for model in options.models:
        pipeline = build_pipeline(model)
        for split in ("dev", "test"):
            gold = read_treebank(folder / f"{split}.conllu").sentences
            parsed = pipeline.parse([Partial(sentence) for sentence in gold])
            pairs = [
                pair for g, p in zip(gold, parsed, strict=True) for pair in zip(g.words, p.words, strict=True)
            ]
            new = [(g, p) for g, p in pairs if g.form.lower() not in known and is_inflected(g)]
            tagged = [(g, p) for g, p in new if g.upos == p.upos]
            # As in the official scorer, a lemma that the treebank leaves out is always right.
            right = sum(g.lemma in ("_", p.lemma) for g, p in pairs)
            figures = f"{accuracy(tagged)} | {accuracy(new)} | {100 * right / len(pairs):.2f}"
            print(f"| `{model}` | {split} | {figures} |")
            for g, p in new if options.errors else ():
                if g.lemma != p.lemma:
                    print(f"    {g.form}: {g.lemma} {g.xpos}, not {p.lemma} {p.upos} {p.xpos}")


def languages(options) -> None:
    print("| Treebank | All words | New words | Seconds of training |")
    rows = []
    for path in sorted(options.folder.glob("*/train.conllu.xz")):
        train, test = (
            parse_treebank(lzma.decompress(path.with_name(f"{split}.conllu.xz").read_bytes())).sentences
            for split in ("train", options.split)
        )
        examples = [Partial.of(sentence) for sentence in train]
        vocabulary, start = Vocabulary().extended(examples), time.perf_counter()
        if not vocabulary.lemmas:
            continue
        lemmatizer = train_lemmatizer(lemmatized_words(examples), vocabulary, Lemmatizer())
        seconds, old, new = time.perf_counter() - start, [], []
        for word in (word for sentence in test for word in sentence.words if word.lemma != "_"):
            if (seen := vocabulary.lemmas.get(word.upos, {}).get(word.form)) is None:
                new.append(lemmatizer.lemma(vocabulary, TaggedForm.of(word)) == word.lemma)
            else:
                old.append((seen or [word.form])[0] == word.lemma)
        rows.append((100 * statistics.mean(old + new), 100 * statistics.mean(new), seconds))
        print(f"| {path.parent.name} | {' | '.join(f'{figure:.1f}' for figure in rows[-1])} |", flush=True)
    means = (f"{statistics.mean(column):.1f}" for column in zip(*rows, strict=True))
    print(f"| Mean of {len(rows)} | {' | '.join(means)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=("english", "languages"))
    parser.add_argument("folder", type=Path)
    parser.add_argument("--models", nargs="+", default=["en"])
    parser.add_argument("--split", default="dev", choices=("dev", "test"))
    parser.add_argument("--errors", action="store_true", help="list the wrong lemmas")
    options = parser.parse_args()
    (english if options.measure == "english" else languages)(options)


if __name__ == "__main__":
    main()
