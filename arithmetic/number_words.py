"""The one table of English number words, for reading and for spelling."""

_BELOW_TWENTY = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
BELOW_TWENTY = _BELOW_TWENTY.split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"

TENS = {word: 20 + 10 * place for place, word in enumerate(_TENS.split())}
SMALL = {word: value for value, word in enumerate(BELOW_TWENTY)} | TENS
SHORT_SCALE = {
    "hundred": 100,
    "thousand": 10**3,
    "million": 10**6,
    "billion": 10**9,
    "trillion": 10**12,
}
DOZEN = 12

_IRREGULAR_ORDINALS = {
    "one": "first",
    "two": "second",
    "three": "third",
    "five": "fifth",
    "eight": "eighth",
    "nine": "ninth",
    "twelve": "twelfth",
}


def ordinal_of(word: str) -> str:
    """The ordinal of one cardinal word: "five" gives "fifth"."""
    regular = word[:-1] + "ieth" if word.endswith("y") else word + "th"
    return _IRREGULAR_ORDINALS.get(word, regular)


#: Each ordinal word, with the cardinal word that it is made from.
ORDINALS = {ordinal_of(word): word for word in [*SMALL, *SHORT_SCALE]}
SMALL |= {"nought": 0, "naught": 0}

SCALES = SHORT_SCALE | {"dozen": DOZEN, "lakh": 10**5, "crore": 10**7}
PLURAL_SCALES = {word + "s": value for word, value in SCALES.items()}
#: Scales that count only after digits: "10 bn".
ABBREVIATED_SCALES = {
    **dict.fromkeys(["doz", "dz", "dzs"], DOZEN),
    **dict.fromkeys(["mil", "mln"], 10**6),
    **dict.fromkeys(["bn", "bil", "bln"], 10**9),
    **dict.fromkeys(["tn", "tln"], 10**12),
}
#: Scales that are also units or labels: "$5m" is five million, "5m" is five metres.
LETTER_SCALES = {"k": 10**3, "m": 10**6, "mm": 10**6, "b": 10**9, "t": 10**12}

#: Denominators that are not ordinals, each with its value and whether it is plural.
NAMED_PARTS = {
    "half": (2, False),
    "halves": (2, True),
    "quarter": (4, False),
    "quarters": (4, True),
}

MULTIPLIERS = {
    "once": 1,
    "twice": 2,
    "double": 2,
    "thrice": 3,
    "triple": 3,
    "treble": 3,
    "quadruple": 4,
    "quintuple": 5,
} | {word + "fold": value for word, value in (SMALL | SHORT_SCALE).items() if value > 1}

VULGAR_FRACTIONS = "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅐⅛⅜⅝⅞⅑⅒"
ORDINAL_SUFFIXES = frozenset({"st", "nd", "rd", "th"})
