# The approved spec. `specgen build` writes it; an edit here is reviewed at the next build.
format: 2
name: payments
description: A card payments processor. Its analysts ask about merchants' volume, fraud and fees.
expand: 2
components:
- name: get_acquirer_countries
  kind: model
  definition: One row for each acquirer country.
  table: acquirer_countries
  key: [acquirer]
  columns:
  - {name: acquirer, type: text, unique: true}
  - {name: country_code, type: text, unique: true}
  implementation: {kind: table, source: data/acquirer_countries.csv}
  declared: 1672000922ef481b
  approval: {by: a language model, hash: 1672000922ef481b}
- name: get_fees
  kind: model
  definition: One row for each rule by which a card scheme charges. An empty condition fits every payment.
  table: fees
  key: [id]
  columns:
  - {name: id, type: integer, label: ID, unique: true}
  - name: card_scheme
    type: text
    values: [Kestrel, Meridian, Solaris]
  - {name: account_type, type: 'list[text]'}
  - {name: capture_delay, type: text, nullable: true}
  - {name: monthly_fraud_level, type: text, nullable: true, empty: true}
  - {name: monthly_volume, type: text, nullable: true, empty: true}
  - {name: merchant_category_code, type: 'list[integer]'}
  - {name: is_credit, type: boolean, nullable: true}
  - {name: aci, type: 'list[text]'}
  - name: fixed_amount
    type: number
    description: The part of the fee that does not depend on the payment, in euros.
  - name: rate
    type: integer
    description: The part that does, in hundredths of a percent.
    unique: true
  - name: intracountry
    type: boolean
    description: True if the rule is for payments whose two banks are in one country.
    nullable: true
  implementation: {kind: table, source: data/fees.json}
  declared: e042378b44f68bb3
  approval: {by: a language model, hash: e042378b44f68bb3}
- name: get_merchant_category_codes
  kind: model
  definition: The rows of merchant_category_codes.
  table: merchant_category_codes
  columns:
  - {name: mcc, type: integer, unique: true}
  - {name: description, type: text, unique: true}
  implementation: {kind: table, source: data/merchant_category_codes.csv}
  declared: 3130ad7676cb0a8e
  approval: {by: a language model, hash: 3130ad7676cb0a8e}
- name: get_merchant_data
  kind: model
  definition: One row for each merchant, with the terms of its account.
  table: merchant_data
  key: [merchant]
  columns:
  - {name: merchant, type: text, unique: true}
  - name: capture_delay
    type: text
    values: [immediate, manual]
  - {name: acquirer, type: 'list[text]', unique: true}
  - {name: merchant_category_code, type: integer, unique: true}
  - {name: account_type, type: text}
  joins:
  - column: merchant_category_code
    table: merchant_category_codes
    to: mcc
  implementation: {kind: table, source: data/merchant_data.json}
  declared: fbd270505ce7fb07
  approval: {by: a language model, hash: fbd270505ce7fb07}
- name: get_payments
  kind: model
  definition: One row for each attempt to pay a merchant by card.
  table: payments
  key: [psp_reference]
  columns:
  - name: psp_reference
    type: integer
    description: The processor's number for the attempt.
    unique: true
  - name: merchant
    type: text
    values: [Hotel Aurora, Miette Bakery, Paperplane Apps, Tulip Cycles]
  - name: card_scheme
    type: text
    values: [Kestrel, Meridian, Solaris]
  - {name: year, type: integer}
  - {name: hour_of_day, type: integer}
  - {name: minute_of_hour, type: integer}
  - {name: day_of_year, type: integer}
  - {name: is_credit, type: boolean}
  - name: eur_amount
    type: number
    description: What the shopper was charged, in euros.
  - name: ip_country
    type: text
    description: Where the shopper's device appeared to be.
    values: [BE, ES, FR, IT, NL, SE]
  - name: issuing_country
    type: text
    description: Where the shopper's bank is.
    values: [BE, ES, FR, IT, NL, SE]
  - name: device_type
    type: text
    values: [Android, MacOS, Other, Windows, iOS]
  - {name: ip_address, type: text}
  - {name: email_address, type: text, nullable: true}
  - {name: card_number, type: text}
  - name: shopper_interaction
    type: text
    description: POS at a till, and Ecommerce online.
    values: [Ecommerce, POS]
  - {name: card_bin, type: integer}
  - name: has_fraudulent_dispute
    type: boolean
    description: The shopper's bank later reported it as fraud.
  - name: is_refused_by_adyen
    type: boolean
    description: The processor turned it down.
  - name: aci
    type: text
    description: A letter for how the card and its holder were checked.
    values: [A, B, D, F, G]
  - name: acquirer_country
    type: text
    description: Where the merchant's bank is.
    values: [BE, FR, IT, NL]
  joins:
  - {column: merchant, table: merchant_data, to: merchant}
  implementation: {kind: table, source: data/payments.csv}
  declared: 30469bde8b377f35
  approval: {by: a language model, hash: 30469bde8b377f35}
- name: authorization_rate
  kind: controller
  definition: The share of attempts that the processor let through, by count.
  inputs:
  - name: payments
    type: table
    columns:
    - {name: is_refused_by_adyen, type: boolean}
    table: payments
  - {name: group_by, type: columns}
  output:
    name: result
    type: table
    columns:
    - {name: authorization_rate, type: number}
  words: [authorization rate]
  implementation:
    kind: clause
    clause: |-
      authorization_rate(Payments, GroupBy, Result) :-
          summarize(Payments, GroupBy, [authorization_rate = where(count, [is_refused_by_adyen, false]) / count], Result).
  declared: 8844f4f3e45494d0
  approval: {by: a language model, hash: 8844f4f3e45494d0}
- name: cross_border
  kind: controller
  definition: Payments in which the shopper's bank and the merchant's are in different countries.
  inputs:
  - name: payments
    type: table
    columns:
    - {name: issuing_country, type: text}
    - {name: acquirer_country, type: text}
    table: payments
  output: {name: result, type: table, extends: true}
  words: [cross border]
  implementation:
    kind: clause
    clause: |-
      cross_border(Payments, Result) :-
          filter(Payments, [\=, issuing_country, col(acquirer_country)], Result).
  declared: e0af9eb7bb2961b7
  approval: {by: a language model, hash: e0af9eb7bb2961b7}
- name: fraud_rate
  kind: controller
  definition: The share of volume that was reported as fraud. It is by value, not by count.
  inputs:
  - name: payments
    type: table
    columns:
    - {name: has_fraudulent_dispute, type: boolean}
    - {name: eur_amount, type: number}
    table: payments
  - {name: group_by, type: columns}
  output:
    name: result
    type: table
    columns:
    - {name: fraud_rate, type: number}
  words: [fraud rate]
  implementation:
    kind: clause
    clause: |-
      fraud_rate(Payments, GroupBy, Result) :-
          summarize(Payments, GroupBy, [fraud_rate = sum(if([has_fraudulent_dispute, true], eur_amount, 0)) / sum(eur_amount)], Result).
  declared: ed6a292a5e6ade72
  approval: {by: a language model, hash: ed6a292a5e6ade72}
- name: scheme_fee
  kind: controller
  definition: What the card scheme charges for a payment, summed over every fee rule that fits it.
  inputs:
  - name: payments
    type: table
    columns:
    - {name: psp_reference, type: integer}
    - {name: merchant, type: text}
    - {name: card_scheme, type: text}
    - {name: year, type: integer}
    - {name: hour_of_day, type: integer}
    - {name: minute_of_hour, type: integer}
    - {name: day_of_year, type: integer}
    - {name: is_credit, type: boolean}
    - {name: eur_amount, type: number}
    - {name: ip_country, type: text}
    - {name: issuing_country, type: text}
    - {name: device_type, type: text}
    - {name: ip_address, type: text}
    - {name: email_address, type: text, nullable: true}
    - {name: card_number, type: text}
    - {name: shopper_interaction, type: text}
    - {name: card_bin, type: integer}
    - {name: has_fraudulent_dispute, type: boolean}
    - {name: is_refused_by_adyen, type: boolean}
    - {name: aci, type: text}
    - {name: acquirer_country, type: text}
    table: payments
  - name: fees
    type: table
    columns:
    - {name: id, type: integer}
    - {name: card_scheme, type: text}
    - {name: account_type, type: 'list[text]'}
    - {name: capture_delay, type: text, nullable: true}
    - {name: monthly_fraud_level, type: text, nullable: true}
    - {name: monthly_volume, type: text, nullable: true}
    - {name: merchant_category_code, type: 'list[integer]'}
    - {name: is_credit, type: boolean, nullable: true}
    - {name: aci, type: 'list[text]'}
    - {name: fixed_amount, type: number}
    - {name: rate, type: integer}
    - {name: intracountry, type: boolean, nullable: true}
    table: fees
  - name: merchant_data
    type: table
    columns:
    - {name: merchant, type: text}
    - {name: capture_delay, type: text}
    - {name: acquirer, type: 'list[text]'}
    - {name: merchant_category_code, type: integer}
    - {name: account_type, type: text}
    table: merchant_data
  output:
    name: result
    type: table
    columns:
    - {name: scheme_fee, type: number}
    extends: true
  words: [scheme fee]
  unit: euros
  implementation:
    kind: python
  declared: f31df5a973dc6e2e
  approval: {by: a language model, hash: f31df5a973dc6e2e}
- name: display_bar
  kind: view
  definition: Compares one number across categories, as bars.
  chart: bar
  inputs:
  - {name: rows, type: table}
  - {name: category, type: column}
  - {name: value, type: column}
  approval: {by: a language model, hash: a0729ce172a30508}
- name: display_map
  kind: view
  definition: Shows one number for each place, on a map.
  chart: map
  inputs:
  - {name: rows, type: table}
  - {name: place, type: column}
  - {name: value, type: column}
  approval: {by: a language model, hash: 1007aedc3e42c981}
- name: display_value
  kind: view
  definition: Shows a single figure, or a yes or no.
  chart: value
  inputs:
  - {name: rows, type: table}
  approval: {by: a language model, hash: cad95776189aebdc}
facts: [acquirer_countries, fees, merchant_category_codes, merchant_data, payments]
domains: [account_type, aci, acquirer, acquirer_country, capture_delay, card_number, card_scheme, country_code,
  description, device_type, email_address, id, ip_address, ip_country, issuing_country, merchant, monthly_fraud_level,
  monthly_volume, psp_reference, shopper_interaction]
questions:
- id: qbc6613ea
  text: What is the fraud rate for each card scheme?
  origin: seed
  answer:
  - [Kestrel, 0.1122]
  - [Meridian, 0.0659]
  - [Solaris, 0.0272]
  priority: high
  declared: 713392e76a505d3f
  expanded_to: 2
  status: matched
  planner: builtin
  plan:
  - get_payments(Payments)
  - fraud_rate(Payments, [card_scheme], Answer)
  - display_bar(Answer, card_scheme, fraud_rate)
  uses: [display_bar, fraud_rate, get_payments]
  flow:
  - fraud_rate -> display_bar
  - get_payments -> fraud_rate
  approval: {by: a language model, hash: 75333bf3b2e59ee8}
- id: qbe7b21ba
  text: What is the fraud rate for each card scheme where the merchant is Paperplane Apps?
  origin: expanded
  seed: qbc6613ea
  varied: true
  status: ran
  planner: builtin
  plan:
  - get_payments(Payments)
  - filter(Payments, [merchant, 'Paperplane Apps'], ChosenPayments)
  - fraud_rate(ChosenPayments, [card_scheme], Answer)
  - display_bar(Answer, card_scheme, fraud_rate)
  uses: [display_bar, fraud_rate, get_payments]
  flow:
  - fraud_rate -> display_bar
  - get_payments -> fraud_rate
  approval: {by: a language model, hash: fae127771ddf25bd}
- id: q24bad47a
  text: What is the fraud rate for each merchant?
  origin: expanded
  seed: qbc6613ea
  varied: true
  status: ran
  planner: builtin
  plan:
  - get_payments(Payments)
  - fraud_rate(Payments, [merchant], Answer)
  - display_bar(Answer, merchant, fraud_rate)
  uses: [display_bar, fraud_rate, get_payments]
  flow:
  - fraud_rate -> display_bar
  - get_payments -> fraud_rate
  approval: {by: a language model, hash: b6be0a6469ce6237}
- id: qdbf7ce68
  text: What is the total scheme fee for Hotel Aurora?
  origin: seed
  answer: 108.45
  priority: high
  declared: 139f7df21f17d4fe
  expanded_to: 2
  status: matched
  planner: builtin
  plan:
  - get_payments(Payments)
  - filter(Payments, [merchant, 'Hotel Aurora'], ChosenPayments)
  - get_fees(Fees)
  - get_merchant_data(MerchantData)
  - scheme_fee(ChosenPayments, Fees, MerchantData, WithSchemeFee)
  - summarize(WithSchemeFee, [], [total_scheme_fee = sum(scheme_fee)], Answer)
  - display_value(Answer)
  uses: [display_value, get_fees, get_merchant_data, get_payments, scheme_fee]
  flow:
  - get_fees -> scheme_fee
  - get_merchant_data -> scheme_fee
  - get_payments -> scheme_fee
  - scheme_fee -> display_value
  approval: {by: a language model, hash: beca3fcf0e08b2ca}
- id: q2a124517
  text: What is the total scheme fee for Hotel Aurora for each card scheme?
  origin: expanded
  seed: qdbf7ce68
  varied: true
  status: ran
  planner: builtin
  plan:
  - get_payments(Payments)
  - filter(Payments, [merchant, 'Hotel Aurora'], ChosenPayments)
  - get_fees(Fees)
  - get_merchant_data(MerchantData)
  - scheme_fee(ChosenPayments, Fees, MerchantData, WithSchemeFee)
  - summarize(WithSchemeFee, [card_scheme], [total_scheme_fee = sum(scheme_fee)], Answer)
  - display_bar(Answer, card_scheme, total_scheme_fee)
  uses: [display_bar, get_fees, get_merchant_data, get_payments, scheme_fee]
  flow:
  - get_fees -> scheme_fee
  - get_merchant_data -> scheme_fee
  - get_payments -> scheme_fee
  - scheme_fee -> display_bar
  approval: {by: a language model, hash: 06acef32afcbd12d}
- id: q08239187
  text: What is the average scheme fee for Hotel Aurora?
  origin: expanded
  seed: qdbf7ce68
  varied: true
  status: ran
  planner: builtin
  plan:
  - get_payments(Payments)
  - filter(Payments, [merchant, 'Hotel Aurora'], ChosenPayments)
  - get_fees(Fees)
  - get_merchant_data(MerchantData)
  - scheme_fee(ChosenPayments, Fees, MerchantData, WithSchemeFee)
  - summarize(WithSchemeFee, [], [average_scheme_fee = avg(scheme_fee)], Answer)
  - display_value(Answer)
  uses: [display_value, get_fees, get_merchant_data, get_payments, scheme_fee]
  flow:
  - get_fees -> scheme_fee
  - get_merchant_data -> scheme_fee
  - get_payments -> scheme_fee
  - scheme_fee -> display_value
  approval: {by: a language model, hash: e581052381c16408}
- id: q6e5af138
  text: What is the authorization rate of Tulip Cycles?
  origin: seed
  answer: 0.95
  declared: 83a719263574ecd2
  expanded_to: 2
  status: matched
  planner: builtin
  plan:
  - get_payments(Payments)
  - filter(Payments, [merchant, 'Tulip Cycles'], ChosenPayments)
  - authorization_rate(ChosenPayments, [], Answer)
  - display_value(Answer)
  uses: [authorization_rate, display_value, get_payments]
  flow:
  - authorization_rate -> display_value
  - get_payments -> authorization_rate
  approval: {by: a language model, hash: 9cbb2fb63d3f5c79}
- id: q01b4683d
  text: What is the authorization rate of Tulip Cycles for each card scheme?
  origin: expanded
  seed: q6e5af138
  varied: true
  status: ran
  planner: builtin
  plan:
  - get_payments(Payments)
  - filter(Payments, [merchant, 'Tulip Cycles'], ChosenPayments)
  - authorization_rate(ChosenPayments, [card_scheme], Answer)
  - display_bar(Answer, card_scheme, authorization_rate)
  uses: [authorization_rate, display_bar, get_payments]
  flow:
  - authorization_rate -> display_bar
  - get_payments -> authorization_rate
  approval: {by: a language model, hash: d1ef3de60a7cbf8e}
- id: qc57a69e6
  text: What is the authorization rate of Hotel Aurora?
  origin: expanded
  seed: q6e5af138
  varied: true
  status: ran
  planner: builtin
  plan:
  - get_payments(Payments)
  - filter(Payments, [merchant, 'Hotel Aurora'], ChosenPayments)
  - authorization_rate(ChosenPayments, [], Answer)
  - display_value(Answer)
  uses: [authorization_rate, display_value, get_payments]
  flow:
  - authorization_rate -> display_value
  - get_payments -> authorization_rate
  approval: {by: a language model, hash: dd40794a715c4b24}
- id: q0a39eddf
  text: How many cross border transactions have a volume over 100 euros?
  origin: seed
  answer: 79
  declared: 1239d4e0251a2954
  expanded_to: 2
  status: matched
  planner: builtin
  plan:
  - get_payments(Payments)
  - filter(Payments, [>, eur_amount, 100], ChosenPayments)
  - cross_border(ChosenPayments, CrossBorder)
  - summarize(CrossBorder, [], [payment_count = count], Answer)
  - display_value(Answer)
  uses: [cross_border, display_value, get_payments]
  flow:
  - cross_border -> display_value
  - get_payments -> cross_border
  approval: {by: a language model, hash: cbf99bf6bbfa20c3}
- id: qd0bb7d54
  text: How many cross border transactions have a volume over 100 euros for each merchant?
  origin: expanded
  seed: q0a39eddf
  varied: true
  status: ran
  planner: builtin
  plan:
  - get_payments(Payments)
  - filter(Payments, [>, eur_amount, 100], ChosenPayments)
  - cross_border(ChosenPayments, CrossBorder)
  - summarize(CrossBorder, [merchant], [payment_count = count], Answer)
  - display_bar(Answer, merchant, payment_count)
  uses: [cross_border, display_bar, get_payments]
  flow:
  - cross_border -> display_bar
  - get_payments -> cross_border
  approval: {by: a language model, hash: ba4ecd271bfb2209}
- id: qfc7319e3
  text: How many cross border transactions have a volume under 100 euros?
  origin: expanded
  seed: q0a39eddf
  varied: true
  status: ran
  planner: builtin
  plan:
  - get_payments(Payments)
  - filter(Payments, [<, eur_amount, 100], ChosenPayments)
  - cross_border(ChosenPayments, CrossBorder)
  - summarize(CrossBorder, [], [payment_count = count], Answer)
  - display_value(Answer)
  uses: [cross_border, display_value, get_payments]
  flow:
  - cross_border -> display_value
  - get_payments -> cross_border
  approval: {by: a language model, hash: 2bdf9b0041243ab5}
- id: q45237896
  text: What are the top 2 merchants by total volume?
  origin: seed
  answer: [Hotel Aurora, Tulip Cycles]
  declared: d96337c1ed306a49
  expanded_to: 2
  status: matched
  planner: builtin
  plan:
  - get_payments(Payments)
  - summarize(Payments, [merchant], [total_eur_amount = sum(eur_amount)], Summary)
  - top(Summary, 2, [desc(total_eur_amount)], Answer)
  - display_bar(Answer, merchant, total_eur_amount)
  uses: [display_bar, get_payments]
  flow:
  - get_payments -> display_bar
  approval: {by: a language model, hash: 91e9570ffd4b1f4a}
- id: q6470a26b
  text: What are the top 2 merchants by total volume where the capture delay is immediate?
  origin: expanded
  seed: q45237896
  varied: true
  status: ran
  planner: builtin
  plan:
  - get_payments(Payments)
  - get_merchant_data(MerchantData)
  - filter(MerchantData, [capture_delay, immediate], ChosenMerchantData)
  - semi_join(Payments, ChosenMerchantData, [merchant], Matching)
  - summarize(Matching, [merchant], [total_eur_amount = sum(eur_amount)], Summary)
  - top(Summary, 2, [desc(total_eur_amount)], Answer)
  - display_bar(Answer, merchant, total_eur_amount)
  uses: [display_bar, get_merchant_data, get_payments]
  flow:
  - get_merchant_data -> display_bar
  - get_payments -> display_bar
  approval: {by: a language model, hash: 4d95645c86018f88}
- id: qe9c309fb
  text: What are the bottom 2 merchants by total volume?
  origin: expanded
  seed: q45237896
  varied: true
  status: ran
  planner: builtin
  plan:
  - get_payments(Payments)
  - summarize(Payments, [merchant], [total_eur_amount = sum(eur_amount)], Summary)
  - top(Summary, 2, [asc(total_eur_amount)], Answer)
  - display_bar(Answer, merchant, total_eur_amount)
  uses: [display_bar, get_payments]
  flow:
  - get_payments -> display_bar
  approval: {by: a language model, hash: 817d98c4985d6e01}
- id: q8bf3c645
  text: Where do the shoppers' cards come from?
  origin: seed
  answer:
  - [BE, 41]
  - [ES, 40]
  - [FR, 36]
  - [IT, 37]
  - [NL, 42]
  - [SE, 44]
  declared: 0c22f340d4fb11ce
  expanded_to: 2
  status: matched
  planner: seed
  plan:
  - get_payments(Payments)
  - summarize(Payments, [issuing_country], [payments = count], Answer)
  - display_map(Answer, issuing_country, payments)
  uses: [display_map, get_payments]
  flow:
  - get_payments -> display_map
  approval: {by: a language model, hash: 60abf5ad4c4b55fc}
tasks:
- name: authorization_rate
  question: q6e5af138
  wording: What is the authorization rate of {merchant}?
  parameters:
  - name: merchant
    value: Tulip Cycles
    accepts:
      type: string
      description: One of Hotel Aurora, Miette Bakery, Paperplane Apps or Tulip Cycles.
    columns: [payments.merchant]
- name: count_cross_border_transactions_volume_euros
  question: q0a39eddf
  wording: How many cross border transactions have a volume over {eur_amount_above} euros?
  parameters:
  - name: eur_amount_above
    value: 100
    accepts: {type: number, description: 'For example: 100'}
- name: fraud_rate_by_card_scheme
  question: qbc6613ea
  wording: What is the fraud rate for each card scheme?
- name: top_merchants_by_total_volume
  question: q45237896
  wording: What are the top {limit} merchants by total volume?
  parameters:
  - name: limit
    value: 2
    accepts: {type: integer, minimum: 1, description: 'For example: 2'}
- name: total_scheme_fee
  question: qdbf7ce68
  wording: What is the total scheme fee for {merchant}?
  parameters:
  - name: merchant
    value: Hotel Aurora
    accepts:
      type: string
      description: 'The merchant in merchant data. For example: Hotel Aurora'
    columns: [merchant_data.merchant, payments.merchant]
- name: where_shoppers_cards_come
  question: q8bf3c645
  wording: Where do the shoppers' cards come from?
