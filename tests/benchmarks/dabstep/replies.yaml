# Model-written: a language model's replies to specgen's own prompts, in the order it gave them.
# A design is kept by task id, and without its explanation, which may repeat the task's text.
- step: Design
  for: '1741'
  reply:
    components:
    - kind: controller
      name: payment_month
      definition: The calendar month (1 to 12) of a payment, from its year and day of the year.
      inputs:
      - name: payments
        type: table
        table: payments
        columns:
        - {name: year, type: integer}
        - {name: day_of_year, type: integer}
      output:
        name: dated
        type: table
        extends: true
        columns:
        - {name: month, type: integer}
      clause: payment_month(Payments, Dated) :- derive(Payments, [month = month(date(year, 1, 1) + (day_of_year
        - 1))], Dated).
      words: [payment month, calendar month]
    - kind: controller
      name: merchant_monthly_bands
      definition: Each merchant's volume band and fraud band in each calendar month. Volume is the sum
        of euro amounts, and the fraud level is fraudulent volume over total volume. Give it all payments
        of the months concerned.
      inputs:
      - name: payments
        type: table
        table: payments
        columns:
        - {name: merchant, type: text}
        - {name: year, type: integer}
        - {name: day_of_year, type: integer}
        - {name: eur_amount, type: number}
        - {name: has_fraudulent_dispute, type: boolean}
      output:
        name: bands
        type: table
        columns:
        - {name: merchant, type: text}
        - {name: month, type: integer}
        - {name: monthly_volume, type: text}
        - {name: monthly_fraud_level, type: text}
      clause: merchant_monthly_bands(Payments, Bands) :- payment_month(Payments, Dated), summarize(Dated,
        [merchant, month], [volume = sum(eur_amount), fraud_volume = where(sum(eur_amount), [has_fraudulent_dispute,
        true])], Totals), derive(Totals, [fraud_share = coalesce(fraud_volume, 0) / volume], Shares),
        project(Shares, [merchant, month, monthly_volume = if([<, volume, 100000], text('<100k'), if([<,
        volume, 1000000], text('100k-1m'), if([=<, volume, 5000000], text('1m-5m'), text('>5m')))), monthly_fraud_level
        = if([<, fraud_share, 0.072], text('<7.2%'), if([<, fraud_share, 0.077], text('7.2%-7.7%'), if([=<,
        fraud_share, 0.083], text('7.7%-8.3%'), text('>8.3%'))))], Bands).
    - kind: controller
      name: capture_delay_band
      definition: 'A merchant''s capture delay as the fee rules name it: a number of days falls into ''<3'',
        ''3-5'' or ''>5'', while immediate and manual stay as they are.'
      inputs:
      - name: merchants
        type: table
        table: merchant_data
        columns:
        - {name: capture_delay, type: text}
      output:
        name: banded
        type: table
        extends: true
        columns:
        - {name: capture_delay_band, type: text}
      clause: capture_delay_band(Merchants, Banded) :- derive(Merchants, [capture_delay_band = if([in,
        capture_delay, [immediate, manual]], capture_delay, if([<, to_number(capture_delay), 3], text('<3'),
        if([=<, to_number(capture_delay), 5], text('3-5'), text('>5'))))], Banded).
      words: [capture delay band]
    - kind: controller
      name: fee_profiles
      definition: Adds up payments that are priced alike, and gives each group every characteristic that
        fee rules test. A payment is intracountry when its issuing country is its acquirer country. The
        volume and fraud bands come from all of the merchant's payments in that calendar month, not only
        from those given.
      inputs:
      - name: payments
        type: table
        table: payments
        columns:
        - {name: merchant, type: text}
        - {name: year, type: integer}
        - {name: day_of_year, type: integer}
        - {name: card_scheme, type: text}
        - {name: is_credit, type: boolean}
        - {name: aci, type: text}
        - {name: issuing_country, type: text}
        - {name: acquirer_country, type: text}
        - {name: eur_amount, type: number}
      output:
        name: profiles
        type: table
        columns:
        - {name: merchant, type: text}
        - {name: month, type: integer}
        - {name: card_scheme, type: text}
        - {name: is_credit, type: boolean}
        - {name: aci, type: text}
        - {name: intracountry, type: integer}
        - {name: account_type, type: text}
        - {name: merchant_category_code, type: integer}
        - {name: capture_delay_band, type: text}
        - {name: monthly_volume, type: text}
        - {name: monthly_fraud_level, type: text}
        - {name: payment_count, type: integer}
        - {name: total_amount, type: number}
      clause: fee_profiles(Payments, Profiles) :- payment_month(Payments, Dated), derive(Dated, [intracountry
        = if([=, issuing_country, col(acquirer_country)], 1, 0)], Marked), summarize(Marked, [merchant,
        month, card_scheme, is_credit, aci, intracountry], [payment_count = count, total_amount = sum(eur_amount)],
        Groups), get_payments(All), merchant_monthly_bands(All, Bands), join(Groups, Bands, [merchant,
        month], WithBands), get_merchant_data(Merchants), capture_delay_band(Merchants, Banded), join(WithBands,
        Banded, [merchant], Joined), project(Joined, [merchant, month, card_scheme, is_credit, aci, intracountry,
        account_type, merchant_category_code, capture_delay_band, monthly_volume, monthly_fraud_level,
        payment_count, total_amount], Profiles).
    - kind: controller
      name: matching_fee_rules
      definition: Pairs each fee profile with every fee rule that applies to it. A rule applies when all
        of its conditions hold; a missing value or an empty list means any. A profile that matches no
        rule gives no row.
      inputs:
      - name: profiles
        type: table
        columns:
        - {name: card_scheme, type: text}
        - {name: is_credit, type: boolean}
        - {name: aci, type: text}
        - {name: intracountry, type: integer}
        - {name: account_type, type: text}
        - {name: merchant_category_code, type: integer}
        - {name: capture_delay_band, type: text}
        - {name: monthly_volume, type: text}
        - {name: monthly_fraud_level, type: text}
      - name: rules
        type: table
        table: fees
        columns:
        - {name: id, type: integer}
        - {name: card_scheme, type: text}
        - {name: account_type, type: 'list[text]'}
        - {name: capture_delay, type: text}
        - {name: monthly_fraud_level, type: text}
        - {name: monthly_volume, type: text}
        - {name: merchant_category_code, type: 'list[integer]'}
        - {name: is_credit, type: boolean}
        - {name: aci, type: 'list[text]'}
        - {name: fixed_amount, type: number}
        - {name: rate, type: integer}
        - {name: intracountry, type: number}
      output:
        name: matches
        type: table
        extends: true
        columns:
        - {name: fee_id, type: integer}
        - {name: fixed_amount, type: number}
        - {name: rate, type: integer}
      clause: matching_fee_rules(Profiles, Rules, Matches) :- project(Rules, [fee_id = id, fixed_amount,
        rate, rule_scheme = card_scheme, rule_account_types = account_type, rule_delay = capture_delay,
        rule_fraud = monthly_fraud_level, rule_volume = monthly_volume, rule_mccs = merchant_category_code,
        rule_credit = is_credit, rule_acis = aci, rule_intracountry = intracountry], Conditions), join(Profiles,
        Conditions, [card_scheme = rule_scheme, [or, [=, coalesce(length(rule_account_types), 0), 0],
        [has, rule_account_types, col(account_type)]], [or, [=, coalesce(length(rule_mccs), 0), 0], [has,
        rule_mccs, col(merchant_category_code)]], [or, [=, coalesce(length(rule_acis), 0), 0], [has, rule_acis,
        col(aci)]], [or, [rule_delay, null], [=, rule_delay, col(capture_delay_band)]], [or, [rule_fraud,
        null], [=, rule_fraud, col(monthly_fraud_level)]], [or, [rule_volume, null], [=, rule_volume,
        col(monthly_volume)]], [or, [rule_credit, null], [=, rule_credit, col(is_credit)]], [or, [rule_intracountry,
        null], [=, rule_intracountry, col(intracountry)]]], Matches).
    plans:
    - id: '1741'
      gaps: []
      action:
      - query_data(payments, [and, [merchant, 'Belles_cookbook_store'], [year, 2023]], [], Payments)
      - fee_profiles(Payments, Profiles)
      - get_fees(Rules)
      - matching_fee_rules(Profiles, Rules, Matches)
      - project(Matches, [fee_id], Ids)
      - distinct(Ids, Unique)
      - order(Unique, [asc(fee_id)], Answer)
      - display_table(Answer)
- step: Design
  for: '1480'
  reply:
    components:
    - kind: controller
      name: rules_allowing
      definition: 'The fee rules whose list condition (such as account_type or aci) allows a value: the
        list holds the value, or is missing or empty, which means any. Other conditions are not tested.'
      inputs:
      - name: rules
        type: table
        table: fees
        columns: []
      - name: condition
        type: column
        description: A list column of the rules, such as account_type or aci.
      - name: value
        type: text
        description: The value that the condition must allow.
      output:
        name: allowing
        type: table
        extends: true
        columns: []
      clause: rules_allowing(Rules, Condition, Value, Allowing) :- filter(Rules, [or, [=, coalesce(length(Condition),
        0), 0], [has, Condition, Value]], Allowing).
      words: [rules that apply to, fee IDs that apply to]
    plans:
    - id: '1480'
      gaps: []
      action:
      - get_fees(Rules)
      - rules_allowing(Rules, account_type, 'H', ForAccount)
      - rules_allowing(ForAccount, aci, 'D', Matching)
      - project(Matching, [id], Ids)
      - order(Ids, [asc(id)], Answer)
      - display_table(Answer)
- step: Design
  for: '1274'
  reply:
    components:
    - kind: controller
      name: rules_for_credit
      definition: The fee rules that apply to credit payments (true) or to debit payments (false). A rule
        whose is_credit is missing applies to both.
      inputs:
      - name: rules
        type: table
        table: fees
        columns:
        - {name: is_credit, type: boolean}
      - name: is_credit
        type: boolean
        description: True for credit, false for debit.
      output:
        name: applying
        type: table
        extends: true
        columns: []
      clause: rules_for_credit(Rules, IsCredit, Applying) :- filter(Rules, [or, [is_credit, null], [is_credit,
        IsCredit]], Applying).
      words:
      - rules for credit transactions
      - rules for debit transactions
    - kind: controller
      name: rule_fee
      definition: 'What a rule charges for a group of payments: its fixed amount for each payment, plus
        its rate times their total amount divided by 10000.'
      inputs:
      - name: matches
        type: table
        columns:
        - {name: fixed_amount, type: number}
        - {name: rate, type: integer}
        - {name: payment_count, type: integer}
        - {name: total_amount, type: number}
      output:
        name: charged
        type: table
        extends: true
        columns:
        - {name: fee, type: number}
      clause: rule_fee(Matches, Charged) :- derive(Matches, [fee = fixed_amount * payment_count + rate
        * total_amount / 10000], Charged).
      words: [fee charged by a rule]
      unit: EUR
    - kind: controller
      name: average_fee
      definition: The mean, over the given fee rules, of the fee that each would charge for one payment
        of the given amount.
      inputs:
      - name: rules
        type: table
        table: fees
        columns:
        - {name: fixed_amount, type: number}
        - {name: rate, type: integer}
      - name: amount
        type: number
        description: The transaction value in euros.
      - {name: group_by, type: columns}
      output:
        name: averages
        type: table
        columns:
        - {name: average_fee, type: number}
      clause: average_fee(Rules, Amount, GroupBy, Averages) :- derive(Rules, [payment_count = 1, total_amount
        = Amount], OnePayment), rule_fee(OnePayment, Charged), summarize(Charged, GroupBy, [average_fee
        = avg(fee)], Averages).
      words: [average fee]
      unit: EUR
    plans:
    - id: '1274'
      gaps: []
      action:
      - query_data(fees, [card_scheme, 'NexPay'], [], Rules)
      - rules_for_credit(Rules, true, Matching)
      - average_fee(Matching, 10, [], Answer)
      - display_value(Answer)
- step: Design
  for: '1507'
  reply:
    components: []
    plans:
    - id: '1507'
      gaps: []
      action:
      - get_fees(Rules)
      - average_fee(Rules, 50, [card_scheme], Averages)
      - top(Averages, 1, [asc(average_fee)], Answer)
      - display_table(Answer)
- step: Design
  for: '1427'
  reply:
    components:
    - kind: controller
      name: rules_for_categories
      definition: 'The fee rules that apply to at least one of the given merchant categories: the rule''s
        list of MCCs holds the category''s code, read as a number, or is missing or empty, which means
        any.'
      inputs:
      - name: rules
        type: table
        table: fees
        columns:
        - {name: merchant_category_code, type: 'list[integer]'}
      - name: categories
        type: table
        table: merchant_category_codes
        columns:
        - {name: mcc, type: text}
      output:
        name: applying
        type: table
        extends: true
        columns: []
      clause: rules_for_categories(Rules, Categories, Applying) :- project(Categories, [category_code
        = to_number(mcc)], Codes), semi_join(Rules, Codes, [[or, [=, coalesce(length(merchant_category_code),
        0), 0], [has, merchant_category_code, col(category_code)]]], Applying).
      words:
      - rules for an MCC
      - rules for an MCC description
    plans:
    - id: '1427'
      gaps: []
      action:
      - query_data(fees, [card_scheme, 'SwiftCharge'], [], Rules)
      - rules_allowing(Rules, account_type, 'H', ForAccount)
      - query_data(merchant_category_codes, [description, 'Taxicabs and Limousines'], [], Categories)
      - rules_for_categories(ForAccount, Categories, Matching)
      - average_fee(Matching, 1234, [], Average)
      - project(Average, [average_fee = round(average_fee, 6)], Answer)
      - display_value(Answer)
- step: Design
  for: '2529'
  reply:
    components:
    - kind: controller
      name: total_fees
      definition: The total fees of the given fee profiles under the given rules, for each group. Every
        matching rule is charged and the charges add up; with no match the fee is 0.
      inputs:
      - name: profiles
        type: table
        columns:
        - {name: card_scheme, type: text}
        - {name: is_credit, type: boolean}
        - {name: aci, type: text}
        - {name: intracountry, type: integer}
        - {name: account_type, type: text}
        - {name: merchant_category_code, type: integer}
        - {name: capture_delay_band, type: text}
        - {name: monthly_volume, type: text}
        - {name: monthly_fraud_level, type: text}
        - {name: payment_count, type: integer}
        - {name: total_amount, type: number}
      - name: rules
        type: table
        table: fees
        columns:
        - {name: id, type: integer}
        - {name: card_scheme, type: text}
        - {name: account_type, type: 'list[text]'}
        - {name: capture_delay, type: text}
        - {name: monthly_fraud_level, type: text}
        - {name: monthly_volume, type: text}
        - {name: merchant_category_code, type: 'list[integer]'}
        - {name: is_credit, type: boolean}
        - {name: aci, type: 'list[text]'}
        - {name: fixed_amount, type: number}
        - {name: rate, type: integer}
        - {name: intracountry, type: number}
      - {name: group_by, type: columns}
      output:
        name: totals
        type: table
        columns:
        - {name: total_fee, type: number}
      clause: total_fees(Profiles, Rules, GroupBy, Totals) :- matching_fee_rules(Profiles, Rules, Matches),
        rule_fee(Matches, Charged), summarize(Charged, GroupBy, [charges = sum(per_row(fee))], Sums),
        summarize(Profiles, GroupBy, [profile_count = count], Groups), left_join(Groups, Sums, GroupBy,
        Joined), derive(Joined, [total_fee = coalesce(charges, 0)], Filled), append(GroupBy, [total_fee],
        Columns), project(Filled, Columns, Totals).
      words: [total fees, fees paid]
      unit: EUR
    - kind: controller
      name: fee_delta
      definition: The total fee after a change minus the total fee before it, each given as one row. A
        positive delta means that the merchant pays more.
      inputs:
      - name: before
        type: table
        columns:
        - {name: total_fee, type: number}
      - name: after
        type: table
        columns:
        - {name: total_fee, type: number}
      output:
        name: delta
        type: table
        columns:
        - {name: fee_delta, type: number}
      clause: fee_delta(Before, After, Delta) :- project(Before, [fee_before = total_fee], Old), project(After,
        [fee_after = total_fee], New), join(Old, New, [], Both), project(Both, [fee_delta = fee_after
        - fee_before], Delta).
      unit: EUR
    plans:
    - id: '2529'
      gaps: []
      action:
      - query_data(payments, [and, [merchant, 'Belles_cookbook_store'], [year, 2023]], [], Payments)
      - fee_profiles(Payments, Profiles)
      - get_fees(Rules)
      - total_fees(Profiles, Rules, [], Before)
      - derive(Profiles, [merchant_category_code = 5411], Changed)
      - total_fees(Changed, Rules, [], After)
      - fee_delta(Before, After, Answer)
      - display_value(Answer)
- step: Design
  for: '2480'
  reply:
    components: []
    plans:
    - id: '2480'
      gaps: []
      action:
      - query_data(payments, [and, [merchant, 'Belles_cookbook_store'], [year, 2023]], [], Payments)
      - fee_profiles(Payments, Profiles)
      - query_data(fees, [id, 150], [], Rules)
      - total_fees(Profiles, Rules, [], Before)
      - derive(Rules, [rate = 99], Changed)
      - total_fees(Profiles, Changed, [], After)
      - fee_delta(Before, After, Answer)
      - display_value(Answer)
- step: Design
  for: '1450'
  reply:
    components:
    - kind: controller
      name: aci_costs
      definition: 'The cost of each ACI for one payment of the given amount: the sum of the fees of the
        given rules that allow that ACI, where a missing or empty list means any. The ACIs compared are
        those that occur in payments, and one with no rule costs 0.'
      inputs:
      - name: rules
        type: table
        table: fees
        columns:
        - {name: aci, type: 'list[text]'}
        - {name: fixed_amount, type: number}
        - {name: rate, type: integer}
      - name: amount
        type: number
        description: The transaction value in euros.
      output:
        name: costs
        type: table
        columns:
        - {name: aci, type: text}
        - {name: aci_cost, type: number}
      clause: aci_costs(Rules, Amount, Costs) :- project(Rules, [rule_acis = aci, fixed_amount, rate,
        payment_count = 1, total_amount = Amount], OnePayment), rule_fee(OnePayment, Charged), query_data(payments,
        [], [aci], Used), distinct(Used, Acis), left_join(Acis, Charged, [[or, [=, coalesce(length(rule_acis),
        0), 0], [has, rule_acis, col(aci)]]], Pairs), summarize(Pairs, [aci], [charges = sum(per_row(fee))],
        Sums), project(Sums, [aci, aci_cost = coalesce(charges, 0)], Costs).
      words: [cost of an ACI, most expensive ACI, cheapest ACI]
      unit: EUR
    plans:
    - id: '1450'
      gaps: []
      action:
      - query_data(fees, [card_scheme, 'TransactPlus'], [], Rules)
      - rules_for_credit(Rules, true, Matching)
      - aci_costs(Matching, 10, Costs)
      - top(Costs, 1, [desc(aci_cost), asc(aci)], Answer)
      - display_table(Answer)
- step: Design
  for: '1570'
  reply:
    components: []
    plans:
    - id: '1570'
      gaps: []
      action:
      - query_data(fees, [card_scheme, 'NexPay'], [], Rules)
      - rules_allowing(Rules, account_type, 'D', Matching)
      - average_fee(Matching, 1000, [], Average)
      - project(Average, [average_fee = round(average_fee, 6)], Answer)
      - display_value(Answer)
- step: Design
  for: '1753'
  reply:
    components: []
    plans:
    - id: '1753'
      gaps: []
      action:
      - query_data(payments, [and, [merchant, 'Belles_cookbook_store'], [year, 2023]], [], Payments)
      - fee_profiles(Payments, Profiles)
      - filter(Profiles, [month, 3], InMonth)
      - get_fees(Rules)
      - matching_fee_rules(InMonth, Rules, Matches)
      - project(Matches, [fee_id], Ids)
      - distinct(Ids, Answer)
      - display_table(Answer)
- step: Design
  for: '1435'
  reply:
    components:
    - kind: controller
      name: mcc_costs
      definition: 'The cost of each MCC for one payment of the given amount: the mean fee of the given
        rules that allow that MCC, where a missing or empty list means any. Only the MCCs that some rule
        names are compared. Costs are kept to 10 decimals, so that equal costs tie.'
      inputs:
      - name: rules
        type: table
        table: fees
        columns:
        - {name: merchant_category_code, type: 'list[integer]'}
        - {name: fixed_amount, type: number}
        - {name: rate, type: integer}
      - name: amount
        type: number
        description: The transaction value in euros.
      output:
        name: costs
        type: table
        columns:
        - {name: mcc, type: integer}
        - {name: mcc_cost, type: number}
      clause: mcc_costs(Rules, Amount, Costs) :- project(Rules, [rule_mccs = merchant_category_code, fixed_amount,
        rate, payment_count = 1, total_amount = Amount], OnePayment), rule_fee(OnePayment, Charged), project(Rules,
        [mcc = merchant_category_code], Lists), unnest(Lists, mcc, Items), filter(Items, [\=, mcc, null],
        Named), distinct(Named, Mccs), join(Mccs, Charged, [[or, [=, coalesce(length(rule_mccs), 0), 0],
        [has, rule_mccs, col(mcc)]]], Pairs), summarize(Pairs, [mcc], [mean_fee = avg(per_row(fee))],
        Means), project(Means, [mcc, mcc_cost = round(mean_fee, 10)], Costs).
      words: [cost of an MCC, most expensive MCC, cheapest MCC]
      unit: EUR
    plans:
    - id: '1435'
      gaps: []
      action:
      - get_fees(Rules)
      - mcc_costs(Rules, 10, Costs)
      - top(Costs, 1, [desc(mcc_cost)], Answer)
      - display_table(Answer)
- step: Design
  for: '1520'
  reply:
    components: []
    plans:
    - id: '1520'
      gaps: []
      action:
      - get_fees(Rules)
      - average_fee(Rules, 4321, [card_scheme], Averages)
      - top(Averages, 1, [desc(average_fee)], Answer)
      - display_table(Answer)
- step: Design
  for: '2758'
  reply:
    components:
    - kind: controller
      name: steered_profiles
      definition: The fee profiles as they would be if all of their payments were steered to one card
        scheme, once for each scheme that the fee rules name. Everything else about the payments stays
        the same. Price the result by card_scheme.
      inputs:
      - name: profiles
        type: table
        columns:
        - {name: merchant, type: text}
        - {name: month, type: integer}
        - {name: is_credit, type: boolean}
        - {name: aci, type: text}
        - {name: intracountry, type: integer}
        - {name: account_type, type: text}
        - {name: merchant_category_code, type: integer}
        - {name: capture_delay_band, type: text}
        - {name: monthly_volume, type: text}
        - {name: monthly_fraud_level, type: text}
        - {name: payment_count, type: integer}
        - {name: total_amount, type: number}
      output:
        name: steered
        type: table
        columns:
        - {name: merchant, type: text}
        - {name: month, type: integer}
        - {name: is_credit, type: boolean}
        - {name: aci, type: text}
        - {name: intracountry, type: integer}
        - {name: account_type, type: text}
        - {name: merchant_category_code, type: integer}
        - {name: capture_delay_band, type: text}
        - {name: monthly_volume, type: text}
        - {name: monthly_fraud_level, type: text}
        - {name: payment_count, type: integer}
        - {name: total_amount, type: number}
        - {name: card_scheme, type: text}
      clause: steered_profiles(Profiles, Steered) :- summarize(Profiles, [merchant, month, is_credit,
        aci, intracountry, account_type, merchant_category_code, capture_delay_band, monthly_volume, monthly_fraud_level],
        [payment_count = sum(per_row(payment_count)), total_amount = sum(per_row(total_amount))], Pooled),
        query_data(fees, [], [card_scheme], Named), distinct(Named, Schemes), join(Pooled, Schemes, [],
        Steered).
    plans:
    - id: '2758'
      gaps: []
      action:
      - query_data(payments, [and, [merchant, 'Belles_cookbook_store'], [year, 2023]], [], Payments)
      - fee_profiles(Payments, Profiles)
      - steered_profiles(Profiles, Steered)
      - get_fees(Rules)
      - total_fees(Steered, Rules, [card_scheme], Totals)
      - top(Totals, 1, [asc(total_fee)], Answer)
      - display_table(Answer)
- step: Design
  for: '2628'
  reply:
    components: []
    plans:
    - id: '2628'
      gaps: []
      action:
      - query_data(payments, [merchant, 'Belles_cookbook_store'], [], Payments)
      - fee_profiles(Payments, Profiles)
      - filter(Profiles, [month, 6], InMonth)
      - steered_profiles(InMonth, Steered)
      - get_fees(Rules)
      - total_fees(Steered, Rules, [card_scheme], Totals)
      - top(Totals, 1, [asc(total_fee)], Answer)
      - display_table(Answer)
- step: Design
  for: '1817'
  reply:
    components: []
    plans:
    - id: '1817'
      gaps: []
      action:
      - query_data(payments, [and, [merchant, 'Belles_cookbook_store'], [year, 2023]], [], Payments)
      - fee_profiles(Payments, Profiles)
      - filter(Profiles, [month, 7], InMonth)
      - get_fees(Rules)
      - total_fees(InMonth, Rules, [], Answer)
      - display_value(Answer)
- step: Design
  for: '1746'
  reply:
    components: []
    plans:
    - id: '1746'
      gaps: []
      action:
      - query_data(payments, [and, [merchant, 'Belles_cookbook_store'], [year, 2023]], [], Payments)
      - fee_profiles(Payments, Profiles)
      - get_fees(Rules)
      - total_fees(Profiles, Rules, [], Answer)
      - display_value(Answer)
- step: Design
  for: '1892'
  reply:
    components:
    - kind: controller
      name: rate_change_delta
      definition: How much more the given fee profiles would pay if the relative fee (the rate) of the
        given rules changed to a new value. Fixed amounts stay the same, and since charges add up, other
        rules do not affect the delta.
      inputs:
      - name: profiles
        type: table
        columns:
        - {name: card_scheme, type: text}
        - {name: is_credit, type: boolean}
        - {name: aci, type: text}
        - {name: intracountry, type: integer}
        - {name: account_type, type: text}
        - {name: merchant_category_code, type: integer}
        - {name: capture_delay_band, type: text}
        - {name: monthly_volume, type: text}
        - {name: monthly_fraud_level, type: text}
        - {name: payment_count, type: integer}
        - {name: total_amount, type: number}
      - name: rules
        type: table
        table: fees
        description: Only the rules whose rate changes.
        columns:
        - {name: id, type: integer}
        - {name: card_scheme, type: text}
        - {name: account_type, type: 'list[text]'}
        - {name: capture_delay, type: text}
        - {name: monthly_fraud_level, type: text}
        - {name: monthly_volume, type: text}
        - {name: merchant_category_code, type: 'list[integer]'}
        - {name: is_credit, type: boolean}
        - {name: aci, type: 'list[text]'}
        - {name: fixed_amount, type: number}
        - {name: rate, type: integer}
        - {name: intracountry, type: number}
      - name: new_rate
        type: integer
        description: The new rate, in ten-thousandths of the transaction value.
      output:
        name: delta
        type: table
        columns:
        - {name: fee_delta, type: number}
      clause: rate_change_delta(Profiles, Rules, NewRate, Delta) :- total_fees(Profiles, Rules, [], Before),
        derive(Rules, [rate = NewRate], Changed), total_fees(Profiles, Changed, [], After), fee_delta(Before,
        After, Delta).
      unit: EUR
    plans:
    - id: '1892'
      gaps: []
      action:
      - query_data(payments, [and, [merchant, 'Belles_cookbook_store'], [year, 2023]], [], Payments)
      - fee_profiles(Payments, Profiles)
      - filter(Profiles, [month, 3], InMonth)
      - query_data(fees, [id, 384], [], Rules)
      - rate_change_delta(InMonth, Rules, 99, Answer)
      - display_value(Answer)
- step: Design
  for: '2587'
  reply:
    components: []
    plans:
    - id: '2587'
      gaps: []
      action:
      - query_data(payments, [merchant, 'Belles_cookbook_store'], [], Payments)
      - fee_profiles(Payments, Profiles)
      - filter(Profiles, [month, 2], InMonth)
      - steered_profiles(InMonth, Steered)
      - get_fees(Rules)
      - total_fees(Steered, Rules, [card_scheme], Totals)
      - top(Totals, 1, [desc(total_fee)], Answer)
      - display_table(Answer)
- step: Design
  for: '2757'
  reply:
    components: []
    plans:
    - id: '2757'
      gaps: []
      action:
      - query_data(payments, [and, [merchant, 'Belles_cookbook_store'], [year, 2023]], [], Payments)
      - fee_profiles(Payments, Profiles)
      - steered_profiles(Profiles, Steered)
      - get_fees(Rules)
      - total_fees(Steered, Rules, [card_scheme], Totals)
      - top(Totals, 1, [desc(total_fee)], Answer)
      - display_table(Answer)
- step: Names
  for: fee_profiles
  reply:
    names:
    - was: fee_profiles
      name: payment_fee_profiles
      definition: 'The count and total euro amount of the given payments for each merchant, calendar month,
        card scheme, credit flag, ACI and intracountry flag (1 when the issuing country is the acquirer
        country, else 0), with the merchant''s account type, MCC and capture delay band (immediate, manual,
        under 3 days, 3 to 5 inclusive, or over 5). Each group also has two bands taken from all of the
        merchant''s payments that month, not only those given: euro volume (under 100k, 100k to under
        1m, 1m to 5m inclusive, or over 5m) and fraud level, which is fraudulently disputed volume (0
        if none) over total volume (under 7.2%, 7.2% to under 7.7%, 7.7% to 8.3% inclusive, or over 8.3%).'
- step: Design
  for: '1427'
  reply:
    components: []
    plans:
    - id: '1427'
      gaps: []
      action:
      - merchant_category_codes(_, Mcc, 'Taxicabs and Limousines')
      - atom_number(Mcc, Code)
      - query_data(fees, [card_scheme, 'SwiftCharge'], [], Rules)
      - rules_allowing(Rules, account_type, 'H', ForAccount)
      - rules_allowing(ForAccount, merchant_category_code, Code, Matching)
      - average_fee(Matching, 1234, [], Average)
      - project(Average, [average_fee = round(average_fee, 6)], Answer)
      - display_value(Answer)
