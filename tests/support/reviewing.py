"""A small domain, and people who review it through the API or in a browser."""

import re
import time

from fastapi.testclient import TestClient

from specgen import Decision
from specgen.web.app import application
from specgen.web.guard import Access

OVERDUE, TOTAL, HIGHEST = (
    "How many overdue loans are there?",
    "What is the total fine?",
    "What is the highest fine?",
)
LOANS = {
    "data/loans.csv": "branch,days,fine\nNorth,3,0.5\nNorth,30,2.25\nSouth,12,0\nSouth,25,1\n",
    "domain.yaml": "glossary:\n  overdue: {table: loans, filter: '[>, days, 21]'}",
    "questions.txt": f"{OVERDUE}\n{TOTAL}\n{HIGHEST}\n",
}
EDITED_PLAN = "get_loans(L), summarize(L, [], [mine = max(days)], Answer)"


def item_titled(review, title):
    return next(item for item in review.items if item.title.startswith(title))


def rejecting(review, title):
    refused = Decision(item=item_titled(review, title).id, action="reject", reason="Not final.")
    return [refused if each.item == refused.item else each for each in review.approve_all()]


class Browser:
    """It keeps its cookies when the server restarts."""

    def __init__(self, app):
        self._client = None
        self.connect(app)

    def connect(self, app):
        cookies = self._client.cookies if self._client else None
        self._client = TestClient(app, base_url="http://127.0.0.1:8765", cookies=cookies)
        self.get("/review")

    def get(self, path):
        return self._client.get(path)

    def post(self, path, **fields):
        response = self._client.post(path, data=fields)
        while self._client.app.state.site.builds.is_running:
            time.sleep(0.02)
        assert self._client.app.state.site.builds.error == ""
        return response

    def reject(self, review, title):
        fields = {"item": item_titled(review, title).id, "action": "reject", "reason": "Not final."}
        return self.post("/review/decide", review=review.id, **fields)

    def edit(self, review, title, seen=None, **content):
        fields = {f"field-{key}": text for key, text in content.items()}
        fields |= {} if seen is None else {"seen": seen}
        item = item_titled(review, title).id
        return self.post("/review/item", review=review.id, item=item, **fields)

    def submit(self, review):
        return self.post("/review/submit", review=review.id)


def served(domain):
    return application(domain, Access())


def hidden_field(response, name):
    return re.search(f'name="{name}" value="([^"]*)"', response.text)[1]
