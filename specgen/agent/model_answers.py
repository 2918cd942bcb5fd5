"""Answering with a model: it consults the norms if they may apply, and otherwise writes a plan."""

from typing import TYPE_CHECKING

from specgen.agent.stepping.stepper import Propose, Stepper
from specgen.agent.wording import Answered, Wording, error_reply
from specgen.data.documents import Documents
from specgen.llm.client import ModelClient, ModelError
from specgen.planning.bench import Bench
from specgen.planning.change_requests import asks_for_a_change
from specgen.planning.model.gate import ModelGate
from specgen.planning.model.log import ModelLog
from specgen.planning.model.planner import ModelPlanner
from specgen.planning.model.prompt import Prompter
from specgen.planning.model.step_prompt import StepPrompter
from specgen.planning.request import Request
from specgen.planning.transcript import Transcript
from specgen.project.folder import Folder
from specgen.project.templates import Templates
from specgen.spec.spec import Spec

if TYPE_CHECKING:
    from specgen.agent.norms import Norms


class ModelAnswers:
    """Threads may share it, and wait for the model at the same time."""

    def __init__(self, folder: Folder, spec: Spec, bench: Bench, wording: Wording) -> None:
        self._bench, self._wording = bench, wording
        self._templates = Templates(folder.templates)
        self._settings, documents = folder.settings.model, Documents(folder)
        self._prompter = Prompter(spec, bench, self._templates, documents)
        self._step_prompter = StepPrompter(spec, bench, self._templates, documents)

    def first_prompt(self, request: Request) -> str:
        if self._settings.sees_results:
            transcript = request.background.transcript or Transcript()
            prompt = self._step_prompter.step(request, transcript, self._settings.steps)
        else:
            prompt = self._prompter.prompt(request, ModelLog())
        return self._bench.mask(request.caller).hide(str(prompt))

    def answer(
        self, request: Request, client: ModelClient, norms: "Norms | None", propose: Propose
    ) -> Answered:
        """The reply's `question` is empty unless the model reworded it, or the norms answered."""
        stop = request.caller.cancellation
        client = client.fork(request.background.replies, stop.raise_if_cancelled if stop else None)
        gate = ModelGate(client, self._bench, self._templates)
        planner, norms_log = ModelPlanner(gate, self._prompter, self._bench), ModelLog()
        consulted = outcome = None
        try:
            if norms and not asks_for_a_change(request):
                mask, turns = self._bench.mask(request.caller), request.background.turns
                consulted = norms.ask(request.text, turns, gate, mask, norms_log)
            if consulted and consulted.status == "answered":
                reply = consulted.but(question=request.text)
            elif self._settings.sees_results and request.answer is None:
                prompter, log = self._step_prompter, planner.log
                stepper = Stepper(request, gate, prompter, self._bench, self._wording, propose, log)
                reply = stepper.reply().but(question=request.text)
            else:
                reply, outcome = self._wording.of_planned(planner.plan(request))
                if consulted and reply.status == "gap":
                    reply = reply.with_findings(*consulted.gaps)
        except ModelError as error:
            reply = error_reply(str(error), "model")
        question = reply.question or planner.standalone
        entries = [*norms_log.entries, *planner.log.entries]
        return Answered(reply.but(question=question, log=entries, usage=client.usage), outcome)
