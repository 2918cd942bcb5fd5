rules: |
  source("policy.md", "Lending policy").
  predicate(renew_loan, "we renew the loan").
  predicate(renewals(number), "the loan has been renewed {1} times").

  rule(allowed, defeasible, p, renew_loan, []).
  quote(allowed, "A member may renew a loan.").

  rule(twice, defeasible, o, ~renew_loan, [renewals(N), N >= 2]).
  quote(twice, "A loan cannot be renewed more than twice.").
  sup(twice, allowed).
plan: |
  argument(loan_id, Id), list_loans([], Loans), filter(Loans, [loan_id, Id], Loan).
facts:
  Loan: [renewals]
cases:
  - {name: a second renewal, facts: {renewals: 1}, expect: permitted}
  - {name: a third renewal, facts: {renewals: 2}, expect: refused}
