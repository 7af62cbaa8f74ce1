"""The routes of `workbench serve`."""

import base64

from flask import Flask, Response, jsonify, render_template, request, send_file
from markupsafe import Markup
from werkzeug.exceptions import RequestEntityTooLarge

from workbench.drawing.svg import svg_of
from workbench.errors import WorkbenchError
from workbench.locations import RESOURCES
from workbench.pipeline.annotator import drafting
from workbench.server.models import Models
from workbench.server.udpipe import process
from workbench.store.languages import FALLBACK_LANGUAGE
from workbench.treebank.conllu import format_sentence
from workbench.treebank.decoding import decode_text
from workbench.treebank.rawtext import raw_sentences
from workbench.treebank.review import without_review
from workbench.treebank.sentence import Sentence

LARGEST_REQUEST = 1_000_000
LONGEST_PREVIEW = 2000
_POLICY = "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self'; frame-ancestors 'none'"


def create_app(hosts: list[str] | None = None, device: str | None = None) -> Flask:
    """`hosts` are the only names that it answers to, so no web site can reach it under its own."""
    app, models = Flask(__name__), Models(device)
    app.config.update(
        MAX_CONTENT_LENGTH=LARGEST_REQUEST, MAX_FORM_MEMORY_SIZE=LARGEST_REQUEST, TRUSTED_HOSTS=hosts
    )

    @app.get("/")
    def page() -> tuple[str, int]:
        text, model = request.args.get("text", ""), request.args.get("model", "")
        trees, problem = [], None
        try:
            trees = list(map(_shown, _preview(models, text, model)))
        except WorkbenchError as error:
            problem = str(error)
        shown = {"text": text[:LONGEST_PREVIEW], "model": model, "trees": trees, "problem": problem}
        html = render_template("page.html", models=models.names(), longest=LONGEST_PREVIEW, **shown)
        return html, 400 if problem else 200

    @app.get("/icon.svg")
    def icon() -> Response:
        return send_file(RESOURCES / "window" / "icon.svg")

    @app.get("/models")
    def list_models() -> Response:
        offered = {name: ["tokenizer", "tagger", "parser"] for name in models.names()}
        return jsonify(models=offered, default_model=FALLBACK_LANGUAGE)

    @app.route("/process", methods=["GET", "POST"])
    def answer() -> Response:
        uploaded = {name: decode_text(file.read(), "utf-8", name)[0] for name, file in request.files.items()}
        return jsonify(process(models, request.values.to_dict() | uploaded))

    @app.errorhandler(WorkbenchError)
    def refuse(error: WorkbenchError) -> Response:
        return Response(f"{error}\n", 400, mimetype="text/plain")

    @app.errorhandler(RequestEntityTooLarge)
    def refuse_size(_: RequestEntityTooLarge) -> Response:
        cause = f"A request is limited to {LARGEST_REQUEST:,} bytes. Send the text in parts.\n"
        return Response(cause, 413, mimetype="text/plain")

    @app.after_request
    def restrict(response: Response) -> Response:
        response.headers.update({"Content-Security-Policy": _POLICY, "X-Content-Type-Options": "nosniff"})
        return response

    return app


def _preview(models: Models, text: str, wanted: str) -> list[Sentence]:
    if len(text) > LONGEST_PREVIEW:
        raise WorkbenchError(
            f"This page takes up to {LONGEST_PREVIEW:,} characters. Use the window for more."
        )
    blocks = raw_sentences(text, prefix="s")
    name = models.choose(wanted, blocks)
    return models.run(name, drafting, models.sentences(name, blocks))


def _shown(sentence: Sentence) -> dict[str, str]:
    svg = svg_of(sentence)  # It escapes the words itself.
    download = "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()
    return {
        "svg": Markup(svg),
        "download": download,
        "conllu": format_sentence(without_review(sentence)).strip(),
    }
