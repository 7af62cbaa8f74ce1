"""Lemmas of words that the treebank lacks."""

import json
import shutil
from dataclasses import replace

import pytest

from tests.treebank.samples import sentence
from workbench.errors import WorkbenchError
from workbench.pipeline.build import assemble
from workbench.pipeline.models.lemma_features import TaggedForm
from workbench.pipeline.models.lemmatizer import Lemmatizer
from workbench.pipeline.models.parser import ParserModel
from workbench.pipeline.models.vocabulary import Vocabulary
from workbench.pipeline.models.word_list import WordList
from workbench.store.catalog import find_model
from workbench.training.lemmatizer import with_lemmatizer
from workbench.training.online.learner import Learner
from workbench.treebank import edits
from workbench.treebank.partial import Partial
from workbench.treebank.rawtext import raw_sentences
from workbench.treebank.review import approve


def draft(pipeline, text):
    [[parsed]] = pipeline.draft(raw_sentences(text, layout="lines", prefix="s"))
    return parsed


def lemmas(pipeline, text):
    return {word.form: word.lemma for word in draft(pipeline, text).words}


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("The colonies relied on their churches.", "colonies/colony relied/rely churches/church"),
        ("She joked until they expelled her.", "joked/joke expelled/expel"),
        ("We ground the coffee and bound the books.", "ground/grind bound/bind"),
        ("They forsook the cacti and the PDFs.", "forsook/forsake cacti/cactus PDFs/PDF"),
        ("The leaves hid the elves.", "leaves/leaf elves/elf"),
        ("They found a school.", "found/find"),
        ("The foxes nibbled freckled loaves.", "foxes/fox nibbled/nibble loaves/loaf"),
        (
            "He showcased what he had prepped and retweeted.",
            "showcased/showcase prepped/prep retweeted/retweet",
        ),
        ("She overwrote the inboxes of the smartwatches.", "overwrote/overwrite smartwatches/smartwatch"),
        ("Sandwiches and iPads were stolen by Daniel.", "Sandwiches/sandwich Daniel/Daniel"),
        ("The walrus ate an octopus on the abacus.", "walrus/walrus octopus/octopus abacus/abacus"),
    ],
)
def test_english(english, text, wanted):
    found = lemmas(english, text)
    assert " ".join(f"{form}/{found[form]}" for form, _ in (p.split("/") for p in wanted.split())) == wanted


def test_the_tag_tells_a_verb_from_the_form_of_another(english):
    parsed = draft(english, "They want to found a school.")
    [[again]] = english.draft([edits.set_column(parsed, parsed.words[3].id, "xpos", "VB")])
    assert again.words[3].lemma == "found"


def test_the_shared_cases(english, shared):
    lines = (shared / "format-cases" / "text-cases.jsonl").read_text(encoding="utf-8").splitlines()
    cases = [case for case in map(json.loads, lines) if "lemmas" in case]
    found = [{form: lemmas(english, case["text"])[form] for form in case["lemmas"]} for case in cases]
    assert found == [case["lemmas"] for case in cases] != []


def test_a_corrected_lemma_wins_at_once_and_other_words_keep_the_lemmatizer(english):
    parsed, learner = draft(english, "The colonies relied on us."), Learner(english)
    corrected = approve(edits.set_column(parsed, parsed.words[1].id, "lemma", "colonies"))
    adapted = assemble(learner.model(learner.learn(learner.blank, corrected)))
    found = lemmas(adapted, "Both colonies built churches.")
    assert (found["colonies"], found["churches"]) == ("colonies", "church")


def test_a_model_without_a_lemmatizer_keeps_its_own_rules_and_gets_one_by_retraining(english):
    old = replace(english.model, lemmatizer=None)
    assert lemmas(assemble(old), "The otters paddled.")["otters"] == "otter"
    nouns = {"NOUN": {"katas": ["kata"], "dogos": ["dogo"], "misos": ["miso"], "bera": []}}
    old = replace(old, vocabulary=Vocabulary(lemmas=nouns), manifest=replace(old.manifest, language="und"))
    new = with_lemmatizer(old, [], word_list=None)
    assert new.lemmatizer.lemma(new.vocabulary, TaggedForm("lunas", "NOUN", "_", "_", False)) == "luna"


def test_any_language_is_learnt_and_its_word_list_decides(english, tmp_path):
    plurals = {"Tage": "Tag", "Hunde": "Hund", "Tische": "Tisch", "Katzen": "Katze", "Blumen": "Blume"}
    plurals |= {"Lampen": "Lampe", "Frauen": "Frau", "Zahlen": "Zahl", "Türen": "Tür"}
    rows = [f"1 {form} {lemma} NOUN _ Number=Plur 0 root" for form, lemma in plurals.items()]
    rows += [f"1 {lemma} {lemma} NOUN _ Number=Sing 0 root" for lemma in plurals.values()]
    rows += [f"1 ge{stem}t {stem}en VERB _ VerbForm=Part 0 root" for stem in ("mach", "sag", "kauf")]
    examples = [Partial.of(sentence(row)) for row in rows]
    listed = tmp_path / "de.tsv"
    listed.write_text("Uhr\nNase\tNOUN\nHaus\tNOUN\t7\tHäuser\n", encoding="utf-8")
    blank = replace(english.model, vocabulary=Vocabulary().extended(examples), lemmatizer=None)
    with_lemmatizer(blank, examples, listed).lemmatizer.save(tmp_path)

    def lemma(form, upos, feats):
        return Lemmatizer.load(tmp_path).lemma(blank.vocabulary, TaggedForm(form, upos, "_", feats, False))

    nouns = [lemma(form, "NOUN", "Number=Plur") for form in ("Schafe", "Uhren", "Nasen", "Häuser")]
    assert nouns == ["Schaf", "Uhr", "Nase", "Haus"]
    assert (lemma("Hose", "NOUN", "Number=Sing"), lemma("gelernt", "VERB", "VerbForm=Part")) == (
        "Hose",
        "lernen",
    )


def test_a_wrong_word_list_and_a_damaged_lemmatizer_are_named(tmp_path):
    with pytest.raises(WorkbenchError, match=r"de\.tsv, line 2"):
        WordList.read("Uhr\nHaus\tNOUN\tHäuser\n", "de.tsv")
    folder = shutil.copytree(find_model("en-lstm"), tmp_path / "broken")
    (folder / "lemmatizer.json.gz").unlink()
    with pytest.raises(WorkbenchError, match=r"lemmatizer\.json\.gz cannot be used: it is missing"):
        ParserModel.load(folder)
