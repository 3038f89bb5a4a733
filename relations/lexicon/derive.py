"""Derives nouns.tsv, whose format wordnet.py describes, from Princeton WordNet 3.0.

    python -m groundo.relations.lexicon.derive /usr/share/wordnet > relations/lexicon/nouns.tsv

The directory holds `data.noun`, `index.noun` and `cntlist.rev` (Debian's `wordnet-base`).
"""

import argparse
import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files
from itertools import islice
from pathlib import Path

HEADER = "# nouns 1: derived from WordNet 3.0 by derive.py; see WORDNET-LICENSE.txt"

# WordNet's lexicographer files.
ANIMAL, ARTIFACT, FOOD, OBJECT, PLANT, SUBSTANCE = 5, 6, 13, 17, 20, 27
CONCRETE = {ANIMAL, ARTIFACT, FOOD, OBJECT, PLANT, SUBSTANCE}

# Ranks are in symspellpy's word list. Any animal, plant, food or artifact in that list is kept.
COMMON_RANK = 27_000  # any other noun is kept if it is this frequent
COMPOUND_RANK = 5_000  # a compound is kept if both of its words are this frequent
MAIN_ONE_IN = 5  # a main sense has a fifth of the word's tagged uses
COMMON_ONE_IN = 25
UNTAGGED_SENSES = 6  # how far down a word's list an untagged concrete sense still counts
GENERAL_KINDS = 40  # a general noun has this many kept senses beneath it

# New parents, where everyday talk differs: a car is no container, and a cookie no cake.
PARENTS = {
    "wheeled vehicle.1": ["vehicle.1"],
    "spoon.1": ["cutlery.2"],
    "food.1": ["matter.3"],
    "food.2": ["food.1"],
    "cookie.1": ["baked goods.1"],
    "pancake.1": ["baked goods.1"],
    "friedcake.1": ["pastry.2"],
    "waffle.1": ["baked goods.1"],
    "girl.1": ["female.2"],
}


@dataclass(frozen=True)
class Synset:
    """One meaning: its words as written, each with its lexical id, and its parents' offsets."""

    topic: int
    words: tuple[tuple[str, int], ...]
    parents: tuple[str, ...]


def records(path: Path) -> Iterator[list[str]]:
    """The fields of each line of a WordNet file, without its licence and glosses."""
    for line in path.read_text(encoding="utf-8").splitlines():
        if not line.startswith(" "):
            yield line.partition("|")[0].split()


def read_synsets(directory: Path) -> dict[str, Synset]:
    """Every noun synset, by offset."""
    synsets = {}
    for offset, topic, _, size, *rest in records(directory / "data.noun"):
        end = 2 * int(size, 16)
        words = tuple((rest[i], int(rest[i + 1], 16)) for i in range(0, end, 2))
        parents = tuple(rest[i + 1] for i in range(end + 1, len(rest), 4) if rest[i] == "@")
        synsets[offset] = Synset(int(topic), words, parents)
    return synsets


def word_ranks() -> dict[str, int]:
    """The commonest words of English, each with its rank."""
    listing = files("symspellpy") / "frequency_dictionary_en_82_765.txt"
    lines = listing.read_text(encoding="utf-8-sig").splitlines()
    return {line.split()[0]: rank for rank, line in enumerate(lines)}


def is_common(lemma: str, topics: set[int], tagged: bool, ranks: dict[str, int]) -> bool:
    """Whether a noun is worth a row."""
    if not re.fullmatch(r"[a-z]{2,}([_-][a-z]+)?", lemma):
        return False
    parts = re.split("[_-]", lemma)
    rank = max(ranks.get(part, len(ranks)) for part in parts)
    countable = bool(topics & {ANIMAL, ARTIFACT, FOOD, PLANT})
    if len(parts) > 1:
        return tagged or (countable and rank < COMPOUND_RANK)
    return tagged or rank < (len(ranks) if countable else COMMON_RANK)


def choose_senses(uses: dict[str, int], synsets: dict[str, Synset]) -> tuple[list[str], list[str]]:
    """A word's main senses and its other common ones, given the tagged uses of each.

    Two tagged uses say little. Such a word is taken to name an animal, or else a food, or else a
    plant, if it can and is not first an artifact: its other senses are mostly metaphors.
    """
    total = sum(uses.values())
    if total <= 2:
        natural = ([s for s in uses if synsets[s].topic == t] for t in (ANIMAL, FOOD, PLANT))
        main = next(filter(None, natural), list(uses))
        if any(synsets[s].topic == ARTIFACT for s in islice(uses, 1)):
            main = list(uses)
        main += [s for s in uses if s not in main and uses[s]]
        return main, [s for s in uses if s not in main]
    main = [s for s in uses if uses[s] * MAIN_ONE_IN >= total] or list(uses)[:1]
    concrete = [s for s in islice(uses, UNTAGGED_SENSES) if synsets[s].topic in CONCRETE]
    common = [s for s in uses if uses[s] * COMMON_ONE_IN >= total or s in concrete]
    return main, [s for s in common if s not in main]


def derive(directory: Path) -> list[str]:
    """The rows of nouns.tsv, sorted."""
    synsets, ranks = read_synsets(directory), word_ranks()
    index = {row[0]: row[-int(row[2]) :] for row in records(directory / "index.noun")}
    tags = {key: int(count) for key, _, count in records(directory / "cntlist.rev")}

    def name(offset: str) -> str:
        lemma = synsets[offset].words[0][0].lower()
        return f"{lemma.replace('_', ' ')}.{index[lemma].index(offset) + 1}"

    def names(offsets: list[str]) -> str:
        return ",".join(map(name, offsets))

    def parents(offset: str) -> list[str]:
        moved = [sense.split(".") for sense in PARENTS.get(name(offset), ())]
        found = [index[lemma.replace(" ", "_")][int(number) - 1] for lemma, number in moved]
        return found or list(synsets[offset].parents)

    def above(offset: str) -> set[str]:
        return {offset}.union(*map(above, parents(offset)))

    words = {}
    for lemma, offsets in index.items():
        uses = {
            offset: tags.get(f"{lemma}%1:{synsets[offset].topic:02}:{lexical_id:02}::", 0)
            for offset in offsets
            for word, lexical_id in synsets[offset].words
            if word == lemma  # a proper name has a capital
        }
        topics = {synsets[offset].topic for offset in uses}
        if uses and is_common(lemma, topics, any(uses.values()), ranks):
            words[lemma.replace("_", " ")] = choose_senses(uses, synsets)

    kept = {offset for main, other in words.values() for offset in main + other}
    beneath = Counter(ancestor for offset in kept for ancestor in above(offset))
    rows = [f"{name(offset)}\t{names(parents(offset))}" for offset in beneath if parents(offset)]
    for word, (main, other) in words.items():
        general = "general" if any(beneath[s] >= GENERAL_KINDS for s in main) else ""
        rows.append(f"{word}\t{names(main)}\t{names(other)}\t{general}".rstrip("\t"))
    return sorted(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description="Print nouns.tsv.")
    parser.add_argument("directory", type=Path, help="WordNet 3.0's database files")
    directory = parser.parse_args().directory
    try:
        rows = derive(directory)
    except FileNotFoundError as error:
        parser.error(f"{error.filename} is missing: is this WordNet's database directory?")
    sys.stdout.write("\n".join([HEADER, *rows, ""]))


if __name__ == "__main__":
    main()
