"""Writing a calibration's figures as JSON, and as three plots."""

from pathlib import Path
from typing import Any

from specgen.files.text_files import write_atomically
from specgen.norms.authoring.calibration import Calibration
from specgen.norms.authoring.panel import VERDICTS

Plot = dict[str, Any]
_BLUE = "#2f6690"


def write_calibration(calibration: Calibration, folder: Path) -> list[Path]:
    import vl_convert

    files = {"calibration.json": calibration.model_dump_json(indent=1) + "\n"}
    for draw in (confusion, agreement, cost):
        plot = draw(calibration) | {"config": {"axis": {"labelLimit": 400}}, "padding": 12}
        files[f"{draw.__name__}.svg"] = vl_convert.vegalite_to_svg(plot, allowed_base_urls=[])
    for name, text in files.items():
        write_atomically(folder / name, text)
    return [folder / name for name in files]


def confusion(calibration: Calibration) -> Plot:
    cells = [
        {
            "judge": judge,
            "kind": kind,
            "verdict": v,
            "count": n,
            "share": n / (sum(row.values()) or 1),
        }
        for judge, rows in calibration.confusion.items()
        for kind, row in rows.items()
        for v, n in row.items()
    ]
    shade = {"field": "share", "type": "quantitative", "legend": None}
    ink = {"condition": {"test": "datum.share > 0.5", "value": "white"}, "value": "black"}
    return {
        "title": "Verdicts on each kind of encoding",
        "data": {"values": cells},
        "facet": {"field": "judge", "sort": list(calibration.confusion), "title": None},
        "columns": 4,
        "spec": {
            "width": 210,
            "height": 130,
            "encoding": {
                "x": {
                    "field": "verdict",
                    "sort": VERDICTS,
                    "title": None,
                    "axis": {"labelAngle": 0},
                },
                "y": {"field": "kind", "sort": None, "title": None},
            },
            "layer": [
                {
                    "mark": "rect",
                    "encoding": {"color": shade | {"scale": {"domain": [0, 1], "scheme": "blues"}}},
                },
                {"mark": "text", "encoding": {"text": {"field": "count"}, "color": ink}},
            ],
        },
    }


def agreement(calibration: Calibration) -> Plot:
    rows: list[dict[str, Any]] = [
        {
            "label": f"{found.judges} (n = {found.items}{', undefined' * (found.kappa is None)})",
            "kappa": found.kappa,
            **dict(zip(("low", "high"), found.interval or (None, None), strict=True)),
        }
        for found in calibration.agreement
    ]
    lowest = min(0, *(row[key] or 0 for row in rows for key in ("kappa", "low")))
    x = {"type": "quantitative", "title": "kappa", "scale": {"domain": [lowest, 1], "nice": True}}
    y = {"field": "label", "title": None, "scale": {"domain": [row["label"] for row in rows]}}
    return {
        "title": "Agreement, with 95% intervals",
        "data": {"values": rows},
        "width": 360,
        "encoding": {"y": y, "color": {"value": _BLUE}},
        "layer": [
            {"mark": "rule", "encoding": {"x": x | {"field": "low"}, "x2": {"field": "high"}}},
            {
                "mark": {"type": "circle", "size": 70, "opacity": 1},
                "encoding": {"x": x | {"field": "kappa"}},
            },
        ],
    }


def cost(calibration: Calibration) -> Plot:
    rows = [{"judge": judge, **found.model_dump()} for judge, found in calibration.costs.items()]
    measures = {"median_seconds": "Median seconds for a vote"}
    if all(found.cost_per_100 is not None for found in calibration.costs.values()):
        measures["cost_per_100"] = "Cost of 100 votes"
    else:
        measures["tokens_per_100"] = "Tokens in 100 votes"
    return {
        "title": "Time and cost",
        "data": {"values": rows},
        "hconcat": [
            {
                "mark": {"type": "bar", "color": _BLUE},
                "width": 240,
                "encoding": {
                    "y": {"field": "judge", "title": None, "sort": None},
                    "x": {"field": field, "type": "quantitative", "title": title},
                },
            }
            for field, title in measures.items()
        ],
    }
