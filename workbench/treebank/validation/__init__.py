"""Validation by UD's official validator, arranged so that an edit rechecks only its own sentence.

`official` judges a sentence alone and notes the facts that matter to others. `survey` joins those
verdicts into the checks that span a treebank, and `spelling` looks at a file's bytes.
"""
