"""`grade_answer` in the shapes that reinforcement-learning trainers call."""

from collections.abc import Mapping, Sequence
from typing import Any

from groundo.evals.grading.answers.gold import read_gold
from groundo.evals.grading.answers.grade import grade_answer

#: The columns in which a data set may keep its gold answers. The first that is present is used.
GOLD_COLUMNS = ("gold", "answer", "ground_truth", "solution")


def trl_reward(completions: Sequence[Any], **columns: Any) -> list[float | None]:
    """A reward function for TRL: 1.0 for each completion that is right, and 0.0 otherwise.

    A completion is a string or a list of messages, of which the assistant's last is graded. A row
    with no usable gold gets None, which TRL leaves out of its rewards.

    >>> trl_reward(["#### 7", [{"role": "assistant", "content": "Six."}], "7"], answer=[7, 7, ""])
    [1.0, 0.0, None]
    """
    name = next((name for name in GOLD_COLUMNS if name in columns), None)
    if name is None:
        raise ValueError(f"the data set needs one of the columns {', '.join(GOLD_COLUMNS)}")
    golds = columns[name]
    if isinstance(golds, str) or len(golds) != len(completions):
        raise ValueError(f"the column {name} must hold one answer for each completion")
    pairs = zip(golds, completions, strict=True)
    return [_reward(gold, text_of(completion)) for gold, completion in pairs]


def compute_score(
    data_source: object = None,
    solution_str: Any = None,
    ground_truth: Any = None,
    extra_info: object = None,
    **more: Any,
) -> Any:
    """A reward function for verl: 1.0 if `solution_str` gives `ground_truth`, and 0.0 otherwise.

    verl's batch manager passes `solution_strs` and `ground_truths`, and gets a list. It cannot
    take None, so a row with no usable gold gets 0.0. Other keywords are ignored.

    >>> compute_score("gsm8k", "She has a dozen left.", "12", memory_limit_mb=1024)
    1.0
    >>> compute_score(data_sources=["a", "b"], solution_strs=["3", "4"], ground_truths=[3, 5])
    [1.0, 0.0]
    """
    responses, golds = (
        more.get("solution_strs", solution_str),
        more.get("ground_truths", ground_truth),
    )
    if isinstance(responses, str):
        return _reward(golds, responses) or 0.0
    if responses is None or golds is None or isinstance(golds, str) or len(golds) != len(responses):
        raise ValueError("give a solution_str, or solution_strs with as many ground_truths")
    return [_reward(*pair) or 0.0 for pair in zip(golds, responses, strict=True)]


def _reward(gold: object, response: str) -> float | None:
    try:
        wanted = read_gold(gold)
    except (TypeError, ValueError):
        return None
    return float(grade_answer(wanted, response).equal)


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
