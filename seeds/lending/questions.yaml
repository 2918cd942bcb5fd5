# With --model, a seed needs only its question.
- question: Which books do I have on loan?
  plan: list_loans([], Loans), project(Loans, [loan_id, title, due_on], Answer).
- question: Renew loan 1
  plan: renew_loan([loan_id = 1], Answer).
