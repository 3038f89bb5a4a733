"""Graders, data-set formats, scoring, reports and benchmarks."""

from groundo.evals.grading.adapters import compute_score as compute_score
from groundo.evals.grading.adapters import trl_reward as trl_reward
from groundo.evals.grading.answers.grade import AnswerGrade as AnswerGrade
from groundo.evals.grading.answers.grade import grade_answer as grade_answer
from groundo.evals.grading.functions.grade import FunctionGrade as FunctionGrade
from groundo.evals.grading.functions.grade import FunctionGrader as FunctionGrader
