# The tools that every domain has beside its components. Each argument is text.
# A description is cut at 1,024 characters, so the plan language is taught by guide.md.
ask:
  description: >-
    Answers a question in plain English from the domain's data, with a checked plan. Try this
    first. If the status is `gap`, write the plan yourself with run_plan. If it is `clarify`, ask
    the user which reading they mean. Compare `explanation` with what the user asked.
  arguments:
    question: One whole question, which does not lean on an earlier one.

run_plan:
  description: >-
    Checks and runs a plan: Prolog goals that bind Answer. Use it to filter, join, group, rank or
    list rows. Call read_guide once before your first plan. Each tool that takes or gives a table
    is also a predicate, with its result as the last argument. A table handle that a tool returned
    can be written in a plan, unquoted, and a plan's own table gets a handle. For example:
    get_loans(Loans), filter(Loans, [and, [branch, 'Old Town'], [>, days, 7]], Late),
    summarize(Late, [month = month_start(lent_on)], [loans = count, days = avg(days)], Months),
    top(Months, 3, [desc(loans)], Answer).
    Quote text that has capitals or spaces. Give each result a new variable. `row_count` counts
    every row, and `truncated` says that `rows` lists fewer: compute totals in the plan, never from
    the rows listed. null means undefined, not 0. An error says what to mend, and numbers the goals
    as `action` lists them.
  arguments:
    plan: The goals, separated by commas.

read_guide:
  description: >-
    The manual for run_plan: the plan language, this domain's tables, columns and values, its
    reviewed definitions, and example plans.
  arguments: {}
