"""A process that edits a document, and is killed. It prints a line when it is ready to die."""

import os
import sys
import time
from itertools import count
from pathlib import Path

from tests.document.samples import sentences
from workbench.document.document import Document
from workbench.document.journal import Journal


def hang():
    print("ready", flush=True)
    time.sleep(60)


def hang_at_rename(*, after):
    rename = os.replace

    def replace(source, target):
        if after:
            rename(source, target)
        hang()

    os.replace = replace


def main(moment, path):
    document = Document.untitled("Story", sentences("a b c")) if moment == "untitled" else Document.open(path)
    journal = Journal(document)
    if moment == "any time":
        for number in count(1):
            document.edit("Edit", {0: sentences(f"a/{number}")})
            if number % 3 == 0:
                document.save()
            journal.wait()
            print(number, flush=True)
    document.edit("Edit", {0: sentences("a/x")})
    document.accept_drafts([(document[2], sentences("c1 c2"))])
    document.edit("Edit", {1: []})
    document.undo()
    if moment in ("before rename", "after rename"):
        journal.wait()
        hang_at_rename(after=moment == "after rename")
        document.save()
    time.sleep(1)  # The promise is for edits a second old, with no help from the editing thread.
    hang()


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
