# The approved spec. `specgen build` writes it; an edit here is reviewed at the next build.
format: 1
name: boat hire
description: Rowing boats and canoes, hired by the hour.
expand: 1
components:
- name: get_boats
  kind: model
  definition: One row for each boat.
  table: boats
  source: data/boats.csv
  key: [boat_id]
  columns:
  - {name: boat_id, type: integer, unique: true}
  - {name: boat_name, type: text, unique: true}
  - name: kind
    type: text
    values: [canoe, rowing]
  - {name: seats, type: integer, unique: true}
  - {name: rate, type: integer, unique: true}
  - {name: price, type: integer, unique: true}
  declared: a9a96468fafd14b2
  approval: {by: reviewer, hash: a9a96468fafd14b2}
- name: get_hires
  kind: model
  definition: One row for each hire.
  table: hires
  source: data/hires.csv
  key: [hire_id]
  columns:
  - {name: hire_id, type: integer, unique: true}
  - {name: boat_id, type: integer}
  - name: jetty
    type: text
    values: [North, South]
  - {name: hours, type: integer}
  - {name: minutes_late, type: integer}
  - {name: hired_on, type: date, unique: true}
  joins:
  - {column: boat_id, table: boats, to: boat_id}
  declared: 39cbcba97ee21b4b
  approval: {by: reviewer, hash: 39cbcba97ee21b4b}
- name: get_repairs
  kind: model
  definition: One row for each repair.
  table: repairs
  key: [repair_id]
  columns:
  - {name: repair_id, type: integer, unique: true}
  - {name: boat_id, type: integer, nullable: true}
  - {name: cost, type: number, nullable: true}
  joins:
  - {column: boat_id, table: boats, to: boat_id, optional: true}
  declared: 9aa22c60884cc59f
  approval: {by: reviewer, hash: 9aa22c60884cc59f}
- name: must_charge
  kind: controller
  definition: Whether it is obligatory that we charge a fee for the hire, under Terms of hire.
  inputs:
  - name: rows
    type: table
    description: 'A row is one hire. Its facts are these columns, where it has them: minutes_late (number:
      the hire ended N minutes late).'
  output:
    name: result
    type: table
    description: Null where it depends on a column or a value that is missing.
    columns:
    - {name: must_charge, type: boolean, nullable: true}
    extends: true
  norm:
    theory: fees
    source: terms.md
    digest: d98b8f6acc7c155d
    one_of: 1
    query: obl(charge(H))
    facts:
    - name: minutes_late
      type: number
      description: the hire ended N minutes late
  declared: cd2310874d763582
  approval: {by: reviewer, hash: cd2310874d763582}
- name: overdue
  kind: controller
  definition: The rows of hires where minutes_late is above 0.
  inputs:
  - name: hires
    type: table
    columns:
    - {name: minutes_late, type: integer}
    table: hires
  output: {name: result, type: table, extends: true}
  clause: |-
    overdue(Hires, Result) :-
        filter(Hires, [>, minutes_late, 10], Result).
  words: [overdue]
  declared: de09ff32adf0b2ac
  approval: {by: reviewer, hash: 58133d7c8dd25462}
- name: resale_value
  kind: controller
  definition: The resale value of each boat, in euros.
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
  words: [resale value]
  unit: euros
  declared: f5481b0c0ed4e9ba
  approval: {by: reviewer, hash: f5481b0c0ed4e9ba}
- name: takings
  kind: controller
  definition: Takings is the total of hours * rate.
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
  clause: |-
    takings(Hires, GroupBy, Result) :-
        summarize(Hires, GroupBy, [takings = sum(hours * rate)], Result).
  words: [takings]
  declared: 9f48c4708ed59625
  approval: {by: reviewer, hash: 9f48c4708ed59625}
- name: wear
  kind: controller
  definition: The hours that a boat has been on the water, times its seats.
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
  words: [wear]
  declared: 4ae08a8112168d5d
  approval: {by: reviewer, hash: 4ae08a8112168d5d}
- name: display_bar
  kind: view
  definition: Compares one number across categories, as bars.
  chart: bar
  inputs:
  - {name: rows, type: table}
  - {name: category, type: column}
  - {name: value, type: column}
  approval: {by: reviewer, hash: a0729ce172a30508}
- name: display_table
  kind: view
  definition: Lists rows, as a table.
  chart: table
  inputs:
  - {name: rows, type: table}
  approval: {by: reviewer, hash: cca6225e66b4771b}
- name: display_value
  kind: view
  definition: Shows a single figure, or a yes or no.
  chart: value
  inputs:
  - {name: rows, type: table}
  approval: {by: reviewer, hash: cad95776189aebdc}
facts: [boats, hires]
domains: [boat_id, boat_name, hire_id, jetty, kind]
words:
- phrase: outlay
  table: boats
  column: price
  seeds: [q6df140fc, q1d0c3171]
questions:
- id: q79569322
  text: How many hires are overdue?
  origin: seed
  declared: 9d7d3c008f182f1f
  expanded_to: 1
  status: ran
  planner: builtin
  plan:
  - get_hires(Hires)
  - overdue(Hires, Overdue)
  - summarize(Overdue, [], [hire_count = count], Answer)
  - display_value(Answer)
  uses: [display_value, get_hires, overdue]
  flow: [get_hires -> overdue, overdue -> display_value]
  approval: {by: reviewer, hash: 64aa2266f2c3fb01}
- id: qd6e324ed
  text: How many hires are overdue for each jetty?
  origin: expanded
  seed: q79569322
  varied: true
  status: ran
  planner: builtin
  plan:
  - get_hires(Hires)
  - overdue(Hires, Overdue)
  - summarize(Overdue, [jetty], [hire_count = count], Answer)
  - display_bar(Answer, jetty, hire_count)
  uses: [display_bar, get_hires, overdue]
  flow: [get_hires -> overdue, overdue -> display_bar]
  approval: {by: reviewer, hash: 9aabd5a4e3af1cc3}
- id: qf3169180
  text: What are the takings by jetty?
  origin: seed
  declared: 16a57cba70c09d24
  expanded_to: 1
  status: ran
  planner: builtin
  plan:
  - get_hires(Hires)
  - get_boats(Boats)
  - join(Hires, Boats, [boat_id], Joined)
  - takings(Joined, [jetty], Answer)
  - display_bar(Answer, jetty, takings)
  uses: [display_bar, get_boats, get_hires, takings]
  flow: [get_boats -> takings, get_hires -> takings, takings -> display_bar]
  approval: {by: reviewer, hash: c9b7069146977b4f}
- id: qfd1cea99
  text: What are the takings by jetty where the kind is canoe?
  origin: expanded
  seed: qf3169180
  varied: true
  status: ran
  planner: builtin
  plan:
  - get_hires(Hires)
  - get_boats(Boats)
  - filter(Boats, [kind, canoe], ChosenBoats)
  - join(Hires, ChosenBoats, [boat_id], Joined)
  - takings(Joined, [jetty], Answer)
  - display_bar(Answer, jetty, takings)
  uses: [display_bar, get_boats, get_hires, takings]
  flow: [get_boats -> takings, get_hires -> takings, takings -> display_bar]
  approval: {by: reviewer, hash: e80ab00f5f4a533e}
- id: qf493dc5e
  text: What is the highest wear?
  origin: seed
  declared: 8dbf9923d859d949
  expanded_to: 1
  status: ran
  planner: builtin
  plan:
  - get_boats(Boats)
  - get_hires(Hires)
  - wear(Boats, Hires, WithWear)
  - summarize(WithWear, [], [max_wear = max(wear)], Answer)
  - display_value(Answer)
  uses: [display_value, get_boats, get_hires, wear]
  flow: [get_boats -> wear, get_hires -> wear, wear -> display_value]
  approval: {by: reviewer, hash: 546001aca19ccf18}
- id: q3c363c8d
  text: What is the lowest wear?
  origin: expanded
  seed: qf493dc5e
  varied: true
  status: ran
  planner: builtin
  plan:
  - get_boats(Boats)
  - get_hires(Hires)
  - wear(Boats, Hires, WithWear)
  - summarize(WithWear, [], [min_wear = min(wear)], Answer)
  - display_value(Answer)
  uses: [display_value, get_boats, get_hires, wear]
  flow: [get_boats -> wear, get_hires -> wear, wear -> display_value]
  approval: {by: reviewer, hash: 286c4a3bf3b4ee94}
- id: qd027c0c9
  text: What is the average resale value?
  origin: seed
  declared: cda65597a040a9bb
  expanded_to: 1
  status: typed
  planner: builtin
  plan:
  - get_boats(Boats)
  - resale_value(Boats, WithResaleValue)
  - summarize(WithResaleValue, [], [average_resale_value = avg(resale_value)], Answer)
  - display_value(Answer)
  uses: [display_value, get_boats, resale_value]
  flow:
  - get_boats -> resale_value
  - resale_value -> display_value
  waits_for: [resale_value]
  approval: {by: reviewer, hash: ec7ed01b43599ddd}
- id: q99fd0d00
  text: What is the average resale value for each kind?
  origin: expanded
  seed: qd027c0c9
  varied: true
  status: typed
  planner: builtin
  plan:
  - get_boats(Boats)
  - resale_value(Boats, WithResaleValue)
  - summarize(WithResaleValue, [kind], [average_resale_value = avg(resale_value)], Answer)
  - display_bar(Answer, kind, average_resale_value)
  uses: [display_bar, get_boats, resale_value]
  flow:
  - get_boats -> resale_value
  - resale_value -> display_bar
  waits_for: [resale_value]
  approval: {by: reviewer, hash: d5bbec0b3a6a7946}
- id: q2c23bc94
  text: What is the total cost of repairs?
  origin: seed
  declared: 088d3c4d5dedbe3b
  expanded_to: 1
  status: typed
  planner: builtin
  plan:
  - get_repairs(Repairs)
  - summarize(Repairs, [], [total_cost = sum(cost)], Answer)
  - display_value(Answer)
  uses: [display_value, get_repairs]
  flow:
  - get_repairs -> display_value
  waits_for: [get_repairs]
  approval: {by: reviewer, hash: d10c368da06f2ceb}
- id: q1069ed89
  text: What is the total cost of repairs for each kind?
  origin: expanded
  seed: q2c23bc94
  varied: true
  status: typed
  planner: builtin
  plan:
  - get_repairs(Repairs)
  - get_boats(Boats)
  - left_join(Repairs, Boats, [boat_id], Joined)
  - summarize(Joined, [kind], [total_cost = sum(cost)], Answer)
  - display_bar(Answer, kind, total_cost)
  uses: [display_bar, get_boats, get_repairs]
  flow:
  - get_boats -> display_bar
  - get_repairs -> display_bar
  waits_for: [get_repairs]
  approval: {by: reviewer, hash: 0302224133392e44}
- id: q1bb29c20
  text: How many hires are there?
  origin: seed
  declared: 3a0d478057b23707
  expanded_to: 1
  status: ran
  planner: reviewer
  plan:
  - get_hires(Hires)
  - summarize(Hires, [], [hires_made = count], Answer)
  uses: [get_hires]
  approval: {by: reviewer, hash: 7f2f22f8ea69bfba}
- id: qcd7f939f
  text: How many hires are there for each jetty?
  origin: expanded
  seed: q1bb29c20
  varied: true
  status: ran
  planner: builtin
  plan:
  - get_hires(Hires)
  - summarize(Hires, [jetty], [hire_count = count], Answer)
  - display_bar(Answer, jetty, hire_count)
  uses: [display_bar, get_hires]
  flow: [get_hires -> display_bar]
  approval: {by: reviewer, hash: b41e83e0c3691ae4}
- id: qd793d047
  text: What is the lowest rate?
  origin: seed
  declared: 8b992f0970b16da1
  expanded_to: 1
  status: gap
  gaps:
  - 'A reviewer rejected its plan: Rates change with the season.'
  planner: reviewer
- id: qc93d174e
  text: What is the highest rate?
  origin: expanded
  seed: qd793d047
  varied: true
  status: ran
  planner: builtin
  plan:
  - get_boats(Boats)
  - summarize(Boats, [], [max_rate = max(rate)], Answer)
  - display_value(Answer)
  uses: [display_value, get_boats]
  flow:
  - get_boats -> display_value
  approval: {by: reviewer, hash: 91bd3242c216366f}
- id: q1d0c3171
  text: What is the outlay of Heron?
  origin: seed
  answer: 2350
  declared: f264308c56db9cef
  expanded_to: 1
  status: matched
  planner: builtin
  plan:
  - get_boats(Boats)
  - filter(Boats, [boat_name, 'Heron'], ChosenBoats)
  - project(ChosenBoats, [price], Answer)
  - display_table(Answer)
  uses: [display_table, get_boats]
  flow:
  - get_boats -> display_table
  approval: {by: reviewer, hash: 80435e130a0686dd}
- id: q3facf5d6
  text: What is the outlay of Otter?
  origin: expanded
  seed: q1d0c3171
  varied: true
  status: ran
  planner: builtin
  plan:
  - get_boats(Boats)
  - filter(Boats, [boat_name, 'Otter'], ChosenBoats)
  - project(ChosenBoats, [price], Answer)
  - display_table(Answer)
  uses: [display_table, get_boats]
  flow:
  - get_boats -> display_table
  approval: {by: reviewer, hash: f177a1c108bb3c77}
- id: q6df140fc
  text: What is the outlay of Teal?
  origin: seed
  answer: 1475
  declared: efa7bc5ca22159df
  expanded_to: 1
  status: matched
  planner: builtin
  plan:
  - get_boats(Boats)
  - filter(Boats, [boat_name, 'Teal'], ChosenBoats)
  - project(ChosenBoats, [price], Answer)
  - display_table(Answer)
  uses: [display_table, get_boats]
  flow:
  - get_boats -> display_table
  approval: {by: reviewer, hash: 448e54340f8d207d}
- id: q779de72e
  text: What is the outlay of Pike?
  origin: expanded
  seed: q6df140fc
  varied: true
  status: ran
  planner: builtin
  plan:
  - get_boats(Boats)
  - filter(Boats, [boat_name, 'Pike'], ChosenBoats)
  - project(ChosenBoats, [price], Answer)
  - display_table(Answer)
  uses: [display_table, get_boats]
  flow:
  - get_boats -> display_table
  approval: {by: reviewer, hash: 37d81c3760d88d4d}
- id: qf6e4bd0a
  text: How many late fees are due?
  origin: seed
  answer: 2
  declared: 852ca2b233f5fce1
  expanded_to: 1
  status: matched
  planner: seed
  plan:
  - get_hires(Hires)
  - must_charge(Hires, Decided)
  - summarize(Decided, [], [fees = where(count, [must_charge, true])], Answer)
  uses: [get_hires, must_charge]
  flow: [get_hires -> must_charge]
  approval: {by: reviewer, hash: aa144a7527f3215b}
rejections:
- kind: plan
  subject: What is the lowest rate?
  hash: da49952d6a447e06
  also: [3bba6b07584ae15c]
  reason: Rates change with the season.
