name: dabstep
description: |
  A payment processor's merchants ask what fees they pay, which fee rules apply, and what would
  change under other choices. Where the manual leaves room, the team reads it as follows.
  - In a fee rule, a missing value and an empty list both mean "any".
  - Every rule that matches a payment is charged, and the charges add up. With no match the fee is 0.
  - A merchant's volume and fraud level are those of the payment's calendar month, fraud by volume.
  - A merchant's capture delay, where it is a number of days, falls into the rules' bands.
  - A payment is intracountry when its issuing country is its acquirer country.
  - An average fee for a given amount is the mean over the matching rules.
  - The cost of an ACI is the sum over its rules. The cost of an MCC is the mean over its rules, and
    only the MCCs that some rule names are compared.
  - Steering traffic to a card scheme means pricing all of the period's payments under that scheme.
  - The data covers one year, so a month needs no year.
  People wait for the answers, so payments that are priced alike are added up before they meet the
  rules.
privacy:
  hide_values: [payments.email_address, payments.card_number, payments.ip_address]
model: {seconds: 1800}
