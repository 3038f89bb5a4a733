"""S-expressions, the clause engine, kanren goals and the firewall."""

from groundo.relations.errors import BudgetExceeded as BudgetExceeded
from groundo.relations.errors import InstantiationError as InstantiationError
from groundo.relations.errors import RuleError as RuleError
from groundo.relations.firewall import CandidateOperation as CandidateOperation
from groundo.relations.firewall import Comparison as Comparison
from groundo.relations.firewall import Firewall as Firewall
from groundo.relations.firewall import Operation as Operation
from groundo.relations.firewall import Quantity as Quantity
from groundo.relations.firewall import Rate as Rate
from groundo.relations.firewall import admissibleo as admissibleo
from groundo.relations.firewall import anchoro as anchoro
from groundo.relations.firewall import built_in_firewall as built_in_firewall
from groundo.relations.firewall import roundtrip_admissible as roundtrip_admissible
from groundo.relations.firewall import verb_kindo as verb_kindo
from groundo.relations.firewall import violationo as violationo
from groundo.relations.foreign import PythonRelation as PythonRelation
from groundo.relations.foreign import function_relation as function_relation
from groundo.relations.program import Program as Program
from groundo.relations.scalars import hazardo as hazardo
from groundo.relations.scalars import scalaro as scalaro
from groundo.relations.session import Answer as Answer
from groundo.relations.session import Session as Session
from groundo.relations.terms import Features as Features
from groundo.relations.terms import Var as Var
