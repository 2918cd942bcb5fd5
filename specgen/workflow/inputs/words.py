"""The words that seeds teach the built-in planner: learning and forgetting them."""

from specgen.planning.builtin.link.vocabulary import spelling
from specgen.planning.builtin.planner import BuiltinPlanner
from specgen.spec.questions import Word
from specgen.spec.spec import Spec
from specgen.text.names import digest


def with_learned_words(
    spec: Spec, earlier: Spec, planner: BuiltinPlanner, is_same_ground: bool
) -> Spec:
    """Learn the words again from scratch, so that they depend only on the current seeds."""
    if is_same_ground and _lessons(spec) == _lessons(earlier):
        return spec
    words = planner.learn(spec)
    if meanings(words) == meanings(spec.words):
        return spec.but(words=words)
    gaps = (q for q in spec.questions if q.status == "gap" and q.planner == "builtin")
    return spec.but(words=words).with_questions(*(gap.but(planner=None) for gap in gaps))


def without_word(spec: Spec, content_hash: str) -> Spec:
    """Forget a word, and drop the plans that may rely on it unless a known answer confirms them."""
    (word,) = (word for word in spec.words if word.content_hash == content_hash)
    doubtful = (
        question.without_plan(planner=None)
        for question in spec.questions
        if question.planner == "builtin" and question.status in ("typed", "ran")
        if spelling(word.phrase) in spelling(question.text)
    )
    return spec.but(words=[w for w in spec.words if w != word]).with_questions(*doubtful)


def meanings(words: list[Word]) -> list[Word]:
    return [word.but(seeds=[]) for word in words]


def _lessons(spec: Spec) -> set[str]:
    return {digest(seed.text, seed.answer) for seed in spec.seeds if seed.answer is not None}
