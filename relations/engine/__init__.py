"""The tabled engine, which has two tiers with one meaning.

Most calls have ground answers. For each binding pattern of a predicate, `compiler` writes a
Python function of nested loops, which `tables` memoises or runs to a fixpoint. When that code
meets a term with variables left in it, the call starts again on `machine`, which has full
unification and disequality constraints, and gives its answers lazily.
"""
