import pytest
from udtools import Validator

from workbench.errors import WorkbenchError
from workbench.treebank.conllu import parse_treebank, read_treebank
from workbench.treebank.rawtext import raw_sentences
from workbench.treebank.sentence import NodeId, Sentence, Word
from workbench.treebank.validation.child import ValidatorProcess
from workbench.treebank.validation.official import Checker
from workbench.treebank.validation.spelling import SpellingCheck
from workbench.treebank.validation.survey import Survey, in_file_order

CLEAN = """\
# sent_id = a
# text = Dogs bark
1\tDogs\tdog\tNOUN\t_\t_\t2\tnsubj\t_\t_
2\tbark\tbark\tVERB\t_\t_\t0\troot\t_\t_

"""
SECOND = CLEAN.replace("= a", "= b")
ENHANCED = SECOND.replace("nsubj\t_", "nsubj\t2:nsubj").replace("root\t_", "root\t0:root")


@pytest.fixture(scope="module")
def english():
    return Checker("en")


def surveyed(checker, sentences):
    survey = Survey(checker.level)
    for position, sentence in enumerate(sentences):
        survey.add(position, checker.check(sentence.source))
    return in_file_order(survey.findings())


def misspelt(file):
    check = SpellingCheck(file)
    list(check.steps())
    return check.findings


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("", "", []),
        ("NOUN", "NOM", [("unknown-upos", 2, NodeId(1))]),
        ("nsubj", "nsubj:odd", [("unknown-deprel", 2, NodeId(1))]),
        ("\t2\t", "\t_\t", [("invalid-head", 2, NodeId(1))]),
        ("\t2\t", "\t0\t", [("multiple-roots", 2, None)]),
        ("\t2\t", "\t7\t", [("unreadable", 2, None)]),
        ("# sent_id = a\n", "", [("missing-sent-id", 1, None)]),
        ("\t_\n", "\t_\tan extra column\n", []),
    ],
)
def test_a_problem_is_on_its_word_or_on_the_sentence(english, old, new, expected):
    problems = english.check(CLEAN.replace(old, new)).problems
    assert [(problem.code, problem.line, problem.node) for problem in problems] == expected


def test_without_a_language_any_subtype_is_allowed():
    assert Checker().check(CLEAN.replace("nsubj", "nsubj:odd")).problems == ()


def test_raw_text_is_no_error(english):
    assert surveyed(english, raw_sentences("Not parsed.\n\nNor this.", layout="text", prefix="r")) == []


def test_a_huge_sentence_is_checked_for_format_and_says_so(english):
    words = (
        Word(NodeId(n), "a", "a", "NOM" if n == 9 else "X", head=n - 1, deprel="dep") for n in range(1, 1501)
    )
    codes = {problem.code for problem in english.check(Sentence(words).source).problems}
    assert {"unknown-upos", "sentence-too-long"} <= codes
    assert english.check(CLEAN.replace("nsubj", "nsubj:odd")).problems


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (CLEAN + SECOND, []),
        (CLEAN + CLEAN, [(1, "non-unique-sent-id")]),
        (CLEAN + ENHANCED, [(0, "edeps-only-sometimes"), (1, "edeps-identical-to-basic-trees")]),
        (
            CLEAN.replace("root\t_\t_", "root\t_\tSpaceAfter=No") + "# newpar\n" + SECOND,
            [(1, "spaceafter-newdocpar")],
        ),
        (CLEAN.replace("NOUN", "PRON") + SECOND, []),
        (
            CLEAN.replace("NOUN", "PRON") + SECOND.replace("NOUN\t_\t_", "NOUN\t_\tNumber=Plur"),
            [(0, "pron-det-without-prontype")],
        ),
        ("# parallel_id = p/1/alt1\n" + CLEAN + "# parallel_id = p/1/alt2\n" + SECOND, []),
        (
            "# parallel_id = p/1/alt1\n" + CLEAN + "# parallel_id = p/1/alt3\n" + SECOND,
            [(1, "parallel-id-alt")],
        ),
        ("# parallel_id = p/1\n" + CLEAN + "# parallel_id = p/1\n" + SECOND, [(1, "non-unique-parallel-id")]),
    ],
)
def test_checks_across_sentences(english, text, expected):
    findings = surveyed(english, parse_treebank(text).sentences)
    assert [(position, problem.code) for position, problem in findings] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (CLEAN + SECOND, []),
        ("# global.columns = ID FORM NOTE\n# sent_id = a\n1\tHi\tx\n\n", []),
        ("\ufeff" + CLEAN, ["byte-order-mark"]),
        ((CLEAN + SECOND).replace("\n", "\r\n"), ["non-unix-newline"]),
        (CLEAN + "\n" + SECOND, ["extra-empty-line"]),
        ("\n" + CLEAN, ["extra-empty-line"]),
        (CLEAN.replace("\n\n", "\n \n"), ["pseudo-empty-line"]),
        (CLEAN[:-1], ["missing-empty-line"]),
        (CLEAN[:-2], ["missing-empty-line"]),
        (CLEAN.replace("\t", " "), ["number-of-columns"]),
        (CLEAN.replace("_\n", "_\tx\n"), ["number-of-columns"]),
        (CLEAN.replace("_\n", "_ \n"), ["stray-characters"]),
    ],
)
def test_what_the_reader_forgives_is_still_reported(text, expected):
    assert [finding.problem.code for finding in misspelt(parse_treebank(text))] == expected


def test_the_child_process_gives_the_same_verdicts(english):
    process, sources = ValidatorProcess(), [CLEAN, CLEAN.replace("nsubj", "猫")]
    assert process.check(sources, "en") == [english.check(source) for source in sources]
    process.close()
    with pytest.raises(WorkbenchError, match="stopped"):
        process.check(sources, "en")


def test_each_format_case_passes_or_fails_as_with_the_official_validator(shared):
    ours, official = Checker(), Validator(lang="ud", level=3, output=None)
    paths = sorted((shared / "format-cases").rglob("*.conll*"))
    assert paths
    for path in paths:
        file = read_treebank(path)
        findings = surveyed(ours, file.sentences) + misspelt(file)
        passes = not any(finding.problem.is_error for finding in findings)
        assert passes == official.validate_files([str(path)]).passed(), path.name
