# Set each decision to approve, reject or retry. The last two need a reason, and retry asks for
# another proposal. To edit an item, change what stands below its `reason`, and approve it.
# To rename a controller change its `name`, and to merge it name another in `merge_into`.
# Then run: specgen review DIR --apply FILE
review: r6eb7bd8c421a80c7
of: the components of "What are the takings by jetty?"
reviewer: ''
items:
- id: component:get_boats
  title: model get_boats(-Rows:table)
  about:
  - One row for each boat.
  - 'data/boats.csv: boat_id (integer), boat_name (text), kind (text), seats (integer), rate (integer),
    price (integer).'
  - 'Result, 4 rows of boat_id, boat_name, kind, seats, rate, price: 1, Heron, rowing, 4, 12, 2350; 2,
    Otter, canoe, 2, 8, 1140; 3, Teal, canoe, 3, 9, 1475; ...'
  - 'Assumed: boat_id identifies a row.'
  - 'If rejected: 2 questions would have no plan, such as "What are the takings by jetty?" and "What are
    the takings by jetty where the kind is canoe?"'
  decision: approve
  reason: ''
  definition: One row for each boat.
  key: [boat_id]
  joins: []
- id: component:takings
  title: controller takings(+Hires:table, +GroupBy:columns, -Result:table)
  about:
  - Takings is the total of hours * rate.
  - 'Hires: Rows of hires, with hours (integer), rate (integer).'
  - 'Result: Rows with takings (integer).'
  - 'The sample is for: What are the takings by jetty?'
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
- id: plan:qf3169180
  title: What are the takings by jetty?
  about:
  - Read hires, as Hires.
  - Read boats, as Boats.
  - Join Hires with Boats on boat_id, as Joined.
  - 'Apply takings to Joined and jetty, as Answer: Takings is the total of hours * rate.'
  - Show Answer as a bar chart of jetty and takings.
  - 'Result, 2 rows of jetty, takings: North, 83; South, 106'
  - 'If rejected: This question becomes a gap, and so do those that would have reused its plan.'
  decision: approve
  reason: ''
  plan:
  - get_hires(Hires)
  - get_boats(Boats)
  - join(Hires, Boats, [boat_id], Joined)
  - takings(Joined, [jetty], Answer)
  - display_bar(Answer, jetty, takings)
- id: plan:qfd1cea99
  title: What are the takings by jetty where the kind is canoe?
  about:
  - Read hires, as Hires.
  - Read boats, as Boats.
  - Keep the rows of Boats where kind is canoe, as ChosenBoats.
  - Join Hires with ChosenBoats on boat_id, as Joined.
  - 'Apply takings to Joined and jetty, as Answer: Takings is the total of hours * rate.'
  - Show Answer as a bar chart of jetty and takings.
  - 'Result, 2 rows of jetty, takings: North, 44; South, 40'
  - 'If rejected: This question becomes a gap, and so do those that would have reused its plan.'
  decision: approve
  reason: ''
  plan:
  - get_hires(Hires)
  - get_boats(Boats)
  - filter(Boats, [kind, canoe], ChosenBoats)
  - join(Hires, ChosenBoats, [boat_id], Joined)
  - takings(Joined, [jetty], Answer)
  - display_bar(Answer, jetty, takings)
