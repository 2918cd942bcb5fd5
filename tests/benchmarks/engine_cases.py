"""Each case as a plan, and as the SQL that one would write by hand."""

FILTER = (
    """get_payments(Payments),
    filter(Payments, [and, [issuing_country, 'NL'], [>, eur_amount, 100]], Large),
    count(Large, Answer).""",
    "SELECT count(*) FROM payments WHERE issuing_country = 'NL' AND eur_amount > 100",
)

GROUPING = (
    """get_payments(Payments),
    summarize(Payments, [merchant, card_scheme], [n = count, volume = sum(eur_amount)], Answer).""",
    """SELECT merchant, card_scheme, count(*), sum(eur_amount) FROM payments
    GROUP BY ALL ORDER BY 1, 2""",
)

JOIN = (
    """get_payments(Payments), get_merchant_data(Merchants),
    join(Payments, Merchants, [merchant], Joined),
    summarize(Joined, [account_type], [volume = sum(eur_amount)], Answer).""",
    """SELECT account_type, sum(eur_amount) FROM payments JOIN merchant_data USING (merchant)
    GROUP BY 1 ORDER BY 1""",
)

# One merchant's fees for the year: each rule that fits a payment, given its month's totals.
FEE_TOTAL = (
    """get_payments(Payments),
    filter(Payments, [merchant, 'Belles_cookbook_store'], Own),
    derive(Own, [month = month(date(year, 1, 1) + day_of_year - 1)], Dated),
    summarize(Dated, [month],
        [volume = sum(eur_amount),
         fraud = 100 * sum(if([has_fraudulent_dispute, true], eur_amount, 0)) / sum(eur_amount)],
        Months),
    join(Dated, Months, [month], WithMonths),
    get_merchant_data(Merchants), join(WithMonths, Merchants, [merchant], Whole),
    project(Whole,
        [card_scheme, eur_amount, credit = is_credit, indicator = aci, account = account_type,
         mcc = merchant_category_code,
         domestic = if([=, issuing_country, col(acquirer_country)], 1, 0),
         delay = if([to_number(capture_delay), null], capture_delay,
                 if([<, to_number(capture_delay), 3], text('<3'),
                 if([=<, to_number(capture_delay), 5], text('3-5'), text('>5')))),
         size = if([<, volume, 100000], text('<100k'), if([<, volume, 1000000], text('100k-1m'),
                if([<, volume, 5000000], text('1m-5m'), text('>5m')))),
         level = if([<, fraud, 7.2], text('<7.2%'), if([<, fraud, 7.7], text('7.2%-7.7%'),
                 if([<, fraud, 8.3], text('7.7%-8.3%'), text('>8.3%'))))],
        Facts),
    get_fees(Fees),
    join(Facts, Fees,
        [card_scheme,
         [or, [length(account_type), 0], [has, account_type, col(account)]],
         [or, [length(merchant_category_code), 0], [has, merchant_category_code, col(mcc)]],
         [or, [length(aci), 0], [has, aci, col(indicator)]],
         [or, [is_credit, null], [is_credit, col(credit)]],
         [or, [intracountry, null], [intracountry, col(domestic)]],
         [or, [capture_delay, null], [capture_delay, col(delay)]],
         [or, [monthly_volume, null], [monthly_volume, col(size)]],
         [or, [monthly_fraud_level, null], [monthly_fraud_level, col(level)]]],
        Charges),
    summarize(Charges, [], [total = round(sum(fixed_amount + rate * eur_amount / 10000), 2)],
        Answer).""",
    """WITH own AS (
        SELECT *, month(make_date(year, 1, 1) + (day_of_year - 1)::INT) AS month
        FROM payments WHERE merchant = 'Belles_cookbook_store'),
    months AS (
        SELECT month, sum(eur_amount) AS volume,
            100 * sum(if(has_fraudulent_dispute, eur_amount, 0)) / sum(eur_amount) AS fraud
        FROM own GROUP BY month),
    facts AS (
        SELECT card_scheme, eur_amount, is_credit, aci, account_type, merchant_category_code AS mcc,
            (issuing_country = acquirer_country)::INT AS domestic,
            try_cast(capture_delay AS DOUBLE) AS days,
            CASE WHEN days IS NULL THEN capture_delay WHEN days < 3 THEN '<3'
                WHEN days <= 5 THEN '3-5' ELSE '>5' END AS delay,
            CASE WHEN volume < 1e5 THEN '<100k' WHEN volume < 1e6 THEN '100k-1m'
                WHEN volume < 5e6 THEN '1m-5m' ELSE '>5m' END AS size,
            CASE WHEN fraud < 7.2 THEN '<7.2%' WHEN fraud < 7.7 THEN '7.2%-7.7%'
                WHEN fraud < 8.3 THEN '7.7%-8.3%' ELSE '>8.3%' END AS level
        FROM own JOIN months USING (month) JOIN merchant_data USING (merchant))
    SELECT round(sum(fixed_amount + rate * eur_amount / 10000), 2)
    FROM facts p JOIN fees f ON p.card_scheme = f.card_scheme
        AND (len(f.account_type) = 0 OR list_contains(f.account_type, p.account_type))
        AND (len(f.merchant_category_code) = 0 OR list_contains(f.merchant_category_code, mcc))
        AND (len(f.aci) = 0 OR list_contains(f.aci, p.aci))
        AND (f.is_credit IS NULL OR f.is_credit = p.is_credit)
        AND (intracountry IS NULL OR intracountry = domestic)
        AND (capture_delay IS NULL OR capture_delay = delay)
        AND (monthly_volume IS NULL OR monthly_volume = size)
        AND (monthly_fraud_level IS NULL OR monthly_fraud_level = level)""",
)

CASES = {"filter": FILTER, "grouping": GROUPING, "join": JOIN, "fee total": FEE_TOTAL}
