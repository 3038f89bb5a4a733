"""Estimating the counts from which the grammar's costs come.

    python -m groundo.evals.grammar_counts en_ewt-ud-dev.conllu elementary.jsonl gsm8k.jsonl \\
        --rows 2800

A treebank has tags and dependencies, but not this grammar's productions. So each of its sentences
is parsed with its tags given, and the derivation that agrees best with its dependencies is counted.
Each production's examples are counted too. Then come rounds over plain text (the `text` of JSON
Lines), in which each sentence's cheapest whole derivation is counted. ASDiv's rows, known by their
ids, are skipped, because they are for non-commercial use.
"""

from __future__ import annotations

import argparse
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from groundo.evals.treebank import Token, lattice_of, read_treebank, word_class
from groundo.grammar import split_sentences
from groundo.grammar.analysis import names_near
from groundo.grammar.chart import Chart
from groundo.grammar.costs import BIT, COUNTS, Costs
from groundo.grammar.dependencies import dependencies
from groundo.grammar.derivations import Derivation, Node, derivations, subtrees, whole
from groundo.grammar.grammar import TOP, Grammar, english_forms
from groundo.grammar.lattice import Leaf
from groundo.grammar.tagger import NUMERAL
from groundo.grammar.tokens import tokenize
from groundo.relations.lexicon.vocabulary import fold

Tally = Counter[tuple[str, str, str]]

CREDIT = """\
# Counts behind the grammar's costs, made by groundo.evals.grammar_counts: do not edit.
# They are derived from UD English EWT (Silveira et al. 2014, CC BY-SA 4.0) and from the text of
# SVAMP, AddSub, MultiArith, SingleEq, SingleOp and GSM8K; COUNTS-LICENSE.txt credits each.
"""
_NON_COMMERCIAL = ("asdiv", "nluds")
"""How the ids of ASDiv's rows begin. Nothing that is shipped may derive from them."""
_LONGEST = 28
_CANDIDATES = 30
_WIDE = 20 * BIT


def events(parts: Iterable[Node | Leaf]) -> Iterator[tuple[str, str, str]]:
    """What some phrases add to each table of counts."""
    for part in subtrees(*parts):
        name = part.category.name
        yield "profile", name, part.category.profile
        if isinstance(part, Node):
            yield "production", name, part.production.name
            for place, child in zip(part.production.children, part.children, strict=True):
                yield "slot", place.slot, child.category.profile
            continue
        text = " ".join(arc.text for arc in part.arcs)
        numeral = part.arcs[0].number is not None and name in ("num", "ordinal")
        word, lemma = (NUMERAL, NUMERAL) if numeral else (fold(text), part.lemma)
        yield "word", f"{name}/{part.tag}", word
        yield "tag", name, part.tag
        yield "lemma", name, lemma
        if part.start and text[0].isalpha() and word != "i":
            yield (
                "case",
                "name" if part.tag == "NNP" else "other",
                "upper" if text[0].isupper() else "lower",
            )
        for frame in part.category.features.get("frame", ()):
            yield "frame", lemma, frame


def _tagged_leaves(grammar: Grammar, tokens: Sequence[Token]) -> list[Leaf]:
    """The leaves that agree with a sentence's tags as closely as any leaves do."""

    def distance(leaf: Leaf) -> int:
        tag = tokens[leaf.start].tag
        return (leaf.tag != tag) + (word_class(leaf.tag) != word_class(tag))

    leaves = grammar.tagger.leaves(lattice_of(tokens))
    return [leaf._replace(cost=leaf.cost + _WIDE * distance(leaf)) for leaf in leaves]


def count_tags(grammar: Grammar, sentences: Iterable[list[Token]]) -> Tally:
    """A first count of words, before anything is parsed: each reading that has the right tag."""
    tally: Tally = Counter()
    for tokens in sentences:
        leaves = grammar.tagger.leaves(lattice_of(tokens))
        right = {
            (leaf.start, leaf.category.name): leaf
            for leaf in leaves
            if leaf.tag == tokens[leaf.start].tag and len(leaf.arcs) == 1
        }
        tally.update(
            event for event in events(right.values()) if event[0] not in ("frame", "profile")
        )
    return tally


def count_treebank(grammar: Grammar, sentences: Iterable[list[Token]]) -> Tally:
    """The counts of the derivations that agree best with a treebank."""
    tally: Tally = Counter()
    for tokens in sentences:
        if len(tokens) > _LONGEST:
            tally += count_tags(grammar, [tokens])
            continue

        def agreement(derivation: Derivation, tokens: list[Token] = tokens) -> int:
            return sum(
                (word.head == token.head) + token.relation.startswith(word.relation)
                for word, token in zip(dependencies(derivation), tokens, strict=True)
            )

        chart = Chart(_tagged_leaves(grammar, tokens), grammar.automaton, _WIDE)
        top, _ = grammar.top(chart)
        if top is not None:
            best = max(islice(derivations(top, _WIDE - 1), _CANDIDATES), key=agreement)
            tally.update(events(best.parts))
    return tally


def illustration(grammar: Grammar, name: str, example: str, margin: int) -> Derivation | None:
    """The cheapest derivation of an example that uses the production of this name, if near."""
    top = whole(grammar.chart(tokenize(example), margin), TOP)
    for derivation in islice(derivations(top, margin), 500) if top else ():
        nodes = (part for part in subtrees(*derivation.parts) if isinstance(part, Node))
        if any(node.production.name == name for node in nodes):
            return derivation
    return None


def count_examples(grammar: Grammar) -> Tally:
    """The counts of the examples in the rule files."""
    tally: Tally = Counter()
    for name, examples in {p.name: p.examples for p in grammar.productions}.items():
        for example in examples:
            if derivation := illustration(grammar, name, example, _WIDE):
                tally.update(events(derivation.parts))
    return tally


def count_text(grammar: Grammar, texts: Iterable[str]) -> Tally:
    """The counts of each sentence's cheapest derivation, unless it is long, lax or a repeat."""
    tally: Tally = Counter()
    seen = set()
    for text in texts:
        for span in split_sentences(text):
            arcs = tokenize(text, span)
            key = tuple(arc.text for arc in arcs if arc.text.islower() and not arc.number)
            if len(arcs) > _LONGEST or key in seen:
                continue
            seen.add(key)
            if top := whole(grammar.chart(arcs, 0, names_near(text, span)), TOP):
                parts = next(derivations(top, 0)).parts
                nodes = [part for part in subtrees(*parts) if isinstance(part, Node)]
                if all(node.production.usage != "lax" for node in nodes):
                    tally.update(events(parts))
    return tally


def estimate(sentences: Sequence[list[Token]], texts: Sequence[str], rounds: int = 3) -> Tally:
    """Counts from a treebank, the examples and plain text. Each round reads a part of the text."""

    def grammar(counts: Tally) -> Grammar:
        return Grammar(english_forms(), Costs(counts))

    first = grammar(count_tags(grammar(Counter()), sentences))
    second = grammar(count_treebank(first, sentences[::2]) + count_examples(first))
    tally = count_treebank(second, sentences) + count_examples(second)
    for part in range(rounds):
        tally += count_text(grammar(tally), texts[part::rounds])
    return tally


def free_texts(path: Path) -> Iterator[str]:
    """The `text` of each row of JSON Lines, but for those whose licence forbids commercial use."""
    for row in map(json.loads, path.read_bytes().splitlines()):
        if not str(row.get("id")).lower().startswith(_NON_COMMERCIAL):
            yield row["text"]


def main() -> None:
    """Write the counts for the files named on the command line."""
    parser = argparse.ArgumentParser(description="Estimate the grammar's counts.")
    parser.add_argument("treebank", type=Path)
    parser.add_argument("texts", type=Path, nargs="*")
    parser.add_argument("--rows", type=int, help="how many rows of each text file to read")
    parser.add_argument("--output", type=Path, default=COUNTS)
    options = parser.parse_args()
    texts = [text for path in options.texts for text in islice(free_texts(path), options.rows)]
    tally = estimate(list(read_treebank(options.treebank.read_text(encoding="utf-8"))), texts)
    rows = ("\t".join((*key, str(count))) + "\n" for key, count in sorted(tally.items()))
    options.output.write_text(CREDIT + "".join(rows), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
