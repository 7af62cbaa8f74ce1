"""Prints the text that the English model is distilled on, a sentence a line.

python tools/masc_text.py NLTK_DATA/corpora/masc_tagged > masc.txt

That corpus has only tagged words, so the tags are dropped and the spacing is guessed.
"""

import re
import sys
from pathlib import Path

# The English test set also draws on Enron's e-mail. The transcripts are mostly broken-off phrases.
LEFT_OUT = {"email", "face-to-face", "telephone"}
NO_SPACE = [
    r" (?=(?:[.,;:!?%)\]”…]+|n['’]t|['’](?:s|m|d|re|ve|ll)?)(?: |$))",
    r"(?<=[(\[“$]) ",
    r"(?<=\w’) (?=(?:s|t|m|d|re|ve|ll)\b)",
    r"(?<=\w) (?=- \w)|(?<=\w -) (?=\w)",
]


def written(tagged: str) -> str:
    text = " ".join(token.rpartition("_")[0] for token in tagged.split())
    for pattern in NO_SPACE:
        text = re.sub(pattern, "", text, flags=re.IGNORECASE)
    return re.sub(r'" ([^"]*?) "', r'"\1"', text)


def main(folder: Path) -> None:
    sentences = {}
    for entry in (folder / "categories.txt").read_text(encoding="utf-8").splitlines():
        name, genre = entry.split()
        if genre not in LEFT_OUT and (folder / name).exists():
            lines = (folder / name).read_text(encoding="utf-8").splitlines()
            sentences |= dict.fromkeys(written(line) for line in lines if 4 <= len(line.split()) <= 80)
    print("\n".join(sentence for sentence in sentences if re.match(r'["“(]?\w', sentence)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
