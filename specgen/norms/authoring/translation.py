"""A model translates a text into a theory, paragraph by paragraph, with checks and repairs."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import BaseModel

from specgen.diagnostics import SpecgenError
from specgen.files.text_files import write_atomically
from specgen.llm.client import ModelClient
from specgen.llm.replies import parse_reply
from specgen.norms.logic.checking import possible_defects
from specgen.norms.logic.language import name_of, show
from specgen.norms.logic.reasoner import Reasoner
from specgen.norms.logic.source import Paragraph, Source
from specgen.norms.logic.theory_files import DRAFTS, theory_file
from specgen.norms.logic.validation import read_theory
from specgen.project.folder import Folder
from specgen.project.templates import Templates, one_line
from specgen.search import Log, guess_and_check
from specgen.spec.terms import call, write
from specgen.text.names import identifier

TRIES = 3
_FORBIDDEN_CLAUSES = ("source", "translated_by", "fact")


class Translation(BaseModel):
    clauses: str
    note: str = ""
    """What a reviewer should know: a reading chosen, or a part left out."""


@dataclass(frozen=True)
class Draft:
    name: str
    path: Path
    failed: dict[str, str]
    """The last problem of each untranslated paragraph, keyed by its label."""
    replies: Path
    """The folder in which the model's replies are cached."""


def replies_folder(folder: Folder) -> Path:
    return folder.state / "norms" / "replies"


def translate(
    folder: Folder,
    reasoner: Reasoner,
    client: ModelClient,
    source: Source,
    name: str = "",
    progress: Callable[[Paragraph], None] = lambda _: None,
) -> Draft:
    """Write norms/drafts/NAME.pl. A draft is not consulted until it is moved to norms/."""
    name = f"{DRAFTS}/{identifier(name or Path(source.file).stem)}"
    path = theory_file(folder, name)
    if path.exists():
        hint = "Delete it, or choose another name."
        raise SpecgenError("exists", "this draft is already there.", str(path), hint)
    if not source.paragraphs:
        raise SpecgenError("no-source", f"docs/{source.file} has no paragraph.")
    translator = _Translator(folder, reasoner, client, source)
    origin = call("source", source.file, source.title, *filter(None, [source.url]))
    text = f"{write(origin)}.\n{write(call('translated_by', client.name))}.\n"
    failed = {}
    for paragraph in source.paragraphs:
        progress(paragraph)
        text += f"\n% {paragraph.label}\n"
        found = translator.paragraph(text, paragraph)
        if isinstance(found, str):
            failed[paragraph.label] = found
            found = Translation(clauses="", note=f"NOT TRANSLATED. {found}")
        text += f"% Note: {one_line(found.note)}\n" if found.note.strip() else ""
        text += f"{found.clauses.strip()}\n" if found.clauses.strip() else ""
    write_atomically(path, text)
    return Draft(name, path, failed, replies_folder(folder))


class _Translator:
    def __init__(
        self, folder: Folder, reasoner: Reasoner, client: ModelClient, source: Source
    ) -> None:
        self._folder, self._reasoner, self._client, self._source = folder, reasoner, client, source
        self._templates = Templates(folder.templates)

    def paragraph(self, so_far: str, paragraph: Paragraph) -> Translation | str:
        """Return the translation, or the problems of the last attempt."""
        objections: list[str] = []
        system = self._templates.render("norms/translate.md", source=self._source)

        def oracle(log: Log) -> str:
            user = self._templates.render(
                "norms/translate_request.md", so_far=so_far, paragraph=paragraph, log=log.entries
            )
            return self._client.complete(system, user, Translation)

        def check(text: str, log: Log) -> Translation | None:
            log.note(f"You replied:\n{text.strip()}")
            reply = parse_reply(text, Translation)
            problems = (
                [reply] if isinstance(reply, str) else self._problems(so_far, paragraph, reply)
            )
            if isinstance(reply, Translation) and not problems:
                return reply
            objections.append("\n".join(problems))
            log.note(objections[-1])
            return None

        return next(guess_and_check(oracle, check, Log(), TRIES), None) or objections[-1]

    def _problems(self, so_far: str, paragraph: Paragraph, reply: Translation) -> list[str]:
        before = so_far.count("\n")
        theory, found = read_theory(
            self._folder, self._reasoner, "draft", f"{so_far}{reply.clauses}\n"
        )
        if found:
            return [str(replace(p, where=f"line {max(1, int(p.where) - before)}")) for p in found]
        added = [clause for line, clause in theory.clauses if line > before]
        problems = [
            f"Leave out {show(clause)}: a translation has no {name_of(clause)} clause."
            for clause in added
            if name_of(clause) in _FORBIDDEN_CLAUSES
        ]
        if theory.rules and not any(theory.parts("predicate")):
            problems.append("Declare each predicate, with its sorts and its reading.")
        own = {rule.id for rule in theory.rules_of(paragraph)}
        problems += [
            f"The first quote of {show(name)} must come from {paragraph.label}."
            for line, (name, *_) in theory.parts("rule")
            if line > before and show(name) not in own
        ]
        if not added and not reply.note.strip():
            problems.append("With no clauses, say in the note why the paragraph needs none.")
        try:
            return problems or [d.message for d in possible_defects(self._reasoner, theory)]
        except SpecgenError as error:
            return [str(error)]
