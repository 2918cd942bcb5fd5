"""Every generated file, as a pure function of the spec."""

import json

from specgen.emit.curve import render_curve
from specgen.emit.graph import build_graph, graph_json
from specgen.emit.graph_picture import graph_dot
from specgen.emit.library import render_library
from specgen.emit.python import render_tools
from specgen.emit.report import render_report
from specgen.emit.schemas import render_schemas
from specgen.project.manifest import GRAPH, LIBRARY, PLANNER_PROMPT
from specgen.project.templates import Templates
from specgen.spec.spec import Spec


def render(spec: Spec, templates: Templates, domain_path: str) -> dict[str, str]:
    """Paths to texts. `domain_path` leads from the generated folder back to the domain's."""
    graph = build_graph(spec)
    return {
        LIBRARY: render_library(spec, templates),
        PLANNER_PROMPT: templates.render("prompts/planner.md", spec=spec),
        GRAPH: graph_dot(graph, spec),
        "mvc.json": graph_json(graph),
        "SPEC.md": render_report(spec, templates),
        "curve.svg": render_curve(spec, templates),
        **render_schemas(spec),
        **render_tools(spec, templates, domain_path),
        "tests/test_questions.py": templates.render(
            "tests/test_questions.py.jinja", spec=spec, domain_path=domain_path
        ),
        "tests/questions.json": _cases(spec),
        **_guard_tests(spec, templates, domain_path),
    }


def _guard_tests(spec: Spec, templates: Templates, domain_path: str) -> dict[str, str]:
    if all(guard.withheld for guard in spec.guards):
        return {}
    text = templates.render("tests/test_guards.py.jinja", spec=spec, domain_path=domain_path)
    return {"tests/test_guards.py": text}


def _cases(spec: Spec) -> str:
    cases = [
        {
            "id": q.id,
            "question": q.text,
            "plan": q.plan,
            "answer": q.answer,
            "waits_for": q.waits_for,
        }
        for q in spec.questions
        if q.status != "gap"
    ]
    return json.dumps(cases, indent=2, ensure_ascii=False) + "\n"
