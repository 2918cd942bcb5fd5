"""A stand-in for the service that apis/desk.yaml describes: `python service.py [PORT]`.

It enforces no policy, and forgets every renewal when it stops.
"""

import sys
from datetime import date, timedelta

import uvicorn
from fastapi import FastAPI, HTTPException
from pydantic import BaseModel


class Loan(BaseModel):
    loan_id: int
    member: str
    title: str
    due_on: date
    renewals: int


LOANS = [
    Loan(loan_id=1, member="ann", title="Middlemarch", due_on=date(2025, 3, 3), renewals=0),
    Loan(loan_id=2, member="ann", title="Persuasion", due_on=date(2025, 3, 10), renewals=2),
    Loan(loan_id=3, member="bo", title="Dubliners", due_on=date(2025, 3, 17), renewals=0),
]
app = FastAPI()


@app.get("/loans")
def list_loans(member: str) -> list[Loan]:
    return [loan for loan in LOANS if loan.member == member]


@app.post("/loans/{loan_id}/renewals")
def renew_loan(loan_id: int) -> Loan:
    for loan in LOANS:
        if loan.loan_id == loan_id:
            loan.due_on += timedelta(weeks=3)
            loan.renewals += 1
            return loan
    raise HTTPException(404)


@app.get("/branches")
def list_branches() -> list[str]:
    return ["Central", "Harbour"]


if __name__ == "__main__":
    uvicorn.run(app, port=int(sys.argv[1]) if sys.argv[1:] else 8470, log_level="warning")
