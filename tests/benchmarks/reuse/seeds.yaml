# Model-written from each domain's schema and documents, before any reply was seen. They follow the
# domain's own questions.jsonl, if it has one, to make eight seeds.
defog_ewallet:
- What share of transactions failed, for each payment gateway?
- Which 3 merchants received the most money in successful transactions in June 2023?
- How long does a user take to read a notification on average, for each type of notification?
defog_derm_treatment:
- What is the average improvement in PASI score from day 7 to day 100 for each drug?
- What share of treatments had an adverse event, for each drug type?
- How many days does a treatment last on average, for each doctor's specialty?
tau_retail:
- What share of orders were cancelled, in each state?
- Which 5 products brought in the most revenue?
- What is the average order value for each order status?
- Which 10 customers have spent the most, net of refunds?
- What share of each product's variants is available?
- 'How much would be refunded if order #W2378156 were returned in full?'
- What share of the amount paid came from gift cards?
- Which pending orders could their customer pay in full with one of their gift cards?
