"""spaCy as a command:  MODEL TEXT. It runs the components that CoNLL-U needs, so not its named entities."""

import sys
from pathlib import Path

import spacy

if __name__ == "__main__":
    model, text = sys.argv[1:]
    paragraphs = (part.replace("\n", " ") for part in Path(text).read_text(encoding="utf-8").split("\n\n"))
    for document in spacy.load(model, exclude=["ner"]).pipe(paragraphs):
        for sentence in document.sents:
            for number, word in enumerate(sentence, 1):
                head = 0 if word.head == word else word.head.i - sentence.start + 1
                columns = number, word.text, word.lemma_, word.pos_, word.tag_, word.morph, head, word.dep_
                print(*columns, "_", "_", sep="\t")
            print()
