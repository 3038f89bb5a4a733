"""What the names in a proof of version 1 mean."""

LAWS = {
    "part-whole": "a whole is the sum of its parts",
    "conservation": "what is held later is what was held before, with the gains and losses",
    "comparison": "the comparison relates the two amounts",
    "share": "a share is a fraction of its base",
    "rate": "a total is the amount for each, times how many there are",
    "proportion": "the amounts keep the same ratio",
    "exhaustion": "the groups take up all that there is",
    "remainder": "the rest is the whole, less what is accounted for",
    "shortfall": "what is still needed is the goal, less what has been got",
    "leftover": "what is left over is the remainder of the division",
    "rounding": "only whole ones count",
    "statement": "the text says so",
    "magnitude": "a size is not negative",
    "order": "the larger number is the smaller and their difference",
    "succession": "consecutive numbers differ by one, and consecutive even or odd ones by two",
    "ageing": "everyone ages by the time that passes",
    "area": "the area of the figure follows from its measures",
    "perimeter": "a perimeter is the sum of the sides",
    "volume": "the volume of a box is the product of its three extents",
    "equal-sides": "the sides of the figure are equal",
    "diameter": "a diameter is twice the radius",
    "angle-sum": "the angles of the figure or the pair have a fixed sum",
    "place-value": "a number of two digits is ten times the first, and the second",
    "ratio": "each amount is its term of the ratio, times one common part",
    "common-factor": "what divides each lot evenly is at most their greatest common factor",
    "common-multiple": "the sizes first coincide at their least common multiple",
    "progression": "each term follows from the last by the same step",
    "statistic": "the statistic is that of the listed values",
    "adjustment": "discounts and falls come off a price, and tax, tips and rises go onto it",
    "payment": "what is handed over is the bill and the change",
    "profit": "profit is the takings, less the outlay",
    "percentage": "a percentage is a hundred times the fraction",
}

ASSUMPTIONS = {
    "nothing-else": "nothing happened but what the problem tells",
    "all-parts": "the listed parts are all the parts",
    "starts-at-zero": "what is first met by making or getting it starts at zero",
    "same-rate": "the rate stays the same",
    "rectangular": "a thing that is measured by its extents alone is rectangular",
    "pattern-holds": "the pattern is the steady difference, ratio or growth of the terms",
    "same-things": "the question speaks, in other words, of what the story counts",
    "all-used": "everything there is goes into the groups",
}

ASIDES = {
    "article": "it only picks out a single thing",
    "enumerated": "the problem gives an amount for each of them",
    "repeated": "it repeats a number that was given before",
    "label": "it is a label, and counts nothing",
    "other-kind": "it counts things of another kind",
    "other-amount": "it is about another holder, sort, time or event",
    "other-rate": "it is a rate for other things",
    "other-comparison": "it compares an amount that the answer does not use",
}

CONSTANTS = {
    **dict.fromkeys(("succession", "area", "diameter"), (2,)),
    "perimeter": range(2, 11),
    "angle-sum": (90, 180, 360),
    "place-value": (9, 10),
    "percentage": (100,),
}
"""The numbers other than 1 that each law may bring with it."""
