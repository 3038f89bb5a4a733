"""The word lists of words.rules, as parts of regular expressions."""

import re
from pathlib import Path

from groundo.relations.sexp import read_file

FACTS = [form.term for form in read_file(Path(__file__).with_name("words.rules"))]

GROUPS = {fact[1]: fact[2] for fact in FACTS if fact[0] == "words"}

ANY = {
    group: "(?:{})".format(
        "|".join(map(re.escape, sorted(words, key=len, reverse=True))).replace("'", "['’]")
    )
    for group, words in GROUPS.items()
}
"""For each group, a pattern that matches any of its words."""
