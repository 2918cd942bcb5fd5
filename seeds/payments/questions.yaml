- question: What is the fraud rate for each card scheme?
  answer: [[Kestrel, 0.1122], [Meridian, 0.0659], [Solaris, 0.0272]]
  priority: high

- question: What is the total scheme fee for Hotel Aurora?
  answer: 108.45
  priority: high

- question: What is the authorization rate of Tulip Cycles?
  answer: 0.95

- question: How many cross border transactions have a volume over 100 euros?
  answer: 79

- question: What are the top 2 merchants by total volume?
  answer: [Hotel Aurora, Tulip Cycles]

- question: Where do the shoppers' cards come from?
  answer: [[BE, 41], [ES, 40], [FR, 36], [IT, 37], [NL, 42], [SE, 44]]
  plan:
    - get_payments(Payments)
    - summarize(Payments, [issuing_country], [payments = count], Answer)
    - display_map(Answer, issuing_country, payments)
