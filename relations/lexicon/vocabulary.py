"""What the files in `parts_of_speech/` say: closed classes, and lists of open-class words.

(words (dt :number singular) DT "a" "an")     a category, a Penn tag, and its words
(words (neg) RB "not" ("n't" "not"))          a word whose lemma differs comes with it
(words (adv) RB "at least")                   a fixed expression of several words
(words (standard) IN "as" :after ("as"))      only after, or `:unless-after`, such a word
(words (pos) POS "'" :follows ("s"))          only next after a word that ends so
(frame double "give" "lend")                  the verbs that take a frame
(listed titles "mr" "mrs")                    any other list that the lexicon consults
"""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path

from groundo.relations.sexp import read_file
from groundo.relations.terms import Features, Term, split

FILES = sorted(Path(__file__).with_name("parts_of_speech").glob("*.rules"))
_CONTEXTS = ("after", "unless-after", "follows")


@dataclass(frozen=True, slots=True)
class Entry:
    """One reading of a closed-class word, and the earlier words that allow or forbid it."""

    name: str
    features: Features
    tag: str
    lemma: str
    after: tuple[str, ...] = ()
    unless_after: tuple[str, ...] = ()
    follows: tuple[str, ...] = ()


@dataclass(slots=True)
class Vocabulary:
    """Closed-class entries by their words, verbs' frames by lemma, and named lists."""

    entries: dict[str, list[Entry]] = field(default_factory=dict)
    frames: dict[str, list[str]] = field(default_factory=dict)
    lists: dict[str, frozenset[str]] = field(default_factory=dict)

    def listed(self, name: str) -> frozenset[str]:
        """The words of a named list."""
        return self.lists[name]

    def is_function_word(self, word: str) -> bool:
        """Whether a lower-case word belongs to closed classes only."""
        return word in self.entries and word not in self.lists["also-open"]

    def add(self, term: Term) -> None:
        """Take in one form."""
        (kind, name, *words), options = split(term)
        if kind == "frame":
            for word in words:
                self.frames.setdefault(word, []).append(name)
        elif kind == "listed":
            self.lists[name] = self.lists.get(name, frozenset()).union(words)
        else:
            (category,), features = split(name)
            context = [options.get(key, ()) for key in _CONTEXTS]
            for item in words[1:]:
                word, lemma = item if isinstance(item, tuple) else (item, item)
                entry = Entry(category, features, words[0], options.get("lemma", lemma), *context)
                self.entries.setdefault(word, []).append(entry)


@lru_cache(maxsize=1 << 14)
def fold(text: str) -> str:
    """A word as the lexicon lists it: in lower case, with plain apostrophes and hyphens."""
    return text.lower().replace("’", "'").replace(" - ", "-")


@cache
def vocabulary() -> Vocabulary:
    """The vocabulary of English."""
    words = Vocabulary()
    for path in FILES:
        for form in read_file(path):
            words.add(form.term)
    return words
