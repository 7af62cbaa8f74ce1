"""The sizes of the tagger and the parser, as a config gives them and a model folder keeps them."""

from pydantic import Field

from workbench.neural.settings import Depth, Settings, Share, Width


class TaggerShape(Settings):
    word_width: Width = 48
    hidden: Width = 256
    layers: Depth = 1
    characters: bool = True
    dropout: Share = 0.3


class ParserShape(Settings):
    word_width: int = Field(default=80, ge=2, le=2048)
    """Pretrained vectors bring their own, since the three parts of a word's embedding are added."""
    tag_width: Width = 64
    hidden: Width = 320
    layers: Depth = 3
    characters: bool = True
    dropout: Share = 0.3


class LstmShape(Settings):
    tagger: TaggerShape
    parser: ParserShape
