"""S-expressions, the clause engine, kanren goals and the firewall."""

from groundo.relations.errors import BudgetExceeded as BudgetExceeded
from groundo.relations.errors import InstantiationError as InstantiationError
from groundo.relations.errors import RuleError as RuleError
from groundo.relations.foreign import PythonRelation as PythonRelation
from groundo.relations.foreign import function_relation as function_relation
from groundo.relations.program import Program as Program
from groundo.relations.session import Answer as Answer
from groundo.relations.session import Session as Session
from groundo.relations.terms import Features as Features
from groundo.relations.terms import Var as Var
