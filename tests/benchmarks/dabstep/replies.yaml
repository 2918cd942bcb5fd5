# Model-written: a language model's replies to specgen's own prompts, in the order it gave them.
# A design is kept by task id, and without its explanation, which may repeat the task's text.
- step: Design
  for: '1741'
  reply:
    components:
    - kind: controller
      name: payment_month
      definition: The calendar month of a payment, 1 to 12, from its year and day of the year.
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
      words: [month, calendar month]
    - kind: controller
      name: monthly_bands
      definition: Each merchant's volume and fraud level in each calendar month, as the fee rules' bands.
        The fraud level is fraudulent volume over total volume. Give it whole months of payments.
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
        - {name: volume_band, type: text}
        - {name: fraud_band, type: text}
      clause: monthly_bands(Payments, Bands) :- payment_month(Payments, Dated), summarize(Dated, [merchant,
        month], [volume = sum(eur_amount), fraud_volume = where(sum(eur_amount), [has_fraudulent_dispute,
        true])], Totals), derive(Totals, [fraud_level = coalesce(fraud_volume, 0) / volume], Levels),
        project(Levels, [merchant, month, volume_band = if([<, volume, 100000], text('<100k'), if([<,
        volume, 1000000], text('100k-1m'), if([=<, volume, 5000000], text('1m-5m'), text('>5m')))), fraud_band
        = if([<, fraud_level, 0.072], text('<7.2%'), if([<, fraud_level, 0.077], text('7.2%-7.7%'), if([=<,
        fraud_level, 0.083], text('7.7%-8.3%'), text('>8.3%'))))], Bands).
    - kind: controller
      name: capture_band
      definition: 'A merchant''s capture delay as the fee rules'' band: a number of days is <3, 3-5 or
        >5, while immediate and manual stay as they are.'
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
        - {name: capture_band, type: text}
      clause: capture_band(Merchants, Banded) :- derive(Merchants, [capture_band = if([in, capture_delay,
        [immediate, manual]], capture_delay, if([<, to_number(capture_delay), 3], text('<3'), if([=<,
        to_number(capture_delay), 5], text('3-5'), text('>5'))))], Banded).
      words: [capture delay band]
    - kind: controller
      name: pricing_groups
      definition: Adds up payments that are priced alike, and gives each group everything that a fee rule
        tests. A payment is intracountry (1) when its issuing country is its acquirer country. Volume
        and fraud bands come from all of the merchant's payments in that calendar month, whichever payments
        are given.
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
        name: groups
        type: table
        columns:
        - {name: merchant, type: text}
        - {name: month, type: integer}
        - {name: card_scheme, type: text}
        - {name: is_credit, type: boolean}
        - {name: aci, type: text}
        - {name: intracountry, type: integer}
        - {name: payment_count, type: integer}
        - {name: total_amount, type: number}
        - {name: volume_band, type: text}
        - {name: fraud_band, type: text}
        - {name: account_type, type: text}
        - {name: merchant_category_code, type: integer}
        - {name: capture_band, type: text}
      clause: pricing_groups(Payments, Groups) :- payment_month(Payments, Dated), summarize(Dated, [merchant,
        month, card_scheme, is_credit, aci, intracountry = if([=, issuing_country, col(acquirer_country)],
        1, 0)], [payment_count = count, total_amount = sum(eur_amount)], Totals), get_payments(All), monthly_bands(All,
        Bands), join(Totals, Bands, [merchant, month], WithBands), get_merchant_data(Merchants), capture_band(Merchants,
        Banded), project(Banded, [merchant, account_type, merchant_category_code, capture_band], Terms),
        join(WithBands, Terms, [merchant], Groups).
    - kind: controller
      name: matching_fee_rules
      definition: One row for each pricing group and each fee rule that applies to it. A rule applies
        when all of its conditions hold, where a missing value or an empty list means any. Every matching
        rule is kept, and a group with no match has no row.
      inputs:
      - name: groups
        type: table
        description: Rows of pricing_groups.
        columns:
        - {name: card_scheme, type: text}
        - {name: is_credit, type: boolean}
        - {name: aci, type: text}
        - {name: intracountry, type: integer}
        - {name: volume_band, type: text}
        - {name: fraud_band, type: text}
        - {name: account_type, type: text}
        - {name: merchant_category_code, type: integer}
        - {name: capture_band, type: text}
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
        - {name: intracountry, type: number}
        - {name: fixed_amount, type: number}
        - {name: rate, type: integer}
      output:
        name: matches
        type: table
        extends: true
        columns:
        - {name: fee_id, type: integer}
        - {name: fixed_amount, type: number}
        - {name: rate, type: integer}
        - {name: rule_account_types, type: 'list[text]'}
        - {name: rule_capture, type: text}
        - {name: rule_fraud, type: text}
        - {name: rule_volume, type: text}
        - {name: rule_mccs, type: 'list[integer]'}
        - {name: rule_is_credit, type: boolean}
        - {name: rule_acis, type: 'list[text]'}
        - {name: rule_intracountry, type: number}
      clause: matching_fee_rules(Groups, Rules, Matches) :- project(Rules, [fee_id = id, card_scheme,
        fixed_amount, rate, rule_account_types = account_type, rule_capture = capture_delay, rule_fraud
        = monthly_fraud_level, rule_volume = monthly_volume, rule_mccs = merchant_category_code, rule_is_credit
        = is_credit, rule_acis = aci, rule_intracountry = intracountry], Conditions), join(Groups, Conditions,
        [card_scheme, [or, [=, coalesce(length(rule_account_types), 0), 0], [has, rule_account_types,
        col(account_type)]], [or, [=, coalesce(length(rule_mccs), 0), 0], [has, rule_mccs, col(merchant_category_code)]],
        [or, [=, coalesce(length(rule_acis), 0), 0], [has, rule_acis, col(aci)]], [or, [rule_capture,
        null], [=, rule_capture, col(capture_band)]], [or, [rule_fraud, null], [=, rule_fraud, col(fraud_band)]],
        [or, [rule_volume, null], [=, rule_volume, col(volume_band)]], [or, [rule_is_credit, null], [=,
        rule_is_credit, col(is_credit)]], [or, [rule_intracountry, null], [=, rule_intracountry, col(intracountry)]]],
        Matches).
    plans:
    - id: '1741'
      gaps: []
      action:
      - query_data(payments, [and, [merchant, 'Belles_cookbook_store'], [year, 2023]], [], Payments)
      - pricing_groups(Payments, Groups)
      - get_fees(Rules)
      - matching_fee_rules(Groups, Rules, Matches)
      - project(Matches, [fee_id], Ids)
      - distinct(Ids, Unique)
      - order(Unique, [asc(fee_id)], Answer)
      - display_table(Answer)
      tool: yearly_applicable_fee_ids
- step: Design
  for: '1480'
  reply:
    components:
    - kind: controller
      name: rules_allowing
      definition: 'The fee rules whose list of text values in the given field, account_type or aci, allows
        a value: the list holds it, or is missing or empty, which means any.'
      inputs:
      - name: rules
        type: table
        table: fees
        columns: []
      - name: field
        type: column
        description: 'A list column of the rules: account_type or aci.'
      - {name: value, type: text}
      output:
        name: allowed
        type: table
        extends: true
        columns: []
      clause: rules_allowing(Rules, Field, Value, Allowed) :- filter(Rules, [or, [=, coalesce(length(Field),
        0), 0], [has, Field, Value]], Allowed).
    plans:
    - id: '1480'
      gaps: []
      action:
      - get_fees(Rules)
      - rules_allowing(Rules, account_type, 'H', ForAccount)
      - rules_allowing(ForAccount, aci, 'D', Matching)
      - project(Matching, [fee_id = id], Ids)
      - order(Ids, [asc(fee_id)], Answer)
      - display_table(Answer)
      tool: account_aci_fee_ids
- step: Design
  for: '1274'
  reply:
    components:
    - kind: controller
      name: rules_for_credit
      definition: 'The fee rules that apply to credit (true) or debit (false) transactions: is_credit
        has that value, or is missing, which means any.'
      inputs:
      - name: rules
        type: table
        table: fees
        columns:
        - {name: is_credit, type: boolean}
      - {name: is_credit, type: boolean}
      output:
        name: allowed
        type: table
        extends: true
        columns: []
      clause: rules_for_credit(Rules, IsCredit, Allowed) :- filter(Rules, [or, [is_credit, null], [is_credit,
        IsCredit]], Allowed).
    - kind: controller
      name: rule_charge
      definition: 'What a fee rule charges for a number of payments with a total amount: its fixed amount
        for each payment, plus its rate times the amount divided by 10000.'
      inputs:
      - name: rows
        type: table
        description: Fee rules, each with the payments that it prices, such as rows of matching_fee_rules.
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
      clause: rule_charge(Rows, Charged) :- derive(Rows, [fee = fixed_amount * payment_count + rate *
        total_amount / 10000], Charged).
      unit: EUR
    - kind: controller
      name: average_fee
      definition: The mean, over the given fee rules, of what each would charge for one transaction of
        the given amount in euros.
      inputs:
      - name: rules
        type: table
        table: fees
        columns:
        - {name: fixed_amount, type: number}
        - {name: rate, type: integer}
      - {name: amount, type: number}
      - {name: group_by, type: columns}
      output:
        name: averages
        type: table
        columns:
        - {name: average_fee, type: number}
      clause: average_fee(Rules, Amount, GroupBy, Averages) :- derive(Rules, [payment_count = 1, total_amount
        = Amount], Single), rule_charge(Single, Charged), summarize(Charged, GroupBy, [average_fee = avg(fee)],
        Averages).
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
      tool: scheme_average_fee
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
      tool: cheapest_average_scheme
- step: Design
  for: '1427'
  reply:
    components:
    - kind: controller
      name: rules_for_mccs
      definition: 'The fee rules that apply to at least one of the given merchant category codes: the
        rule''s list holds the code, or is missing or empty, which means any. With no code given, no rule
        applies.'
      inputs:
      - name: rules
        type: table
        table: fees
        columns:
        - {name: merchant_category_code, type: 'list[integer]'}
      - name: codes
        type: table
        table: merchant_category_codes
        columns:
        - {name: mcc, type: text}
      output:
        name: allowed
        type: table
        extends: true
        columns: []
      clause: rules_for_mccs(Rules, Codes, Allowed) :- project(Codes, [wanted_mcc = to_number(mcc)], Wanted),
        semi_join(Rules, Wanted, [[or, [=, coalesce(length(merchant_category_code), 0), 0], [has, merchant_category_code,
        col(wanted_mcc)]]], Allowed).
    plans:
    - id: '1427'
      gaps: []
      action:
      - query_data(fees, [card_scheme, 'SwiftCharge'], [], Rules)
      - rules_allowing(Rules, account_type, 'H', ForAccount)
      - query_data(merchant_category_codes, [description, 'Taxicabs and Limousines'], [], Codes)
      - rules_for_mccs(ForAccount, Codes, Matching)
      - average_fee(Matching, 1234, [], Average)
      - project(Average, [average_fee = round(average_fee, 6)], Answer)
      - display_value(Answer)
      tool: account_mcc_average_fee
- step: Design
  for: '2529'
  reply:
    components:
    - kind: controller
      name: total_fees
      definition: The fees that pricing groups pay under the given rules. Every matching rule is charged
        and the charges add up. With no match the fee is 0.
      inputs:
      - name: groups
        type: table
        description: Rows of pricing_groups.
        columns:
        - {name: card_scheme, type: text}
        - {name: is_credit, type: boolean}
        - {name: aci, type: text}
        - {name: intracountry, type: integer}
        - {name: volume_band, type: text}
        - {name: fraud_band, type: text}
        - {name: account_type, type: text}
        - {name: merchant_category_code, type: integer}
        - {name: capture_band, type: text}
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
        - {name: intracountry, type: number}
        - {name: fixed_amount, type: number}
        - {name: rate, type: integer}
      - {name: group_by, type: columns}
      output:
        name: totals
        type: table
        columns:
        - {name: total_fees, type: number}
      clause: total_fees(Groups, Rules, GroupBy, Totals) :- matching_fee_rules(Groups, Rules, Matches),
        rule_charge(Matches, Charged), summarize(Charged, GroupBy, [charged = sum(fee)], Sums), summarize(Groups,
        GroupBy, [group_count = count], Every), left_join(Every, Sums, GroupBy, Joined), summarize(Joined,
        GroupBy, [total_fees = coalesce(max(charged), 0)], Totals).
      unit: EUR
    - kind: controller
      name: fee_delta
      definition: The total fees of a scenario minus the actual total fees. A positive delta means paying
        more.
      inputs:
      - name: actual
        type: table
        description: The one row of total_fees as things are.
        columns:
        - {name: total_fees, type: number}
      - name: scenario
        type: table
        description: The one row of total_fees after the change.
        columns:
        - {name: total_fees, type: number}
      output:
        name: delta
        type: table
        columns:
        - {name: fee_delta, type: number}
      clause: fee_delta(Actual, Scenario, Delta) :- project(Actual, [actual_fees = total_fees], Before),
        project(Scenario, [scenario_fees = total_fees], After), join(Before, After, [], Both), project(Both,
        [fee_delta = scenario_fees - actual_fees], Delta).
      unit: EUR
    plans:
    - id: '2529'
      gaps: []
      action:
      - query_data(payments, [and, [merchant, 'Belles_cookbook_store'], [year, 2023]], [], Payments)
      - pricing_groups(Payments, Groups)
      - get_fees(Rules)
      - total_fees(Groups, Rules, [], Actual)
      - derive(Groups, [merchant_category_code = 5411], Changed)
      - total_fees(Changed, Rules, [], Scenario)
      - fee_delta(Actual, Scenario, Answer)
      - display_value(Answer)
      tool: mcc_change_fee_delta
- step: Design
  for: '2480'
  reply:
    components: []
    plans:
    - id: '2480'
      gaps: []
      action:
      - query_data(payments, [and, [merchant, 'Belles_cookbook_store'], [year, 2023]], [], Payments)
      - pricing_groups(Payments, Groups)
      - query_data(fees, [id, 150], [], Rule)
      - total_fees(Groups, Rule, [], Actual)
      - derive(Rule, [rate = 99], Changed)
      - total_fees(Groups, Changed, [], Scenario)
      - fee_delta(Actual, Scenario, Answer)
      - display_value(Answer)
      tool: yearly_rate_change_delta
- step: Design
  for: '1450'
  reply:
    components:
    - kind: controller
      name: aci_cost
      definition: 'The cost of each ACI for one transaction of the given amount in euros: the sum of the
        charges of the given rules that allow it, where a missing or empty list means any. Every ACI that
        occurs in payments is priced, and one with no rule costs 0.'
      inputs:
      - name: rules
        type: table
        table: fees
        columns:
        - {name: aci, type: 'list[text]'}
        - {name: fixed_amount, type: number}
        - {name: rate, type: integer}
      - {name: amount, type: number}
      output:
        name: costs
        type: table
        columns:
        - {name: aci, type: text}
        - {name: aci_cost, type: number}
      clause: aci_cost(Rules, Amount, Costs) :- query_data(payments, [], [aci], Used), distinct(Used,
        Acis), project(Rules, [rule_acis = aci, fixed_amount, rate, payment_count = 1, total_amount =
        Amount], Single), rule_charge(Single, Charged), left_join(Acis, Charged, [[or, [=, coalesce(length(rule_acis),
        0), 0], [has, rule_acis, col(aci)]]], Pairs), summarize(Pairs, [aci], [aci_cost = coalesce(sum(per_row(fee)),
        0)], Costs).
      unit: EUR
    plans:
    - id: '1450'
      gaps: []
      action:
      - query_data(fees, [card_scheme, 'TransactPlus'], [], Rules)
      - rules_for_credit(Rules, true, Matching)
      - aci_cost(Matching, 10, Costs)
      - top(Costs, 1, [desc(round(aci_cost, 9)), asc(aci)], Dearest)
      - project(Dearest, [aci], Answer)
      - display_table(Answer)
      tool: most_expensive_aci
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
      tool: account_type_average_fee
- step: Design
  for: '1753'
  reply:
    components: []
    plans:
    - id: '1753'
      gaps: []
      action:
      - query_data(payments, [and, [merchant, 'Belles_cookbook_store'], [year, 2023]], [], Payments)
      - pricing_groups(Payments, Groups)
      - filter(Groups, [month, 3], InMonth)
      - get_fees(Rules)
      - matching_fee_rules(InMonth, Rules, Matches)
      - project(Matches, [fee_id], Ids)
      - distinct(Ids, Answer)
      - display_table(Answer)
      tool: monthly_applicable_fee_ids
- step: Design
  for: '1435'
  reply:
    components:
    - kind: controller
      name: mcc_cost
      definition: 'The cost of each MCC for one transaction of the given amount in euros: the mean of
        the charges of the given rules that allow it, where a missing or empty list means any. Only the
        MCCs that one of the rules names are priced.'
      inputs:
      - name: rules
        type: table
        table: fees
        columns:
        - {name: merchant_category_code, type: 'list[integer]'}
        - {name: fixed_amount, type: number}
        - {name: rate, type: integer}
      - {name: amount, type: number}
      output:
        name: costs
        type: table
        columns:
        - {name: mcc, type: integer}
        - {name: mcc_cost, type: number}
      clause: mcc_cost(Rules, Amount, Costs) :- project(Rules, [mcc = merchant_category_code], Lists),
        unnest(Lists, mcc, Listed), filter(Listed, [\=, mcc, null], Named), distinct(Named, Mccs), project(Rules,
        [rule_mccs = merchant_category_code, fixed_amount, rate, payment_count = 1, total_amount = Amount],
        Single), rule_charge(Single, Charged), join(Mccs, Charged, [[or, [=, coalesce(length(rule_mccs),
        0), 0], [has, rule_mccs, col(mcc)]]], Pairs), summarize(Pairs, [mcc], [mcc_cost = avg(per_row(fee))],
        Costs).
      unit: EUR
    plans:
    - id: '1435'
      gaps: []
      action:
      - get_fees(Rules)
      - mcc_cost(Rules, 10, Costs)
      - top(Costs, 1, [desc(round(mcc_cost, 9))], Dearest)
      - project(Dearest, [mcc], Codes)
      - order(Codes, [asc(mcc)], Answer)
      - display_table(Answer)
      tool: most_expensive_mccs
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
      tool: most_expensive_card_scheme
- step: Design
  for: '2758'
  reply:
    components:
    - kind: controller
      name: scheme_steering_fees
      definition: For each card scheme that the given rules name, the total fees if all of the given payments
        were priced under that scheme, whichever scheme they really used. Everything else about the payments
        stays as it is.
      inputs:
      - name: groups
        type: table
        description: Rows of pricing_groups.
        columns:
        - {name: is_credit, type: boolean}
        - {name: aci, type: text}
        - {name: intracountry, type: integer}
        - {name: volume_band, type: text}
        - {name: fraud_band, type: text}
        - {name: account_type, type: text}
        - {name: merchant_category_code, type: integer}
        - {name: capture_band, type: text}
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
        - {name: intracountry, type: number}
        - {name: fixed_amount, type: number}
        - {name: rate, type: integer}
      output:
        name: totals
        type: table
        columns:
        - {name: card_scheme, type: text}
        - {name: total_fees, type: number}
      clause: scheme_steering_fees(Groups, Rules, Totals) :- project(Rules, [card_scheme], Named), distinct(Named,
        Schemes), project(Groups, [is_credit, aci, intracountry, volume_band, fraud_band, account_type,
        merchant_category_code, capture_band, payment_count, total_amount], Traffic), join(Traffic, Schemes,
        [], Steered), total_fees(Steered, Rules, [card_scheme], Totals).
      unit: EUR
    plans:
    - id: '2758'
      gaps: []
      action:
      - query_data(payments, [and, [merchant, 'Belles_cookbook_store'], [year, 2023]], [], Payments)
      - pricing_groups(Payments, Groups)
      - get_fees(Rules)
      - scheme_steering_fees(Groups, Rules, Totals)
      - top(Totals, 1, [asc(total_fees)], Answer)
      - display_table(Answer)
      tool: cheapest_yearly_steering_scheme
- step: Design
  for: '2758'
  reply:
    components:
    - kind: controller
      name: scheme_steering_fees
      definition: For each card scheme that the given rules name, the total fees if all of the given payments
        were priced under that scheme, whichever scheme they really used. Each payment counts once for
        each scheme, and everything else about it stays as it is.
      inputs:
      - name: groups
        type: table
        description: Rows of pricing_groups.
        columns:
        - {name: is_credit, type: boolean}
        - {name: aci, type: text}
        - {name: intracountry, type: integer}
        - {name: volume_band, type: text}
        - {name: fraud_band, type: text}
        - {name: account_type, type: text}
        - {name: merchant_category_code, type: integer}
        - {name: capture_band, type: text}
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
        - {name: intracountry, type: number}
        - {name: fixed_amount, type: number}
        - {name: rate, type: integer}
      output:
        name: totals
        type: table
        columns:
        - {name: card_scheme, type: text}
        - {name: total_fees, type: number}
      clause: scheme_steering_fees(Groups, Rules, Totals) :- project(Rules, [card_scheme], Named), distinct(Named,
        Schemes), project(Groups, [is_credit, aci, intracountry, volume_band, fraud_band, account_type,
        merchant_category_code, capture_band, group_payments = payment_count, group_amount = total_amount],
        Traffic), join(Traffic, Schemes, [], Pairs), summarize(Pairs, [card_scheme, is_credit, aci, intracountry,
        volume_band, fraud_band, account_type, merchant_category_code, capture_band], [payment_count =
        sum(per_row(group_payments)), total_amount = sum(per_row(group_amount))], Steered), total_fees(Steered,
        Rules, [card_scheme], Totals).
      unit: EUR
    plans:
    - id: '2758'
      gaps: []
      action:
      - query_data(payments, [and, [merchant, 'Belles_cookbook_store'], [year, 2023]], [], Payments)
      - pricing_groups(Payments, Groups)
      - get_fees(Rules)
      - scheme_steering_fees(Groups, Rules, Totals)
      - top(Totals, 1, [asc(total_fees)], Answer)
      - display_table(Answer)
      tool: cheapest_yearly_steering_scheme
- step: Design
  for: '2628'
  reply:
    components: []
    plans:
    - id: '2628'
      gaps: []
      action:
      - query_data(payments, [merchant, 'Belles_cookbook_store'], [], Payments)
      - pricing_groups(Payments, Groups)
      - filter(Groups, [month, 6], InMonth)
      - get_fees(Rules)
      - scheme_steering_fees(InMonth, Rules, Totals)
      - top(Totals, 1, [asc(total_fees)], Answer)
      - display_table(Answer)
      tool: cheapest_monthly_steering_scheme
- step: Design
  for: '1817'
  reply:
    components: []
    plans:
    - id: '1817'
      gaps: []
      action:
      - query_data(payments, [and, [merchant, 'Belles_cookbook_store'], [year, 2023]], [], Payments)
      - pricing_groups(Payments, Groups)
      - filter(Groups, [month, 7], InMonth)
      - get_fees(Rules)
      - total_fees(InMonth, Rules, [], Answer)
      - display_value(Answer)
      tool: merchant_monthly_total_fees
- step: Design
  for: '1746'
  reply:
    components: []
    plans:
    - id: '1746'
      gaps: []
      action:
      - query_data(payments, [and, [merchant, 'Belles_cookbook_store'], [year, 2023]], [], Payments)
      - pricing_groups(Payments, Groups)
      - get_fees(Rules)
      - total_fees(Groups, Rules, [], Answer)
      - display_value(Answer)
      tool: merchant_yearly_total_fees
- step: Design
  for: '1892'
  reply:
    components:
    - kind: controller
      name: rate_change_delta
      definition: How much more the given payments would cost if one fee rule's relative fee, its rate,
        had a new value. The rule's fixed amount and conditions stay as they are, and since charges add
        up, other rules make no difference. It is 0 if the rule matches none of the payments.
      inputs:
      - name: groups
        type: table
        description: Rows of pricing_groups.
        columns:
        - {name: card_scheme, type: text}
        - {name: is_credit, type: boolean}
        - {name: aci, type: text}
        - {name: intracountry, type: integer}
        - {name: volume_band, type: text}
        - {name: fraud_band, type: text}
        - {name: account_type, type: text}
        - {name: merchant_category_code, type: integer}
        - {name: capture_band, type: text}
        - {name: payment_count, type: integer}
        - {name: total_amount, type: number}
      - name: fee_id
        type: integer
        description: The id of the fee rule that changes.
      - name: new_rate
        type: integer
        description: The rule's new rate, in ten-thousandths of the amount.
      output:
        name: delta
        type: table
        columns:
        - {name: fee_delta, type: number}
      clause: rate_change_delta(Groups, FeeId, NewRate, Delta) :- query_data(fees, [id, FeeId], [], Rule),
        total_fees(Groups, Rule, [], Actual), derive(Rule, [rate = NewRate], Changed), total_fees(Groups,
        Changed, [], Scenario), fee_delta(Actual, Scenario, Delta).
      unit: EUR
    plans:
    - id: '1892'
      gaps: []
      action:
      - query_data(payments, [and, [merchant, 'Belles_cookbook_store'], [year, 2023]], [], Payments)
      - pricing_groups(Payments, Groups)
      - filter(Groups, [month, 3], InMonth)
      - rate_change_delta(InMonth, 384, 99, Answer)
      - display_value(Answer)
      tool: monthly_rate_change_delta
- step: Design
  for: '2587'
  reply:
    components: []
    plans:
    - id: '2587'
      gaps: []
      action:
      - query_data(payments, [merchant, 'Belles_cookbook_store'], [], Payments)
      - pricing_groups(Payments, Groups)
      - filter(Groups, [month, 2], InMonth)
      - get_fees(Rules)
      - scheme_steering_fees(InMonth, Rules, Totals)
      - top(Totals, 1, [desc(total_fees)], Answer)
      - display_table(Answer)
      tool: costliest_monthly_steering_scheme
- step: Design
  for: '2757'
  reply:
    components: []
    plans:
    - id: '2757'
      gaps: []
      action:
      - query_data(payments, [and, [merchant, 'Belles_cookbook_store'], [year, 2023]], [], Payments)
      - pricing_groups(Payments, Groups)
      - get_fees(Rules)
      - scheme_steering_fees(Groups, Rules, Totals)
      - top(Totals, 1, [desc(total_fees)], Answer)
      - display_table(Answer)
      tool: costliest_yearly_steering_scheme
- step: Names
  for: pricing_groups
  reply:
    names:
    - was: pricing_groups
      name: pricing_groups
      definition: 'The number and total euro amount of the given payments for each merchant, calendar
        month, card scheme, credit or debit, ACI and intracountry status (1 when the issuing country is
        the acquirer country, otherwise 0). Each group has its merchant''s account type, MCC and capture
        band: immediate and manual stay as they are, and a number of days is <3, 3-5 (both included) or
        >5. It also has volume and fraud bands, from all of the merchant''s payments in that month, whichever
        payments are given. Volume in euros is <100k below 100,000, 100k-1m from there to below 1,000,000,
        1m-5m from there up to and including 5,000,000, and >5m above. The fraud level, the volume with
        a fraudulent dispute (0 if none) over the total volume, is <7.2% below 7.2%, 7.2%-7.7% from there
        to below 7.7%, 7.7%-8.3% from there up to and including 8.3%, and otherwise >8.3%.'
