"""What a model that may see results is sent for one step, within model.prompt_tokens."""

import re
from collections.abc import Sequence
from functools import cached_property

from specgen.files.text_files import read_text
from specgen.llm.client import ModelError
from specgen.llm.usage import estimated_tokens
from specgen.planning.model.prompt import Prompt, Prompter
from specgen.planning.request import Request
from specgen.planning.transcript import Line, Transcript
from specgen.spec.spec import Spec
from specgen.text.similarity import Index

_PASSAGES, _FACTS = 3, 30
_SHARE_FOR_POLICIES = 0.25
_DROPPED = Line("note", "There is no room for this result any more. Look again if you need it.")


class StepPrompter(Prompter):
    def step(self, request: Request, transcript: Transcript, steps_left: int) -> Prompt:
        lines = [*transcript.earlier, *transcript.steps]
        said = [line.text for line in lines if line.kind == "user"]
        subject = " ".join([*said[-2:], request.text])
        index = self._bench.values_for(request.caller)
        values = self._values(request.text, index)
        examples = self._examples(subject, request.background.confirmed, index)
        plans = [line.text for line in lines if line.kind == "plan"]
        spec = self._relevant(subject, values, examples, plans)
        system = self._whole if spec is self._spec else self._system(spec)
        found = self._documents.search(subject, 10 * _PASSAGES)
        passages = [passage for passage in found if passage.file not in self._policies][:_PASSAGES]
        left_out = [c.name for c in self._components.ranked(subject) if not spec.component(c.name)]

        def user(kept: Sequence[Line]) -> str:
            boundary = max(0, len(kept) - len(transcript.steps))
            return self._templates.render(
                "prompts/converse_request.md",
                question=request.text,
                earlier=kept[:boundary],
                steps=kept[boundary:],
                steps_left=steps_left,
                examples=examples,
                passages=passages,
                values=values,
                facts=Index(request.caller.facts, " ".join).ranked(subject)[:_FACTS],
                rules="\n".join(self._bench.engine.rules.values()),
                left_out=left_out[:200],
            )

        while estimated_tokens(system, user(lines)) > self._budget:
            if not lines:
                message = f"The message and the instructions need over {self._budget:,} tokens."
                hint = "Shorten it, or raise model.prompt_tokens in domain.yaml."
                raise ModelError("prompt-budget", message, hint=hint)
            lines = _shortened(lines)
        return Prompt(system, user(lines), [passage.citation for passage in passages], left_out)

    def documents_in(self, prompt: Prompt) -> list[str]:
        return re.findall(r"^<documents>$.*?^</documents>$", str(prompt), re.DOTALL | re.MULTILINE)

    def _system(self, spec: Spec) -> str:
        return self._templates.render("prompts/converse.md", spec=spec, policies=self._policies)

    @cached_property
    def _policies(self) -> dict[str, str]:
        """The policies, whole, if there is room. Otherwise they are searched like any document."""
        folder = self._bench.folder
        files = {path.relative_to(folder.root).as_posix(): path for path in folder.files("docs")}
        names = (f"docs/{name}" for name in folder.settings.policies)
        texts = {name: read_text(files[name]) for name in names if name in files}
        fits = estimated_tokens(*texts.values()) <= _SHARE_FOR_POLICIES * self._budget
        return texts if fits else {}


def _shortened(lines: list[Line]) -> list[Line]:
    """The oldest result goes first, since it can be read again."""
    oldest = next((n for n, line in enumerate(lines) if line.kind == "result"), None)
    return lines[1:] if oldest is None else [*lines[:oldest], _DROPPED, *lines[oldest + 1 :]]
