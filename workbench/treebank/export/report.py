"""What an export changed or left out."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from workbench.treebank.conllu import parse_treebank
from workbench.treebank.sentence import Sentence
from workbench.treebank.validation.problem import Verdict

Validate = Callable[[Sequence[Sentence]], Iterable[Verdict]]

_EXAMPLES = 3


class Report:
    """Remarks, each with the sentences that it is about."""

    def __init__(self) -> None:
        self._sentences: defaultdict[str, list[str | None]] = defaultdict(list)

    def add(self, remark: str, sentence: Sentence) -> None:
        self._sentences[remark].append(sentence.sent_id)

    def lines(self) -> tuple[str, ...]:
        return tuple(f"{remark}: {_describe(ids)}." for remark, ids in self._sentences.items())


def validator_remarks(conllu: str, validate: Validate) -> tuple[str, ...]:
    """Report lines for the sentences with validator errors. It is slow, so call it after writing."""
    report, sentences = Report(), parse_treebank(conllu).sentences
    for sentence, verdict in zip(sentences, validate(sentences), strict=True):
        if verdict.errors:
            report.add("Written with validator errors", sentence)
    return report.lines()


def _describe(ids: list[str | None]) -> str:
    number = f"{len(ids):,} sentence{'' if len(ids) == 1 else 's'}"
    examples = [sent_id for sent_id in ids[:_EXAMPLES] if sent_id]
    more = ", …" if len(ids) > len(examples) else ""
    return f"{number} ({', '.join(examples)}{more})" if examples else number
