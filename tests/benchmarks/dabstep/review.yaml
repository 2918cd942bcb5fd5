# Model-written: a language model's decisions in review. It approved every other item.
component:rules_for_categories:
  action: retry
  reason: >-
    It states a second time that an empty list means any. Look the code up, and use rules_allowing.
plan:1435:
  action: approve
  changes:
    plan:
      - get_fees(Rules)
      - mcc_costs(Rules, 10, Costs)
      - top(Costs, 1, [desc(mcc_cost)], Highest)
      - project(Highest, [mcc], Answer)
      - display_table(Answer)
