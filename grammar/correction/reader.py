"""Reading error productions, and reporting each fault in one with its place."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from groundo.grammar.categories import GrammarError
from groundo.grammar.correction.forest import BEYOND, MARGIN
from groundo.grammar.correction.patterns import FORMS, WORD_FEATURES
from groundo.grammar.correction.rule import CONTEXTS, Rule, is_call
from groundo.grammar.costs import BIT
from groundo.grammar.grammar import english
from groundo.relations.clauses import LIBRARY, calls, parse_body
from groundo.relations.errors import Place, RuleError, did_you_mean
from groundo.relations.program import Program
from groundo.relations.sexp import Form, read_forms, show
from groundo.relations.terms import Features, Term, Var, split, substitute, variables

DEEPEST = 12
"""How deeply a pattern or a template may nest."""

_OPTIONS = (
    *("pattern", "template", "when", "cost", "category", "message", "fixes", "allows"),
    *("weighed", "within", "enabled", "sure", *CONTEXTS),
)


def expand_patterns(forms: list[Form], known: Features) -> tuple[list[Form], Features]:
    """Take in each `(pattern NAME PATTERN)`, and put it for each `(NAME)` of a pattern."""
    patterns, rest = dict(known), []

    def expand(term: Term) -> Term:
        if isinstance(term, Features):
            return Features(
                {k: expand(v) if k in ("pattern", *CONTEXTS) else v for k, v in term.items()}
            )
        if not isinstance(term, tuple):
            return term
        if len(term) == 1 and term[0] in patterns:
            return patterns[term[0]]
        expanded = tuple(map(expand, term))
        return term if expanded == term else expanded

    for form in forms:
        match form.term:
            case ("pattern", str(name), body):
                patterns[name] = expand(body)
            case _:
                rest.append(form)
    return [replace(f, term=expand(f.term)) if is_rule(f) else f for f in rest], Features(patterns)


def is_rule(form: Form) -> bool:
    """Whether a form is an error production, and not a clause."""
    return isinstance(form.term, tuple) and form.term[:1] == ("rule",)


def read_term(text: str, file: str) -> Form:
    """The one term of a text."""
    forms = read_forms(text, file)
    if len(forms) != 1:
        place = forms[1].place if forms else Place(file, text, 0)
        raise RuleError(f"expected one term, found {len(forms)}", place)
    return forms[0]


def read_rule(form: Form, program: Program) -> Rule:
    """The rule of a `(rule ID :option value ...)`, whose goals are those of `program`."""
    items, options = split(form.term)
    if len(items) != 2 or not isinstance(items[1], str) or not items[1]:
        raise RuleError("write a rule as (rule ID :pattern ... :template ...)", form.place)
    for key in options:
        if key not in _OPTIONS:
            raise RuleError(f"a rule has no :{key}{did_you_mean(key, _OPTIONS)}", form.place)
    for key in ("pattern", "template", *CONTEXTS):
        _check_shape(options.get(key, ""), form, 1)
    pattern, template, constraint = (options.get(key) for key in ("pattern", "template", "when"))
    for goal in calls(parse_body([] if constraint is None else [constraint], form, form.term)):
        if not program.database.defines(goal.key) and goal.key not in LIBRARY:
            raise program.database.unknown(goal)
    bound = variables((pattern, options.get("after"), options.get("before"), constraint))
    for variable in variables(template):
        if variable not in bound:
            message = f"the template uses {variable}, which nothing binds"
            raise RuleError(message, form.place_of_variable(variable))
    contexts = Features((side, options[side]) for side in CONTEXTS if side in options)
    named = variables((bound, contexts))
    numbers = {variable: Var(str(place)) for place, variable in enumerate(named, 1)}
    weighed = _switch(form, "weighed", "no")
    return Rule(
        id=items[1],
        pattern=substitute(pattern, numbers),
        template=substitute(template, numbers),
        constraint=substitute(constraint, numbers),
        cost=_bits(form, "cost", 1),
        contexts=substitute(contexts, numbers),
        category=_text(form, "category", "custom"),
        weighed=weighed,
        within=_within(form, 8 if weighed else 0),
        enabled=_switch(form, "enabled", "yes"),
        sure=_choice(form, "sure", "yes", ("yes", "no", "prose", "parsed")),
        message=_text(form, "message", f"The rule {items[1]} applies."),
        fixes=_fixes(form),
        allows=_texts(form, "allows"),
        names=tuple(variable.name for variable in named),
        form=form,
        program=program,
    )


def check_categories(rule: Rule) -> None:
    """Raise unless the categories, features and values of a rule are those of the grammar."""
    options = split(rule.form.term)[1]
    for key in ("pattern", *CONTEXTS):
        _check_names(options.get(key), rule, FORMS)
    _check_names(options.get("template"), rule, ("seq", "exactly", "word"))


def _check_names(term: Term, rule: Rule, forms: tuple[str, ...]) -> None:
    if not isinstance(term, tuple) or ("exactly" in forms and is_call(term, rule.program)):
        return
    (name, *parts), features = split(term)
    signature, place = english().signature, rule.form.place_of(term)
    if name not in forms and name not in signature.carried:
        what = "category or relation" if "exactly" in forms else "category"
        raise RuleError(f"{name} is not a {what}{did_you_mean(name, signature.carried)}", place)
    for key, test in features.items():
        if key not in WORD_FEATURES:
            try:
                signature.values(name, key, () if isinstance(test, Var) else test)
            except GrammarError as error:
                message = f"{name} has no feature :{key}" if name in forms else str(error)
                raise RuleError(message, place) from None
    for part in parts:
        _check_names(part, rule, forms)


def _check_shape(term: Term, form: Form, depth: int) -> None:
    if isinstance(term, str | int | Var):
        return
    if not isinstance(term, tuple) or not term or not isinstance(term[0], str):
        message = f"expected a word, a variable or a list that begins with a name: {show(term)}"
        raise RuleError(message, form.place_of(term))
    if depth > DEEPEST:
        raise RuleError(f"this nests more than {DEEPEST} deep", form.place_of(term))
    for part in split(term)[0][1:]:
        _check_shape(part, form, depth + 1)


def _bits(form: Form, key: str, default: int) -> Fraction:
    value = split(form.term)[1].get(key, default)
    if not isinstance(value, int | Fraction) or value < 0:
        raise RuleError(f":{key} is a number of bits, at least 0, not {show(value)}", form.place)
    return Fraction(value)


def _within(form: Form, default: int) -> Fraction:
    if split(form.term)[1].get("within") == "any":
        return Fraction(BEYOND, BIT)
    if (within := _bits(form, "within", default)) * BIT > MARGIN:
        raise RuleError(f":within is at most {MARGIN // BIT}, or any", form.place)
    return within


def _text(form: Form, key: str, default: str) -> str:
    value = split(form.term)[1].get(key, default)
    if not isinstance(value, str):
        raise RuleError(f":{key} is a text, not {show(value)}", form.place_of(value))
    return value


def _choice(form: Form, key: str, default: str, choices: tuple[str, ...]) -> str:
    if (value := _text(form, key, default)) not in choices:
        raise RuleError(f":{key} is {' or '.join(choices)}, not {value}", form.place)
    return value


def _switch(form: Form, key: str, default: str) -> bool:
    return _choice(form, key, default, ("yes", "no")) == "yes"


def _texts(form: Form, key: str) -> tuple[str, ...]:
    value = split(form.term)[1].get(key, ())
    texts = value if isinstance(value, tuple) else (value,)
    if not all(isinstance(text, str) for text in texts):
        raise RuleError(f":{key} is a text or a list of texts", form.place_of(value))
    return texts


def _fixes(form: Form) -> tuple[tuple[str, str], ...]:
    value = split(form.term)[1].get("fixes", ())
    nested = isinstance(value, tuple) and all(isinstance(item, tuple) for item in value)
    pairs = tuple(value) if nested else (value,)
    for pair in pairs:
        if not (isinstance(pair, tuple) and [type(text) for text in pair] == [str, str]):
            message = ':fixes is ("wrong" "right"), or a list of such pairs'
            raise RuleError(message, form.place_of(value))
    return pairs
