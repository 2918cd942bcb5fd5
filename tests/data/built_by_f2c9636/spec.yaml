# The approved spec. `specgen build` writes it; an edit here is reviewed at the next build.
format: 1
name: shop
expand: 0
components:
- name: get_baskets
  kind: model
  definition: One row for each basket.
  table: baskets
  source: data/baskets.json
  key: [basket_id]
  columns:
  - {name: basket_id, type: integer, unique: true}
  - {name: lines, type: text, unique: true}
  - {name: town, type: text, unique: true}
  - name: visits_2024_05_01
    type: integer
    label: visits.2024-05-01
    nullable: true
  - name: visits_2024_05_02
    type: integer
    label: visits.2024-05-02
    nullable: true
  declared: e6848ab91ba622d3
  approval: {by: automatic, hash: e6848ab91ba622d3, automatic: true}
- name: get_costs
  kind: model
  definition: The rows of costs.
  table: costs
  source: data/costs.json
  columns:
  - {name: north_rent, type: integer, label: north.rent, unique: true}
  - {name: north_staff, type: integer, label: north.staff, unique: true}
  - {name: south_rent, type: integer, label: south.rent, unique: true}
  - {name: south_staff, type: integer, label: south.staff, unique: true}
  declared: 73cc4939d2266121
  approval: {by: automatic, hash: 73cc4939d2266121, automatic: true}
- name: get_loans
  kind: model
  definition: One row for each loan.
  table: loans
  source: data/loans.csv
  key: [loan_id]
  columns:
  - {name: loan_id, type: integer, unique: true}
  - {name: matures, type: date, unique: true}
  declared: c3f08756607f629b
  approval: {by: automatic, hash: c3f08756607f629b, automatic: true}
- name: get_offers
  kind: model
  definition: One row for each offer.
  table: offers
  source: data/offers.xlsx
  key: [offer]
  columns:
  - {name: offer, type: text, label: Offer, unique: true}
  - {name: discount, type: number, unique: true}
  - {name: days, type: integer, unique: true}
  declared: ae37c0e1855c92d0
  approval: {by: automatic, hash: ae37c0e1855c92d0, automatic: true}
- name: get_tills
  kind: model
  definition: The rows of tills.
  table: tills
  source: data/tills.jsonl
  columns:
  - {name: takings, type: integer}
  - {name: shifts, type: text, unique: true}
  declared: 51522a7c020cf39c
  approval: {by: automatic, hash: 51522a7c020cf39c, automatic: true}
facts: [baskets, costs, loans, offers, tills]
domains: [basket_id, lines, loan_id, offer, shifts, town]
questions:
- id: q996a7e86
  text: How many baskets hold a plum?
  origin: seed
  answer: 1
  declared: 4b0c5c1f1d5ed901
  status: matched
  planner: seed
  plan:
  - get_baskets(B)
  - filter(B, [contains, lines, plum], F)
  - count(F, Answer)
  uses: [get_baskets]
  approval: {by: automatic, hash: 20c24bca3cd9c2f3, automatic: true}
- id: q908a8aca
  text: How many visits were there on the first of May?
  origin: seed
  answer: 6
  declared: 3dbc6d1a5a5564d0
  status: matched
  planner: seed
  plan:
  - get_baskets(B)
  - summarize(B, [], [visits = sum(visits_2024_05_01)], Answer)
  uses: [get_baskets]
  approval: {by: automatic, hash: d3be7bd0f4892677, automatic: true}
- id: qf94d8e90
  text: How many baskets have no known town?
  origin: seed
  answer: 1
  declared: 7fda8e0c3a0c84b1
  status: matched
  planner: seed
  plan:
  - get_baskets(B)
  - filter(B, [town, 'N/A'], F)
  - count(F, Answer)
  uses: [get_baskets]
  approval: {by: automatic, hash: 32aff06e84748f0d, automatic: true}
- id: qb5b71c06
  text: How many tills have a long shift?
  origin: seed
  answer: 1
  declared: 0e4603475b2c5e0f
  status: matched
  planner: seed
  plan:
  - get_tills(T)
  - filter(T, [contains, shifts, '8'], F)
  - count(F, Answer)
  uses: [get_tills]
  approval: {by: automatic, hash: ced7bc932f90449b, automatic: true}
- id: q3eab70d8
  text: What is the rent in the south?
  origin: seed
  answer: 30
  declared: ded5bc00b489ab52
  status: matched
  planner: seed
  plan:
  - get_costs(C)
  - project(C, [south_rent], Answer)
  uses: [get_costs]
  approval: {by: automatic, hash: 090a785db4eeb2f7, automatic: true}
- id: q032960da
  text: How many loans mature after 2050?
  origin: seed
  answer: 1
  declared: ea9da7d2f2fd6431
  status: matched
  planner: seed
  plan:
  - get_loans(L)
  - filter(L, [>, matures, '2050-12-31'], F)
  - count(F, Answer)
  uses: [get_loans]
  approval: {by: automatic, hash: b87b8d416590461b, automatic: true}
- id: qed586497
  text: How many offers take off more than a tenth?
  origin: seed
  answer: 1
  declared: 08558d7ad06d0cf8
  status: matched
  planner: seed
  plan:
  - get_offers(O)
  - filter(O, [>, discount, 0.1], F)
  - count(F, Answer)
  uses: [get_offers]
  approval: {by: automatic, hash: 5b99a2631e47893f, automatic: true}
