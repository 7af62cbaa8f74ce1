"""Values, feature structures and edge labels: the parts of a pattern that test one piece of text."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import regex

from workbench.treebank.search.errors import SearchError
from workbench.treebank.search.graph import (
    COMPUTED_FEATURES,
    ENHANCED_PREFIX,
    TEXT_COLUMNS,
    Graph,
    feature_reader,
)
from workbench.treebank.search.request import LabelTest, NodeTest
from workbench.treebank.search.scanner import Scanner

MAX_REPEATS = 100_000
_REGEX_PIECE = re.compile(
    r"\\[pPN]\{[^}]*\}|\\.|\[\^?\]?(?:\\.|[^\]])*+\]|\{(?P<count>\d{1,100})[^}]*\}|.", re.DOTALL
)
# A comment, or a space in verbose mode, can stand between a group and its count.
_REGEX_FILLER = re.compile(r"\(\?#[^)]*\)|(?<!\\)\s")
REGEX_SECONDS = 1
EQUALITY = r"<>|!=|==?"

_BARE_VALUE = r"(?:[\w:@'$+]|[-./](?=\w))++"
# Word processors curl quotes, and patterns are often copied from handouts.
_QUOTED = r'"((?:[^"\\\n]|\\.)*+)"|“([^”\n]*+)”'
_LABEL_PARTS = re.compile(rf"({ENHANCED_PREFIX})?([^:@]*)(?::([^@]*))?(?:@(.*))?")
_LABEL_FEATURES = {"enhanced": 1, "1": 2, "2": 3, "deep": 4}

ANY_BASIC_LABEL = LabelTest(lambda label: not label.startswith(ENHANCED_PREFIX))


class Values(NamedTuple):
    """Alternatives, such as `NOUN|PROPN|re"A.*"`."""

    texts: frozenset[str] = frozenset()
    expressions: tuple[regex.Pattern[str], ...] = ()

    def test(self, wanted: bool = True) -> Callable[[str | None], bool]:
        """As in Grew, a missing value is neither equal to anything nor different from it."""
        texts, expressions = self
        if not expressions:
            return texts.__contains__ if wanted else lambda value: value is not None and value not in texts

        @lru_cache(maxsize=50_000)
        def passes(value: str | None) -> bool:
            if value is None:
                return False
            return (value in texts or any(_fits(expression, value) for expression in expressions)) == wanted

        return passes

    @property
    def prefilters(self) -> tuple[frozenset[str], ...]:
        return () if self.expressions else (self.texts,)


def read_values(scanner: Scanner) -> Values:
    texts, expressions = set(), []
    while True:
        start = scanner.position
        if scanner.take(r"\*"):
            expressions.append(regex.compile(".*"))
        elif scanner.take(r're(?=["“])'):
            expressions.append(_compile(scanner, _from_ocaml(_read_quoted(scanner)), start))
        elif slashed := scanner.take(r"/((?:[^/\\\n]|\\.)*+)/(i?)"):
            expressions.append(_compile(scanner, f"(?i){slashed[1]}" if slashed[2] else slashed[1], start))
        elif scanner.peek('["“]'):
            texts.add(re.sub(r'\\(["\\])', r"\1", _read_quoted(scanner)))
        else:
            texts.add(scanner.expect(_BARE_VALUE, "a value (punctuation needs double quotes)"))
        if not scanner.take(r"\|"):
            return Values(frozenset(texts), tuple(expressions))


def read_feature_name(scanner: Scanner) -> str:
    """`Number[psor]` may also be spelt as in Grew, `Number__psor`, and a column in capitals."""
    name = scanner.expect(r"\w++(?:\[\w+\])?", "a feature, such as upos, lemma or Number")
    if name.isupper() and name.lower() in TEXT_COLUMNS:
        return name.lower()
    return re.sub(r"^([^\W_]+)__(\w+)$", r"\1[\2]", name)


def read_node_test(scanner: Scanner) -> NodeTest:
    """`[upos=VERB, !Tense]`, or several of those with `|` between them."""
    structures = [_read_structure(scanner)]
    while scanner.take(r"\|"):
        structures.append(_read_structure(scanner))
    if len(structures) == 1:
        return structures[0]
    return NodeTest(lambda graph, node: any(structure.passes(graph, node) for structure in structures))


def all_of(tests: list[NodeTest]) -> NodeTest:
    if len(tests) == 1:
        return tests[0]
    checks = [test.passes for test in tests]

    def passes(graph: Graph, node: int) -> bool:
        for check in checks:  # noqa: SIM110 (twice as fast as `all`, in the innermost loop of a search)
            if not check(graph, node):
                return False
        return True

    return NodeTest(passes, tuple(texts for test in tests for texts in test.prefilters))


def read_label_test(scanner: Scanner) -> LabelTest:
    """What stands between `-[` and `]->`. An enhanced arc matches only a test that asks for one."""
    if scanner.peek(rf"!|\w+\s*(?:{EQUALITY})"):
        return _read_label_features(scanner)
    negated = bool(scanner.take(r"\^"))
    values = read_values(scanner)
    spellings = [*values.texts, *(expression.pattern for expression in values.expressions)]
    enhanced = any(spelling.startswith(ENHANCED_PREFIX) for spelling in spellings)
    test = values.test(not negated)
    passes = lru_cache(lambda label: (enhanced or ANY_BASIC_LABEL.passes(label)) and test(label))
    return LabelTest(passes, () if negated or enhanced else values.prefilters, enhanced)


def label_feature(label: str, name: str) -> str | None:
    """`E:comp:obl@agent` has enhanced=yes, 1=comp, 2=obl and deep=agent; `label` is all of it."""
    parts = _LABEL_PARTS.fullmatch(label)
    if name not in _LABEL_FEATURES or not parts:
        return label if name == "label" else None
    value = parts[_LABEL_FEATURES[name]]
    return "yes" if value and name == "enhanced" else value


def _read_structure(scanner: Scanner) -> NodeTest:
    scanner.expect(r"\[", "“[”")
    tests = []
    while not scanner.take(r"\]"):
        tests.append(_read_feature_test(scanner))
        if not scanner.peek(r"\]"):
            scanner.expect(",", "“,” or “]”")
    return all_of(tests)


def _read_feature_test(scanner: Scanner) -> NodeTest:
    absent = scanner.take("!")
    name = read_feature_name(scanner)
    read = feature_reader(name)
    if absent:
        return NodeTest(lambda graph, node: read(graph, node) is None)
    operator = scanner.take(EQUALITY)
    if not operator:
        return NodeTest(lambda graph, node: read(graph, node) is not None)
    values, wanted = read_values(scanner), operator[0].startswith("=")
    test = values.test(wanted)
    prefilters = values.prefilters if wanted and name not in COMPUTED_FEATURES else ()
    return NodeTest(lambda graph, node: test(read(graph, node)), prefilters)


def _read_label_features(scanner: Scanner) -> LabelTest:
    tests: list[tuple[str, Callable[[str | None], bool]]] = []
    enhanced = False
    while not tests or scanner.take(","):
        absent = scanner.take("!")
        name = scanner.expect(rf"(?:{'|'.join(_LABEL_FEATURES)})\b", "1, 2, deep or enhanced")
        if absent:
            tests.append((name, lambda value: value is None))
        else:
            wanted = scanner.expect(EQUALITY, "“=” or “<>”").startswith("=")
            tests.append((name, read_values(scanner).test(wanted)))
            enhanced |= name == "enhanced"

    @lru_cache
    def passes(label: str) -> bool:
        allowed = enhanced or ANY_BASIC_LABEL.passes(label)
        return allowed and all(test(label_feature(label, name)) for name, test in tests)

    return LabelTest(passes, (), enhanced)


def _read_quoted(scanner: Scanner) -> str:
    quoted = scanner.take(_QUOTED) or scanner.fail("this quotation mark is never closed")
    return quoted[1] or quoted[2] or ""


def _from_ocaml(expression: str) -> str:
    """Grew's own `re"…"` writes a group as `\\(a\\|b\\)`. Patterns in that dialect are translated."""
    if "\\|" not in expression and not ("\\(" in expression and "\\)" in expression):
        return expression
    swapped = {sign: "\\" + sign for sign in "(|)"} | {"\\" + sign: sign for sign in "(|)"}
    return re.sub(r"\\.|[(|)]", lambda piece: swapped.get(piece[0], piece[0]), expression)


def _compile(scanner: Scanner, expression: str, position: int) -> regex.Pattern[str]:
    if _unrolled_length(expression) > MAX_REPEATS:
        scanner.fail(f"this regular expression repeats over {MAX_REPEATS:,} times; use * or +", position)
    try:
        return regex.compile(expression)
    except regex.error as error:
        scanner.fail(f"this regular expression is wrong: {error}", position)
    except RecursionError:
        scanner.fail("this regular expression is nested too deeply", position)


def _unrolled_length(expression: str) -> int:
    """The pattern's size with counted repeats expanded, as the regex library does in memory."""
    groups, latest = [0], 0
    for piece in _REGEX_PIECE.finditer(_REGEX_FILLER.sub("", expression)):
        if piece[0] == "(":
            groups.append(0)
            continue
        if piece["count"]:
            groups[-1] -= latest
            latest *= max(int(piece["count"]), 1)
        else:
            latest = groups.pop() if piece[0] == ")" and len(groups) > 1 else 1
        groups[-1] += latest
    return sum(groups)


def _fits(expression: regex.Pattern[str], value: str) -> bool:
    try:
        return expression.fullmatch(value, timeout=REGEX_SECONDS) is not None
    except TimeoutError:
        raise SearchError(
            f"The regular expression “{expression.pattern}” takes too long on “{value[:40]}”. "
            "Avoid a repetition inside a repetition."
        ) from None
