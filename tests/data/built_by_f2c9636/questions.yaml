- question: How many baskets hold a plum?
  plan: get_baskets(B), filter(B, [contains, lines, plum], F), count(F, Answer).
  answer: 1
- question: How many visits were there on the first of May?
  plan: get_baskets(B), summarize(B, [], [visits = sum(visits_2024_05_01)], Answer).
  answer: 6
- question: How many baskets have no known town?
  plan: get_baskets(B), filter(B, [town, 'N/A'], F), count(F, Answer).
  answer: 1
- question: How many tills have a long shift?
  plan: get_tills(T), filter(T, [contains, shifts, '8'], F), count(F, Answer).
  answer: 1
- question: What is the rent in the south?
  plan: get_costs(C), project(C, [south_rent], Answer).
  answer: 30
- question: How many loans mature after 2050?
  plan: get_loans(L), filter(L, [>, matures, '2050-12-31'], F), count(F, Answer).
  answer: 1
- question: How many offers take off more than a tenth?
  plan: get_offers(O), filter(O, [>, discount, 0.1], F), count(F, Answer).
  answer: 1
