"""The routes in process, and the page through the real command and a real browser."""

import io
import os
import re
import shutil
import socket
import subprocess
import sys

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from workbench.locations import BUNDLED_MODELS
from workbench.server.app import create_app
from workbench.treebank.conllu import parse_treebank

EVERY_STAGE = {"tokenizer": "", "tagger": "", "parser": ""}


@pytest.fixture(scope="module")
def client():
    return create_app(["localhost"]).test_client()


def process(client, data, **fields):
    answer = client.post("/process", data={"data": data, "model": "en-lstm"} | fields)
    assert answer.status_code == 200, answer.text
    return answer.json["result"]


def test_raw_text_gives_what_udpipe_clients_expect(client):
    answer = client.get(
        "/process",
        query_string={"data": "Dogs bark. Cats purr.", "model": "english-ewt-ud-2.15-241121"} | EVERY_STAGE,
    ).json
    assert (answer["model"], answer.keys()) == ("en", {"model", "acknowledgements", "result"})
    first, second = parse_treebank(answer["result"]).sentences
    assert first.comments == ("# newdoc", "# newpar", "# sent_id = 1", "# text = Dogs bark.")
    assert [(word.upos, word.head) for word in second.words] == [("NOUN", 2), ("VERB", 0), ("PUNCT", 2)]


def test_each_stage_fills_only_its_own_columns(client):
    def filled(result):
        [sentence] = parse_treebank(result).sentences
        return sentence.words[0].upos, sentence.words[0].head

    words = process(client, "We run.", tokenizer="")
    assert filled(words) == ("_", None)
    assert filled(tagged := process(client, words, tagger="")) == ("PRON", None)
    assert filled(process(client, tagged.replace("PRON", "PROPN"), parser="")) == ("PROPN", 2)
    assert filled(process(client, tagged.replace("PRON", "PROPN"), tagger="", parser="")) == ("PRON", 2)


@pytest.mark.parametrize(
    ("data", "fields", "result"),
    [
        ("We run. They sit.", {"tokenizer": "", "output": "horizontal"}, "We run .\nThey sit .\n"),
        ("We run. They sit.", {"tokenizer": "presegmented", "output": "horizontal"}, "We run . They sit .\n"),
        ("We run.\n\nThey sit.", {"tokenizer": "", "output": "plaintext"}, "We run.\n\nThey sit."),
        ("a b\r\nc", {"input": "horizontal", "output": "vertical"}, "a\nb\n\nc\n\n"),
        ("a\nb\n\nc\n", {"input": "vertical", "output": "horizontal"}, "a b\nc\n"),
        ("", EVERY_STAGE, ""),
    ],
)
def test_formats(client, data, fields, result):
    assert process(client, data, **fields) == result


def test_an_uploaded_file_is_read(client):
    upload = io.BytesIO("Café opens.".encode("utf-8-sig")), "story.txt"
    assert process(client, upload, tokenizer="", output="horizontal") == "Café opens .\n"


@pytest.mark.parametrize(
    ("fields", "status", "cause"),
    [
        ({"tokenizer": ""}, 400, "'data' is missing"),
        ({"data": "Raw text."}, 400, "send 'tokenizer' with raw text"),
        ({"data": "Hi", "tokenizer": "", "model": str(BUNDLED_MODELS / "en")}, 400, "does not exist"),
        ({"data": "Hi", "tokenizer": "", "model": "../models/en"}, 400, "does not exist"),
        ({"data": "Hi", "tokenizer": "joint"}, 400, "no tokenizer option 'joint'"),
        ({"data": "Hi", "tokenizer": "", "output": "<b>"}, 400, "Unknown output format"),
        ({"data": "a " * 1001, "input": "horizontal", "model": "en-lstm"}, 400, "up to 1,000 words"),
        ({"data": "a" * 1_000_001, "tokenizer": ""}, 413, "limited to 1,000,000 bytes"),
    ],
)
def test_a_refusal_is_plain_text_that_names_the_cause(client, fields, status, cause):
    answer = client.post("/process", data=fields)
    assert (answer.status_code, answer.mimetype) == (status, "text/plain")
    assert cause in answer.text


def test_it_lists_its_models_and_answers_only_to_its_own_name(client):
    assert client.get("/models").json["models"]["zh"] == ["tokenizer", "tagger", "parser"]
    assert client.get("/models", headers={"Host": "site.example"}).status_code == 400


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = [sys.executable, "-m", "workbench", "serve", "--port", str(taken.getsockname()[1])]
        result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "Choose another --port" in result.stderr


@pytest.fixture
def address():
    command = [sys.executable, "-m", "workbench", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", server.stderr.readline())[0]
        finally:
            server.kill()


@pytest.fixture
def browser(tmp_path):
    program, driver = (
        shutil.which("chromium") or shutil.which("chromium-browser"),
        shutil.which("chromedriver"),
    )
    if not (program and driver):
        pytest.skip("needs chromium and chromedriver")
    options = webdriver.ChromeOptions()
    options.binary_location = program
    flags = (
        "headless disable-gpu disable-quic no-first-run disable-background-networking disable-dev-shm-usage"
    )
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in [
        *flags.split(),
        "disable-component-update",
        f"user-data-dir={tmp_path}",
        *["no-sandbox"] * is_root,
    ]:
        options.add_argument(f"--{flag}")
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as chromium:
        yield chromium


def test_typing_a_sentence_draws_its_tree_and_markup_stays_text(address, browser):
    def drawn_after_typing(text):
        before, box = browser.current_url, browser.find_element(By.NAME, "text")
        box.clear()
        box.send_keys(text, Keys.ENTER)
        WebDriverWait(browser, 120).until(lambda _: browser.current_url != before)
        labels = browser.find_elements(By.CSS_SELECTOR, "svg text")
        assert browser.find_element(By.NAME, "text").get_property("value") == text
        return {label.text for label in labels if label.is_displayed()}

    browser.get(address)
    assert {"学生", "cop"} <= drawn_after_typing("他是学生。")
    Select(browser.find_element(By.NAME, "model")).select_by_visible_text("en-lstm")
    assert {"Dogs", "nsubj"} <= drawn_after_typing(
        'Dogs bark "></title></pre><script>document.title=1</script>'
    )
    assert (browser.title, browser.find_elements(By.TAG_NAME, "script")) == ("Parse Workbench", [])


def test_plain_text_is_the_original_with_all_its_spaces(client):
    text = " Cafe\u0301s  don't\tﬁll the uni-\nversity. Do they?\r\n\r\nNo."
    conllu = process(client, text, tokenizer="ranges")
    assert process(client, conllu, output="plaintext") == text
    assert re.search(r"(?m)^2-3\tdon't\t.*SpacesAfter=\\t\|TokenRange=9:14$", conllu)
    normalized = process(client, conllu, output="plaintext=normalized_spaces")
    assert normalized == "Cafés don't fill the university.\nDo they?\n\nNo.\n"


def test_horizontal_keeps_a_word_with_a_no_break_space_and_paragraphs(client):
    text = "New\u00a0York sleeps\nIt snores\n\nWe left\n"
    assert "\tNew York\t" in process(client, text, input="horizontal")
    assert process(client, text, input="horizontal", output="horizontal=paragraphs") == text
    assert process(client, text, input="horizontal", output="horizontal") == text.replace("\n\n", "\n")


def test_only_a_newline_ends_a_presegmented_sentence(client):
    assert (
        process(client, "Dogs\u2028bark\nCats purr", tokenizer="presegmented", output="horizontal")
        == "Dogs bark\nCats purr\n"
    )


def test_treebank_codes_name_a_language_and_unknown_options_are_refused(client):
    assert client.post("/process", data={"data": "", "model": "en_gum"}).json["model"] == "en"
    refusal = client.post("/process", data={"data": "", "output": "conllu=v1"})
    assert (refusal.status_code, refusal.text) == (400, "This server has no conllu option 'v1'.\n")
