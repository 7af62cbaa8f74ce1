"""The text of a web page, by inscriptis."""

from inscriptis.css_profiles import STRICT_CSS_PROFILE
from inscriptis.html_engine import Inscriptis
from inscriptis.html_properties import Display
from inscriptis.model.config import ParserConfig
from inscriptis.model.html_element import HtmlElement
from inscriptis.model.tag import CustomHtmlTagHandlerMapping
from lxml import etree, html

# inscriptis would draw bullets, and set the cells of a row side by side, which mixes their sentences.
_LISTS_AND_TABLES = ("ul", "ol", "li", "table", "tr", "td", "th")
_BLOCKS = (
    *_LISTS_AND_TABLES,
    *("address", "article", "aside", "blockquote", "caption", "center", "dd", "details", "div", "dt"),
    *("figcaption", "footer", "form", "header", "hr", "legend", "main", "section", "summary"),
)
_NOT_PROSE = ("nav", "button", "select", "noscript", "template", "svg", "rt", "rp")
_CONFIG = ParserConfig(
    css=STRICT_CSS_PROFILE
    | {tag: HtmlElement(display=Display.block, margin_before=1, margin_after=1) for tag in _BLOCKS}
    | {tag: HtmlElement(display=Display.none) for tag in _NOT_PROSE},
    custom_html_tag_handler_mapping=CustomHtmlTagHandlerMapping(
        dict.fromkeys(_LISTS_AND_TABLES, lambda state, attributes: None),
        dict.fromkeys(_LISTS_AND_TABLES, lambda state: None),
    ),
)


def html_text(markup: str) -> str:
    """Each block, list item and table cell is a paragraph, with a blank line after it."""
    # Tags that old pages never close nest ever deeper, and by default lxml silently stops at 256 levels.
    parser = html.HTMLParser(encoding="utf-8", huge_tree=True)
    tree = etree.fromstring(markup.encode(), parser)
    if parser.error_log.filter_from_fatals():
        raise ValueError("its tags are nested too deeply")
    if tree is None:
        return ""
    etree.strip_tags(tree, "font")
    text: str = Inscriptis(tree, _CONFIG).get_text()
    return text
