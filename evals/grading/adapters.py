"""`grade_answer` in the shapes that reinforcement-learning trainers call."""

from collections.abc import Mapping, Sequence
from typing import Any

from groundo.evals.grading.answers.grade import grade_answer

#: The columns in which a data set may keep its gold answers. The first that is present is used.
GOLD_COLUMNS = ("gold", "answer", "ground_truth", "solution")


def trl_reward(completions: Sequence[Any], **columns: Any) -> list[float]:
    """A reward function for TRL: 1.0 for each completion that is right, and 0.0 otherwise.

    A completion is a string or a list of messages, of which the assistant's last is graded.

    >>> trl_reward(["#### 7", [{"role": "assistant", "content": "Six."}]], answer=[7, 7])
    [1.0, 0.0]
    """
    name = next((name for name in GOLD_COLUMNS if name in columns), None)
    if name is None:
        raise ValueError(f"the data set needs one of the columns {', '.join(GOLD_COLUMNS)}")
    golds = columns[name]
    if isinstance(golds, str) or len(golds) != len(completions):
        raise ValueError(f"the column {name} must hold one answer for each completion")
    pairs = zip(golds, completions, strict=True)
    return [float(grade_answer(gold, text_of(completion)).equal) for gold, completion in pairs]


def compute_score(
    data_source: object, solution_str: str, ground_truth: object, extra_info: object = None
) -> float:
    """A reward function for verl: 1.0 if `solution_str` gives `ground_truth`, and 0.0 otherwise.

    >>> compute_score("gsm8k", "She has a dozen left.", "12")
    1.0
    """
    return float(grade_answer(ground_truth, solution_str).equal)


def text_of(completion: Any) -> str:
    """The text of a completion. What a user or a tool said is never taken as the answer."""
    if isinstance(completion, str):
        return completion
    if not isinstance(completion, Sequence) or not all(isinstance(m, Mapping) for m in completion):
        raise TypeError("a completion must be a string or a list of messages")
    own = [message for message in completion if message.get("role", "assistant") == "assistant"]
    content = (own[-1].get("content") if own else None) or ""
    if isinstance(content, str):
        return content
    return "\n".join(part.get("text") or "" for part in content if isinstance(part, Mapping))
