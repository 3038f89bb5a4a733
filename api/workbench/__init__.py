"""The workbench: query, explain and change any of groundo's relations."""

from groundo.workbench.answers import answer_json
from groundo.workbench.workbench import Workbench

__all__ = ["Workbench", "answer_json"]
