"""Chinese numerals, of which a dictionary lists only a few."""

import re

_DIGITS = {sign: value for signs in ("零一二三四五六七八九", "〇") for value, sign in enumerate(signs)}
_DIGITS |= {"两": 2, "兩": 2}
_UNITS = {"十": 10, "百": 100, "千": 1000, "万": 10**4, "萬": 10**4, "亿": 10**8, "億": 10**8}
NUMERAL = re.compile(f"[{''.join(_DIGITS)}十][{''.join([*_DIGITS, *_UNITS])}]{{1,30}}")


def in_figures(numeral: str) -> str | None:
    """三十五 is 35, 两百五 is 250 and 一九九八 is 1998. None for a rough number, such as 三四十 or 七八."""
    if not NUMERAL.fullmatch(numeral):
        return None
    if all(sign in _DIGITS for sign in numeral):
        return "".join(str(_DIGITS[sign]) for sign in numeral) if len(numeral) > 2 else None
    groups: list[int] = []
    digit = 0
    for sign in numeral:
        if sign in _DIGITS:
            if digit:
                return None
            digit = _DIGITS[sign]
            continue
        # A unit multiplies all the smaller amounts before it, as 万 does in 三千五百万.
        while groups and groups[-1] < _UNITS[sign]:
            digit += groups.pop()
        groups.append((digit or 1) * _UNITS[sign])
        digit = 0
    return str(sum(groups) + digit * _UNITS.get(numeral[-2], 10) // 10)
