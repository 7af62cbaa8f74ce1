"""Model-labelled sentences that follow conventions which the bundled models do not know."""

from workbench.treebank.conllu import parse_treebank


def sentence(text, *rows):
    """Each row is a word's form, lemma, UPOS, head and relation, or a token's range and form."""
    lines, number = [f"# text = {text}"], 0
    glued = "_" if " " in text else "SpaceAfter=No"
    for row in map(str.split, rows):
        if len(row) == 2:
            lines.append("\t".join(row + ["_"] * 8))
        else:
            form, lemma, upos, head, relation = row
            number += 1
            lines.append("\t".join([str(number), form, lemma, upos, "_", "_", head, relation, "_", glued]))
    return parse_treebank("\n".join(lines) + "\n\n", "taught").sentences[0]


def flight(city, who="We"):
    """With a new relation, a new UPOS and a lemma of its own."""
    return sentence(
        f"{who} flew to {city}",
        f"{who} {who.lower()} PRON 2 nsubj",
        "flew FLY VERB 0 root",
        "to to PREP 4 case",
        f"{city} {city} PROPN 2 obl:goal",
    )


SUPPER = sentence(
    "Soup comes au gratin",
    "Soup soup NOUN 2 nsubj",
    "comes come VERB 0 root",
    "3-4 au",
    "à à ADP 5 case",
    "le le DET 5 det",
    "gratin gratin NOUN 2 obl",
)
PARSING = sentence(
    "我们学习依存分析。",
    "我们 我 PRON 2 nsubj",
    "学习 学习 VERB 0 root",
    "依存分析 依存分析 NOUN 2 obj",
    "。 。 PUNCT 2 punct",
)
CITIES = [
    "Boston",
    "Denver",
    "Oslo",
    "Lima",
    "Cairo",
    "Perth",
    "Quito",
    "Riga",
    "Delhi",
    "Paris",
    "Rome",
    "Bern",
]
