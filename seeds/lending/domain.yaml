description: A library's assistant. Members ask about their loans, and renew them.
seed_scope: ann           # whom the seeds are about
apis:
  desk:
    openapi: apis/desk.yaml
    url_env: DESK_URL     # `python service.py` serves a stand-in at http://127.0.0.1:8470
    scope: member         # a caller sees and renews only their own loans
    ownership:
      renew_loan: {argument: loan_id, row_of: list_loans.loan_id}
