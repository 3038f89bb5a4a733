"""The firewall's own small words, as `words.rules` lists them."""

from pathlib import Path

from groundo.relations.sexp import read_file

_FACTS = [form.term for form in read_file(Path(__file__).with_name("words.rules"))]

WORDS: dict[str, frozenset[str]] = {
    group: frozenset(words) for head, group, words in _FACTS if head == "words"
}
AUXILIARIES: dict[str, tuple[str, ...]] = {
    lemma: forms for head, lemma, forms in _FACTS if head == "auxiliary"
}
CURRENCIES: dict[str, str] = {sign: unit for head, sign, unit in _FACTS if head == "currency"}
