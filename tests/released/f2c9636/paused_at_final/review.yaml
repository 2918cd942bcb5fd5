# Set each decision to approve, reject or retry. The last two need a reason, and retry asks for
# another proposal. To edit an item, change what stands below its `reason`, and approve it.
# To rename a controller change its `name`, and to merge it name another in `merge_into`.
# Then run: specgen review DIR --apply FILE
review: ra6dfa99541817665
of: the final set
reviewer: ''
items:
- id: component:get_boats
  title: model get_boats(-Rows:table)
  about:
  - One row for each boat.
  - 'data/boats.csv: boat_id (integer), boat_name (text), kind (text), seats (integer), rate (integer),
    price (integer).'
  - Approved earlier in this build by reviewer.
  - 'Result, 4 rows of boat_id, boat_name, kind, seats, rate, price: 1, Heron, rowing, 4, 12, 2350; 2,
    Otter, canoe, 2, 8, 1140; 3, Teal, canoe, 3, 9, 1475; ...'
  - 'Assumed: boat_id identifies a row.'
  - 'If rejected: 13 questions would have no plan, such as "What are the takings by jetty?" and "What
    are the takings by jetty where the kind is canoe?"'
  decision: approve
  reason: ''
  definition: One row for each boat.
  key: [boat_id]
  joins: []
- id: component:get_hires
  title: model get_hires(-Rows:table)
  about:
  - One row for each hire.
  - 'data/hires.csv: hire_id (integer), boat_id (integer), jetty (text), hours (integer), minutes_late
    (integer), hired_on (date).'
  - Approved earlier in this build by reviewer.
  - 'Result, 7 rows of hire_id, boat_id, jetty, hours, minutes_late, hired_on: 1, 1, North, 2, 0, 2025-05-03;
    2, 1, South, 3, 20, 2025-05-04; 3, 2, North, 1, 5, 2025-05-10; ...'
  - 'Assumed: boat_id refers to boats.boat_id.'
  - 'Assumed: hire_id identifies a row.'
  - 'Nearest in docs/terms.md § Terms of hire: 1. We must charge a fee for a hire that ends over 15 minutes
    late.'
  - 'If rejected: 9 questions would have no plan, such as "How many hires are overdue?" and "How many
    hires are overdue for each jetty?"'
  decision: approve
  reason: ''
  definition: One row for each hire.
  key: [hire_id]
  joins:
  - {column: boat_id, table: boats, to: boat_id}
- id: component:get_repairs
  title: model get_repairs(-Rows:table)
  about:
  - One row for each repair.
  - 'Its rows: repair_id (integer), boat_id (integer), cost (number).'
  - A Python skeleton, for the team to write.
  - Approved earlier in this build by reviewer.
  - 'Assumed: boat_id refers to boats.boat_id.'
  - 'Assumed: repair_id identifies a row.'
  - 'If rejected: 2 questions would have no plan, such as "What is the total cost of repairs?" and "What
    is the total cost of repairs for each kind?"'
  decision: approve
  reason: ''
  definition: One row for each repair.
  key: [repair_id]
  joins:
  - {column: boat_id, table: boats, to: boat_id, optional: true}
  columns:
  - {name: repair_id, type: integer, unique: true}
  - {name: boat_id, type: integer, nullable: true}
  - {name: cost, type: number, nullable: true}
- id: component:must_charge
  title: controller must_charge(+Rows:table, -Result:table)
  about:
  - Whether it is obligatory that we charge a fee for the hire, under Terms of hire.
  - 'Rows: A row is one hire. Its facts are these columns, where it has them: minutes_late (number: the
    hire ended N minutes late).'
  - 'Result: Null where it depends on a column or a value that is missing. Rows of Rows, each with must_charge
    (boolean).'
  - 'The sample is for: How many late fees are due?'
  - Approved earlier in this build by reviewer.
  - '§1 says: “1. We must charge a fee for a hire that ends over 15 minutes late.”'
  - '→ late_fee: As a rule, it is obligatory that we charge a fee for H, if H ended M minutes late, and
    M is more than 15.'
  - 'It also states: askable(minutes_late(_, _)).'
  - 'Result, 1 row of fees: 2'
  - 'If rejected: 1 question would have no plan, such as "How many late fees are due?" No case would be
    put to norms/fees.pl.'
  decision: approve
  reason: ''
- id: component:overdue
  title: controller overdue(+Hires:table, -Result:table)
  about:
  - The rows of hires where minutes_late is above 0.
  - 'Hires: Rows of hires, with minutes_late (integer).'
  - 'Result: Rows of Hires.'
  - 'The sample is for: How many hires are overdue?'
  - Approved earlier in this build by reviewer.
  - 'Result, 1 row of hire_count: 3'
  - 'Nearest in docs/terms.md § Terms of hire: 1. We must charge a fee for a hire that ends over 15 minutes
    late.'
  - 'If rejected: 2 questions would have no plan, such as "How many hires are overdue?" and "How many
    hires are overdue for each jetty?"'
  decision: approve
  reason: ''
  definition: The rows of hires where minutes_late is above 0.
  clause: |-
    overdue(Hires, Result) :-
        filter(Hires, [>, minutes_late, 10], Result).
  words: [overdue]
  unit: ''
  inputs:
  - name: hires
    type: table
    columns:
    - {name: minutes_late, type: integer}
    table: hires
  output: {name: result, type: table, extends: true}
  name: overdue
  merge_into: ''
- id: component:resale_value
  title: controller resale_value(+Boats:table, -Result:table)
  about:
  - The resale value of each boat, in euros.
  - 'Boats: Rows of boats, with boat_id (integer), boat_name (text), kind (text), seats (integer), rate
    (integer), price (integer).'
  - 'Result: Rows of Boats, each with resale_value (number).'
  - A Python skeleton, for the team to write.
  - Approved earlier in this build by reviewer.
  - 'If rejected: 2 questions would have no plan, such as "What is the average resale value?" and "What
    is the average resale value for each kind?"'
  decision: approve
  reason: ''
  definition: The resale value of each boat, in euros.
  clause: ''
  words: [resale value]
  unit: euros
  inputs:
  - name: boats
    type: table
    columns:
    - {name: boat_id, type: integer}
    - {name: boat_name, type: text}
    - {name: kind, type: text}
    - {name: seats, type: integer}
    - {name: rate, type: integer}
    - {name: price, type: integer}
    table: boats
  output:
    name: result
    type: table
    columns:
    - {name: resale_value, type: number}
    extends: true
  name: resale_value
  merge_into: ''
- id: component:takings
  title: controller takings(+Hires:table, +GroupBy:columns, -Result:table)
  about:
  - Takings is the total of hours * rate.
  - 'Hires: Rows of hires, with hours (integer), rate (integer).'
  - 'Result: Rows with takings (integer).'
  - 'The sample is for: What are the takings by jetty?'
  - Approved earlier in this build by reviewer.
  - 'Result, 2 rows of jetty, takings: North, 83; South, 106'
  - 'If rejected: 2 questions would have no plan, such as "What are the takings by jetty?" and "What are
    the takings by jetty where the kind is canoe?"'
  decision: approve
  reason: ''
  definition: Takings is the total of hours * rate.
  clause: |-
    takings(Hires, GroupBy, Result) :-
        summarize(Hires, GroupBy, [takings = sum(hours * rate)], Result).
  words: [takings]
  unit: ''
  inputs:
  - name: hires
    type: table
    columns:
    - {name: hours, type: integer}
    - {name: rate, type: integer}
    table: hires
  - {name: group_by, type: columns}
  output:
    name: result
    type: table
    columns:
    - {name: takings, type: integer}
  name: takings
  merge_into: ''
- id: component:wear
  title: controller wear(+Boats:table, +Hires:table, -Result:table)
  about:
  - The hours that a boat has been on the water, times its seats.
  - 'Boats: Rows of boats, with boat_id (integer), boat_name (text), kind (text), seats (integer), rate
    (integer), price (integer).'
  - 'Hires: Rows of hires, with hire_id (integer), boat_id (integer), jetty (text), hours (integer), minutes_late
    (integer), hired_on (date).'
  - 'Result: Rows of Boats, each with wear (number).'
  - A Python skeleton, for the team to write.
  - 'The sample is for: What is the highest wear?'
  - Approved earlier in this build by reviewer.
  - 'Result, 1 row of max_wear: 20'
  - 'If rejected: 2 questions would have no plan, such as "What is the highest wear?" and "What is the
    lowest wear?"'
  decision: approve
  reason: ''
  definition: The hours that a boat has been on the water, times its seats.
  clause: ''
  words: [wear]
  unit: ''
  inputs:
  - name: boats
    type: table
    columns:
    - {name: boat_id, type: integer}
    - {name: boat_name, type: text}
    - {name: kind, type: text}
    - {name: seats, type: integer}
    - {name: rate, type: integer}
    - {name: price, type: integer}
    table: boats
  - name: hires
    type: table
    columns:
    - {name: hire_id, type: integer}
    - {name: boat_id, type: integer}
    - {name: jetty, type: text}
    - {name: hours, type: integer}
    - {name: minutes_late, type: integer}
    - {name: hired_on, type: date}
    table: hires
  output:
    name: result
    type: table
    columns:
    - {name: wear, type: number}
    extends: true
  name: wear
  merge_into: ''
- id: component:display_bar
  title: view display_bar(+Rows:table, +Category:column, +Value:column)
  about:
  - Compares one number across categories, as bars.
  - Approved earlier in this build by reviewer.
  - 'If rejected: 6 questions would have no plan, such as "How many hires are overdue for each jetty?"
    and "What are the takings by jetty?"'
  decision: approve
  reason: ''
  definition: Compares one number across categories, as bars.
- id: component:display_value
  title: view display_value(+Rows:table)
  about:
  - Shows a single figure, or a yes or no.
  - Approved earlier in this build by reviewer.
  - 'If rejected: 8 questions would have no plan, such as "How many hires are overdue?" and "What is the
    highest wear?"'
  decision: approve
  reason: ''
  definition: Shows a single figure, or a yes or no.
- id: component:display_table
  title: view display_table(+Rows:table)
  about:
  - Lists rows, as a table.
  - 'If rejected: 4 questions would have no plan, such as "What is the outlay of Heron?" and "What is
    the outlay of Otter?"'
  decision: approve
  reason: ''
  definition: Lists rows, as a table.
- id: word:outlay.boats.price
  title: '"outlay" means boats.price'
  about:
  - The built-in planner learned this from known answers.
  - 'As in: What is the outlay of Teal?'
  - 'As in: What is the outlay of Heron?'
  - 'If rejected: It is not learned again. Plans that a known answer confirms stay.'
  decision: approve
  reason: ''
- id: plan:q1d0c3171
  title: What is the outlay of Heron?
  about:
  - Read boats, as Boats.
  - Keep the rows of Boats where boat_name is 'Heron', as ChosenBoats.
  - Keep price of ChosenBoats, as Answer.
  - Show Answer as a table.
  - 'Result, 1 row of price: 2350'
  - 'Assumed: "outlay" was read as boats.price.'
  - 'If rejected: This question becomes a gap, and so do those that would have reused its plan.'
  decision: approve
  reason: ''
  plan:
  - get_boats(Boats)
  - filter(Boats, [boat_name, 'Heron'], ChosenBoats)
  - project(ChosenBoats, [price], Answer)
  - display_table(Answer)
- id: plan:q3facf5d6
  title: What is the outlay of Otter?
  about:
  - Read boats, as Boats.
  - Keep the rows of Boats where boat_name is 'Otter', as ChosenBoats.
  - Keep price of ChosenBoats, as Answer.
  - Show Answer as a table.
  - 'Result, 1 row of price: 1140'
  - 'Assumed: "outlay" was read as boats.price.'
  - 'If rejected: This question becomes a gap, and so do those that would have reused its plan.'
  decision: approve
  reason: ''
  plan:
  - get_boats(Boats)
  - filter(Boats, [boat_name, 'Otter'], ChosenBoats)
  - project(ChosenBoats, [price], Answer)
  - display_table(Answer)
- id: plan:q6df140fc
  title: What is the outlay of Teal?
  about:
  - Read boats, as Boats.
  - Keep the rows of Boats where boat_name is 'Teal', as ChosenBoats.
  - Keep price of ChosenBoats, as Answer.
  - Show Answer as a table.
  - 'Result, 1 row of price: 1475'
  - 'Assumed: "outlay" was read as boats.price.'
  - 'If rejected: This question becomes a gap, and so do those that would have reused its plan.'
  decision: approve
  reason: ''
  plan:
  - get_boats(Boats)
  - filter(Boats, [boat_name, 'Teal'], ChosenBoats)
  - project(ChosenBoats, [price], Answer)
  - display_table(Answer)
- id: plan:q779de72e
  title: What is the outlay of Pike?
  about:
  - Read boats, as Boats.
  - Keep the rows of Boats where boat_name is 'Pike', as ChosenBoats.
  - Keep price of ChosenBoats, as Answer.
  - Show Answer as a table.
  - 'Result, 1 row of price: 3980'
  - 'Assumed: "outlay" was read as boats.price.'
  - 'If rejected: This question becomes a gap, and so do those that would have reused its plan.'
  decision: approve
  reason: ''
  plan:
  - get_boats(Boats)
  - filter(Boats, [boat_name, 'Pike'], ChosenBoats)
  - project(ChosenBoats, [price], Answer)
  - display_table(Answer)
- id: plan:q1bb29c20
  title: How many hires are there?
  about:
  - Read hires, as Hires.
  - From Hires, compute hire_count (the number of rows), as Answer.
  - Show Answer as a value.
  - 'Result, 1 row of hire_count: 7'
  - 'Nearest in docs/terms.md § Terms of hire: 1. We must charge a fee for a hire that ends over 15 minutes
    late.'
  - 'If rejected: This question becomes a gap, and so do those that would have reused its plan.'
  decision: approve
  reason: ''
  plan:
  - get_hires(Hires)
  - summarize(Hires, [], [hire_count = count], Answer)
  - display_value(Answer)
- id: plan:qd793d047
  title: What is the lowest rate?
  about:
  - Read boats, as Boats.
  - From Boats, compute min_rate (the lowest rate), as Answer.
  - Show Answer as a value.
  - 'Result, 1 row of min_rate: 8'
  - 'If rejected: This question becomes a gap, and so do those that would have reused its plan.'
  decision: approve
  reason: ''
  plan:
  - get_boats(Boats)
  - summarize(Boats, [], [min_rate = min(rate)], Answer)
  - display_value(Answer)
- id: plan:qc93d174e
  title: What is the highest rate?
  about:
  - Read boats, as Boats.
  - From Boats, compute max_rate (the highest rate), as Answer.
  - Show Answer as a value.
  - 'Result, 1 row of max_rate: 15'
  - 'If rejected: This question becomes a gap, and so do those that would have reused its plan.'
  decision: approve
  reason: ''
  plan:
  - get_boats(Boats)
  - summarize(Boats, [], [max_rate = max(rate)], Answer)
  - display_value(Answer)
- id: plan:qcd7f939f
  title: How many hires are there for each jetty?
  about:
  - Read hires, as Hires.
  - From Hires, compute hire_count (the number of rows) for each jetty, as Answer.
  - Show Answer as a bar chart of jetty and hire_count.
  - 'Result, 2 rows of jetty, hire_count: North, 4; South, 3'
  - 'Nearest in docs/terms.md § Terms of hire: 1. We must charge a fee for a hire that ends over 15 minutes
    late.'
  - 'If rejected: This question becomes a gap, and so do those that would have reused its plan.'
  decision: approve
  reason: ''
  plan:
  - get_hires(Hires)
  - summarize(Hires, [jetty], [hire_count = count], Answer)
  - display_bar(Answer, jetty, hire_count)
