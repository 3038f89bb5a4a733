"""groundo's goals inside a plain kanren program: python examples/plain_kanren.py"""

from kanren import conde, eq, membero, run, var

from groundo.relations import Features, Program, admissibleo, scalaro, verb_kindo
from groundo.relations.goals import neq

verb, kind, value, who, node = var(), var(), var(), var(), var()

# Which of these verbs leave their subject with less?
losing = conde([eq(kind, "subtract")], [eq(kind, "transfer")])
verbs = membero(verb, ("found", "ate", "lent"))
print(sorted(set(run(0, verb, verbs, losing, verb_kindo(verb, kind)))))

# A number that is read from words, then checked against a sentence.
claim = Features(source="Ines lent Omar 12 maps.", kind="transfer", value=value, target=who)
print(run(0, (value, who), scalaro("twelve", value), admissibleo(("candidate", claim))))

# Left recursion, which kanren alone cannot run, under a constraint.
patho = Program("""
    (edge a b) (edge b c) (edge c a)
    (<- (path ?x ?y) (path ?x ?z) (edge ?z ?y))
    (<- (path ?x ?y) (edge ?x ?y))
""").goal("path")
print(run(0, node, neq(node, "a"), patho("a", node)))
