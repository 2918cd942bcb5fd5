"""Asking a model to name and define the controllers that minimizing has made."""

from specgen.planning.model.designer import Designer
from specgen.spec.components import Controller
from specgen.spec.spec import Spec
from specgen.workflow.minimize.naming import free
from specgen.workflow.minimize.rewriter import Rewriter


def with_better_names(spec: Spec, before: Spec, rewriter: Rewriter, model: Designer) -> Spec:
    """Ask for the name and definition of each controller that minimizing has just made."""
    known = {controller.clause for controller in before.controllers}
    made = [
        controller
        for controller in spec.controllers
        if (controller.fragment or controller.replaces) and controller.clause not in known
    ]
    for naming in model.name(spec, made) if made else []:
        controller = spec.component(naming.was)
        if isinstance(controller, Controller) and naming.was in (c.name for c in made):
            controller = controller.but(definition=naming.definition)
            spec = spec.with_components(controller)
            if naming.name != naming.was and free(naming.name, spec, rewriter) == naming.name:
                spec = rewriter.renamed(spec, controller, naming.name) or spec
    return spec
