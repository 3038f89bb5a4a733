"""Labelled examples, from our own format or from data sets as their authors publish them."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

OWN_PROBLEMS = Path(__file__).parent.parent / "problems.jsonl"
LABEL_ERRORS = Path(__file__).parent.parent / "label_errors.tsv"

TEXT_FIELDS = ("text", "question", "problem", "squestion")
_ANSWER_FIELDS = ("answer", "lsolutions")
_NUMBER = re.compile(
    r"(?P<sign>-?)\$?(?:(?P<whole>\d+) (?=\d+/))?"
    r"(?P<rest>\d+/0*[1-9]\d*|(?:[1-9]\d{0,2}(?:,\d{3})+|\d+|(?=\.\d))(?:\.\d*)?(?:e[-+]?\d\d?)?)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Problem:
    """A word problem. Its `label` is the answer, or None if it has none."""

    id: str
    source: str
    text: str
    label: Fraction | None


@dataclass(frozen=True)
class Passage:
    """A text to correct. Any one of its `references` is right."""

    id: str
    source: str
    text: str
    references: tuple[str, ...]


class Unscorable(ValueError):
    """A well-formed row whose label is not one number, such as a name or a time of day."""


class DecimalComma(Unscorable):
    """A label such as 2,5. In a table, it puts the meaning of 1.200 and 1,200 in doubt too."""


def example(record: Mapping[str, Any], id: object, source: str) -> Problem | Passage:
    """Read one row. `source` serves if the row names none, and its id is not SOURCE-NUMBER.

    >>> example({"question": "How many?", "answer": "6 * 200\\n#### 1,200"}, 1, "gsm8k")
    Problem(id='gsm8k-1', source='gsm8k', text='How many?', label=Fraction(1200, 1))
    """
    fields = {name.strip().casefold(): value for name, value in record.items()}
    id = str(fields.get("iindex", id))
    id = f"{source}-{id}" if id.isdigit() else id
    family = re.fullmatch(r"(.+)-\d+", id)
    source = str(fields.get("source") or (family[1] if family else source))
    text = next((fields[name] for name in TEXT_FIELDS if name in fields), None)
    if not isinstance(text, str) or (not text.strip() and "references" not in fields):
        raise ValueError("the row has no text, question or problem")
    if isinstance(fields.get("body"), str) and "text" not in fields:
        text = f"{fields['body'].strip()} {text.strip()}"
    if "references" in fields or "reference" in fields:
        references = fields.get("references", fields.get("reference"))
        references = [references] if isinstance(references, str) else references
        if not isinstance(references, list) or {type(each) for each in references} != {str}:
            raise ValueError("the references must be a list of one or more texts")
        return Passage(id, source, text, tuple(references))
    if str(fields.get("answerable")).strip().casefold() in ("false", "0", "no"):
        # As in UMWP, whatever the row gives as its answer.
        return Problem(id, source, text, None)
    for name in _ANSWER_FIELDS:
        if name in fields:
            return Problem(id, source, text, _label(fields[name]))
    raise ValueError("the row has neither an answer nor references")


def fingerprint(text: str) -> str:
    """A name for a problem that holds in any file, however its text is spaced or punctuated.

    >>> fingerprint("Al has 2 figs . How many ?") == fingerprint("Al has 2 figs. how many?")
    True
    """
    return hashlib.sha256(re.sub(r"[^a-z0-9]", "", text.lower()).encode()).hexdigest()[:16]


def _label(answer: object) -> Fraction | None:
    if isinstance(answer, list) and len(answer) == 1:
        (answer,) = answer
    if answer is None or not str(answer).strip():
        return None
    # GSM8K puts its answer after the working, and ASDiv puts a unit in brackets after it.
    figure = re.sub(r"\([^()]*\)\s*$", "", str(answer).rpartition("####")[2]).strip()
    if not (number := _NUMBER.fullmatch(figure)):
        kind = DecimalComma if re.fullmatch(r"-?[\d.]+,\d+", figure) else Unscorable
        raise kind(f"the label {figure:.40} is not one number")
    size = Fraction(number["whole"] or 0) + Fraction(number["rest"].replace(",", ""))
    return -size if number["sign"] else size


def asdiv_records(xml: str) -> Iterator[dict[str, Any]]:
    """The problems of ASDiv.xml."""
    try:
        root = ElementTree.fromstring(xml.lstrip())
    except ElementTree.ParseError as error:
        raise ValueError(f"not valid XML: {error}") from None
    for problem in root.iter("Problem"):
        yield {"id": problem.get("ID"), **{part.tag: part.text or "" for part in problem}}


def m2_records(lines: Iterable[str]) -> Iterator[dict[str, Any]]:
    """The sentences of an M2 file, with one reference for each annotator.

    An edit that runs past the end of its sentence, as a few of JFLEG's do, stops at the end.
    """
    words: list[str] | None = None
    edits: dict[str, list[tuple[int, int, list[str]]]] = {}
    for number, line in enumerate(map(str.strip, lines), 1):
        if line == "S" or line.startswith("S "):
            if words is not None:
                yield _m2_record(words, edits.values())
            words, edits = line.split()[1:], {}
        elif line:
            match = re.fullmatch(r"A (-?\d+) (-?\d+)\|\|\|(.*?)\|\|\|(.*?)\|\|\|.*\|\|\|(.*)", line)
            if not match or words is None:
                raise ValueError(f"line {number}: not a sentence or an edit of the M2 format")
            start, end, kind, correction, annotator = match.groups()
            own = edits.setdefault(annotator, [])
            if kind not in ("noop", "UNK", "Um"):
                replacement = correction.split("||")[0].replace("-NONE-", "").split()
                own.append((int(start), int(end), replacement))
    if words is not None:
        yield _m2_record(words, edits.values())


def _m2_record(
    words: list[str], annotators: Iterable[list[tuple[int, int, list[str]]]]
) -> dict[str, Any]:
    references = []
    for edits in annotators:
        corrected, done = [], 0
        for start, end, replacement in sorted(edits, key=lambda edit: edit[:2]):
            corrected += words[done:start] + replacement
            done = max(done, end)
        references.append(_detokenise(corrected + words[done:]))
    return {"text": _detokenise(words), "references": references or [_detokenise(words)]}


def _detokenise(words: list[str]) -> str:
    """Close the gaps that a treebank tokeniser opens, so that they are not taken for errors."""
    text = re.sub(r'" (.*?) "', r'"\1"', " ".join(words))
    return re.sub(r" (?=[.,;:!?%)\]]|n't\b|'(?:s|m|d|ll|re|ve)\b)|(?<=[(\[$]) ", "", text)
