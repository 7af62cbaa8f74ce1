"""UDPipe 1 as a command:  train MODEL TREEBANK EFFORT  or  parse MODEL TEXT."""

import sys
from pathlib import Path

from ufal import udpipe

# Options for the tokenizer, the tagger and the parser. Fewer passes cost accuracy, and change no network.
EFFORTS = {"full": ("", "", ""), "brief": ("epochs=6", "iterations=3", "iterations=2")}


def train(model, treebank, effort):
    reader, sentences = udpipe.InputFormat.newConlluInputFormat(), udpipe.Sentences()
    reader.setText(Path(treebank).read_text(encoding="utf-8"))
    while reader.nextSentence(sentence := udpipe.Sentence()):
        sentences.append(sentence)
    error = udpipe.ProcessingError()
    trained = udpipe.Trainer.train(
        "morphodita_parsito", sentences, udpipe.Sentences(), *EFFORTS[effort], error
    )
    if error.occurred():
        sys.exit(error.message)
    Path(model).write_bytes(trained)


def parse(model, text):
    loaded, default = udpipe.Model.load(model), udpipe.Pipeline.DEFAULT
    pipeline = udpipe.Pipeline(loaded, "tokenize", default, default, "conllu")
    sys.stdout.buffer.write(pipeline.process(Path(text).read_text(encoding="utf-8")).encode())


if __name__ == "__main__":
    {"train": train, "parse": parse}[sys.argv[1]](*sys.argv[2:])
