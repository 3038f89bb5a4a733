"""Whether a response stands by an answer that it mentions.

It does not if it denies the answer, offers another beside it, or uses it only as an operand.
"""

import re
from collections.abc import Iterator

from groundo.evals.grading.answers.algebra import Refused
from groundo.evals.grading.answers.compare import same
from groundo.evals.grading.answers.kinds import Amount, Answer
from groundo.evals.grading.answers.mentions import Mention
from groundo.evals.grading.answers.words import ANY, GROUPS


def _pattern(source: str) -> re.Pattern[str]:
    """A pattern in which `<group>` stands for any word of that group."""
    return re.compile(re.sub(r"(?<!\?P)<([a-z-]+)>", lambda m: ANY[m[1]], source), re.IGNORECASE)


_ENDLESS = 30
_DOUBT = r"(?:<doubt>|<modal> (?:\w+ ){0,2}be|<second-guess>)"
_NOT = r"(?:\b(?:not|cannot|never)|n['’]t)"

DOUBTFUL = _pattern(rf"\b{_DOUBT}\b")
COURTESY = _pattern(
    r"\W*(?:(?:and|so|also|just),? )?(?:<courtesy>\b|(?:I am|I['’]m|confidence:?) \d+\\?%)"
)
FILLER = _pattern(
    r"""(?:[\s:=≈({€£¥₹"'“,]|\b(?:<filler>|option|choice|the(?= [a-z])|[a-z](?=\s*=))\b)*"""
)
CLAUSE_BREAK = _pattern(r"[,;(]|[.!?]\s|\b(?:<doubt>|<conjunction>)\b")
CORRECTION = _pattern(
    r"(?:^|[,;:.(}—-]|\b(?:but|is|or)\b|['’]s)\s*(?!no (?!wait|it\b)\w|rather than)<correction>\b"
    r"|\b<contrast>,? (?:it|that)(?: is|['’]s)\b"
)
CHECK = _pattern(r"\b<check>\b")
WITHDRAWAL = _pattern(
    r"\b(?:<withdrawal>\b|<dismissal> (?:(?:that|this|it)(?! \w)|the above|what I\b)"
    r"|(?:that|this|it|which|he|she|they)(?: answer)?(?: is| was| are|['’]s) (?:\w+ly )?<wrong>\b"
    r"|I(?: ?can(?: ?not|['’]t)|(?: am|['’]m) (?:unable|not able) to) (?:\w+ly )?<settling>\b"
    r"|(?:actually|wait),? no\b(?! \w))|^\W*(?:no|nope|not|wrong)\W*$"
)
POINTER = _pattern(
    r"(?:[\W_]|\b(?:<label>(?: #?\w\b(?=:))?"
    r"|<pointer>|<correction>|<filler>|<doubt>|<modal>|also)\b)*+"
)

_ALTERNATIVE = _pattern(
    r"(?:[\s°]*+[^\W\d_]+\b){0,3}?[\s°,;.(}]*"
    rf"(?:\b(?:it )?{_DOUBT}\b(?:[\s,]+[^\W\d_]+){{0,3}}"
    r"|\b(?:and|vs|versus)\b\.?(?:\s+[a-z]\b)?)[\s=:,{€£-]*"
    r"|\s*(?:to|through|±|\.{3}|…|[;|/&]|\}\s*,?\s*\{)?\s*"
)
_LINK = r"(?:(?:\s+\w+ly)?\s+(?:be|equal|equal to|exactly|have|option|just))?[\s€£({]*$"
_DENIED_BEFORE = _pattern(rf"(?:\b<denial>|\b<dismissal>(?: this| that)?:?|n['’]t|≠){_LINK}")
_DENIED_AFTER = _pattern(
    r"[\s}]*(?:\w+ )?(?:(?:is|was|would be) (?:\w+ly )?<wrong>\b|(?:is|can)n?['’]t (?:be )?"
    r"(?:it|right|correct|the answer)\b|\?)"
)
_DISBELIEF = _pattern(
    rf"(?:{_NOT} (?:\w+ )?<belief>|\b<disbelief>)\b(?:(?!\b(?:but|so)\b)[^,;:.!?\n])*$"
)
_SUPPOSED = _pattern(r"\b(?:<supposition> (?:that )?(?:\w+ ){0,2}|<disowning> (?:\w+ )?)$")
_BOUND_BEFORE = _pattern(
    rf"(?:\b(?:(?<!left )<bound>|<before-than> than(?: or equal to)?)|(?<![-=])[<>≤≥±]){_LINK}"
)
_BOUND_AFTER = _pattern(
    r",?\s*(?:\w+\s)?(?:or <after-or>|at (?:the )?(?:very )?(?:least|most|minimum|maximum))\b"
    r"|\+(?!\s*\w)|\s*[<>≤≥≠±]"
)
_APPLIED_BEFORE = _pattern(
    r"(?:\\[a-z]+[\s_^{(]*|\b(?:<function-of> of|<prefix>|(?:sum|product) of|log|exp|tan)\s*"
    r"|\b<operand>(?: \w+){0,3} (?:times|<infix-only>|\+) |[\^_√⌊⌈])$"
)
_APPLIED_AFTER = _pattern(
    r"\s*<postfix>\b(?! tax)"
    r"|\s*(?:[*×·^_]|\\(?!end|begin|[{}])[a-z]|\+ ?[a-z\\]|- ?[a-z]\b(?! [a-z]))"
    r"|\s*(?:(?:times|x) (?:itself|pi|[b-z])\b"
    r"|(?:times|x|<infix-only>) <operand>\b(?! (?:\w+ )?<period>\b))"
)
# What follows "the answer is" must be the value, and not a phrase that is built around it.
_DESCRIBED_BEFORE = _pattern(
    r"(?!that\b|.*\b(?:is|are|was|were|equals?|equivalent|rounded|simplifie\w)\b)"
    r"[\w ]*\b(?:the (?:\w+ ){1,2}of(?<!total of)(?<!value of)"
    r"|<relating>|(?:not|never)(?: \w+)*)[\s€£(]*"
)
_DESCRIBED_AFTER = _pattern(
    r" (?:(?!rounded|expressed|simplified|needed|required|combined)"
    r"\w{3,}ed (?:<relating>|in|among)"
    r"|less (?!than)\w+|with(?:out)? its|without the (?:first|last)|short of|and then some"
    r"|in base (?!10|ten)\w+|of [\d(]\w*)\b"
    r"|[^.;]{0,80}(?:, (?:times|plus|minus|divided by)\b"
    r"| if (?:.{0,80}\d.{0,40}\b(?:otherwise|if)\b|.{0,80}\botherwise\b.{0,40}\d))"
)
_OPERATOR_BEFORE_BOX = _pattern(
    r"(?:\w ?(?:[+×·÷/^]|[-−] |\\(?:times|cdot|div)) ?"
    r"|[-−√]|\\(?:d?frac|sqrt)\{|[}^]\{)$"
)
_OPERATOR_AFTER_BOX = _pattern(r" ?(?:[-−+×·÷/^] ?\{?|\\(?:times|cdot|div) ?)\d(?![^.\n]*=)")
_INFIX = _pattern(r"\s*(?:(?:\w+ )?(?:plus|minus)|<infix>)\s*")
_GIVEN = _pattern(
    r"(?:\b<given>|\b(?:for|to|among|of) the (?:remaining|other|first|last|next)"
    r"|\b(?:course|span|period) of|\b(?:in|on|from) <numbered>"
    r"|\b(?!<need> )\w+ to (?!be\b|pay\b|have\b)[a-z]+)[\s€£]*$|\w\s\([^()]*$"
)
CONDITION = _pattern(r"\b(?:at|when|if) [a-z] ?= ?$")
_REASON = _pattern(
    r"\b(?:because|since|when|if|given|who|which (?:matches|agrees|confirms|fits)"
    r"|(?:after|by|from) \w+ing)\b"
    r"(?:(?!\b(?:so|then)\b)[^,;:])*$"
)


_HARMLESS = (
    "operand",
    "period",
    "relating",
    "numbered",
    "label",
    "settling",
    "copula",
    "filler",
    "pointer",
    "check",
    "given",
    "need",
    "conjunction",
    "courtesy",
)
_CUES = {
    max(re.findall("[a-z]+", phrase), key=len)
    for group, phrases in GROUPS.items()
    if group not in _HARMLESS
    for phrase in phrases
} | {"t", "sum", "product", "exp", "tan"}
_WORD = re.compile("[a-z]+")
_SIGN = re.compile(r"[^\w\s.,:=$/'{}]|_")


def is_plain(text: str) -> bool:
    """Whether a text has no word or sign that any pattern here needs. Asking first saves time."""
    return not _SIGN.search(text) and _CUES.isdisjoint(_WORD.findall(text.lower()))


def agree(left: Mention, right: Mention, roughly: bool = False) -> bool:
    """Whether two mentions say one thing, as do "1/2" and "50%", or "2/3" and "0.67".

    One may be the other rounded if that has no last decimal place, or if they agree only `roughly`.
    """
    if left.answer is None or right.answer is None:
        return False
    try:
        if same(left.answer, right.answer):
            return True
        short, long = sorted(map(_places, (left.answer, right.answer)))
        rounded = short < long and (roughly or (short and long == _ENDLESS))
        return bool(rounded) and same(left.answer, right.answer, places=short)
    except Refused:
        return False


def _places(answer: Answer) -> int:
    """How many decimal places a value has."""
    if not isinstance(answer, Amount) or not answer.value.rational:
        return _ENDLESS
    below = (answer.value.exact * (100 if answer.percent else 1)).denominator
    return next((places for places in range(_ENDLESS) if 10**places % below == 0), _ENDLESS)


def denied(before: str, after: str) -> bool:
    """Whether the text on either side of an answer says that it is not so, or only asks."""
    return not is_plain(f"{before[-80:]} {after[:40]}") and bool(
        _DENIED_BEFORE.search(before[-30:])
        or _DENIED_AFTER.match(after)
        or _DISBELIEF.search(before[-80:])
    )


def disowned(before: str) -> bool:
    """Whether the text before "answer is" keeps it from being the speaker's own."""
    return bool(_DISBELIEF.search(before) or _SUPPOSED.search(before))


def is_described(before: str, after: str) -> bool:
    """Whether "the answer is" goes on to a phrase about a value: "the prime after 5"."""
    return bool(_DESCRIBED_BEFORE.fullmatch(before) or _DESCRIBED_AFTER.match(after))


def is_operand(before: str, after: str) -> bool:
    """Whether a box is only part of a formula. One that fills an equation's blank is not."""
    applied = _OPERATOR_BEFORE_BOX.search(before[-12:]) and "=" not in after.partition("\n")[0]
    return bool(applied or _OPERATOR_AFTER_BOX.match(after))


def is_qualified(before: str) -> bool:
    """Whether a text ends as a denial or a bound does: "not", "at least"."""
    return bool(_DENIED_BEFORE.search(before) or _BOUND_BEFORE.search(before))


def sets_the_scene(text: str, mention: Mention) -> bool:
    """Whether a mention is only a given, a reason or a pronoun: "in 2 days", "each one"."""
    before = text[max(0, mention.start - 60) : mention.start]
    return bool(
        text[mention.start : mention.end].lower() in ("one", "half", "a half")
        or CONDITION.search(before[-12:])
        or _GIVEN.search(before, max(0, len(before) - 40))
        or _REASON.search(before)
        or _DENIED_BEFORE.search(before[-30:])
    )


def fault(text: str, found: list[Mention], chosen: int) -> str:
    """Why the sentence around a mention makes it no answer: "hedged", "unreadable", or nothing."""
    mention = found[chosen]
    before, after = text[: mention.start], text[mention.end :]
    if mention.refusal or (len(found) == 1 and "(" not in text and is_plain(f"{before} {after}")):
        return mention.refusal
    worked = before.rstrip(" €£").endswith("=")  # the words before a result are about its working
    if (
        denied("" if worked and len(found) > 1 else before, after)
        or (not worked and _BOUND_BEFORE.search(before[-30:]))
        or _BOUND_AFTER.match(after)
        or not all(agree(mention, rival) for rival in _rivals(text, found, chosen))
    ):
        return "hedged"
    gaps = [
        text[found[at].end : found[at + 1].start]
        for at in (chosen - 1, chosen)
        if 0 <= at < len(found) - 1 and not (worked and at == chosen)
    ]
    applied = _APPLIED_BEFORE.search(before[-30:]) or _APPLIED_AFTER.match(after)
    called = before[-1:].isalpha() and text[mention.start] == "("
    operand = applied or called or before.lower().endswith("% of ")
    return "unreadable" if operand or any(map(_INFIX.fullmatch, gaps)) else ""


def _rivals(text: str, found: list[Mention], chosen: int) -> Iterator[Mention]:
    """The run of alternatives that the chosen mention stands in."""
    first = last = chosen
    while first and text[found[first - 1].end : found[first].start].strip() == "=":
        first -= 1
    offered = first and DOUBTFUL.search(text, found[first - 1].end, found[first].start)
    first = first if offered else chosen  # "2 + 2 = 4 or 2 + 3 = 5"
    while first and _are_alternatives(text, found[first - 1], found[first]):
        first -= 1
        yield found[first]
    while last + 1 < len(found) and _are_alternatives(text, found[last], found[last + 1]):
        last += 1
        yield found[last]


def _are_alternatives(text: str, left: Mention, right: Mention) -> bool:
    gap, after = text[left.end : right.start], text[right.end : right.end + 20]
    if gap.strip(" -") == ",":  # "4, 5" is a list; "12, 3 more than before" is not
        return not re.match(r"\s*(?!(?:or|and)\b)[^\W\d_]", after) or bool(
            DOUBTFUL.match(after[1:])
        )
    if gap.rstrip().endswith(",") and after.startswith(gap.rstrip(", ")):
        return True  # "4 figs, 5 figs"
    if gap.strip() == "(" and after.startswith(")"):
        return True
    if gap.strip() == "to" and text[: left.start].rstrip().endswith("from"):
        return False
    return len(gap) < 60 and bool(_ALTERNATIVE.fullmatch(gap))
