# Model-written: a language model's replies to specgen's own prompts, without their prose, which may
# repeat a question. Each is kept by arm, step, the id of its seed or question, and try.
alone Design q013e95d5 1:
  tokens: [10751, 736]
  reply:
    components:
    - kind: controller
      name: order_value
      definition: The value of an order, which is the sum of its items' prices as ordered, whatever its
        status and before any refund, with its number of items.
      inputs:
      - name: orders
        type: table
        table: orders
        columns:
        - {name: order_id, type: text}
      output:
        name: valued
        type: table
        extends: true
        columns:
        - {name: order_value, type: number}
        - {name: item_count, type: integer}
      clause: order_value(Orders, Valued) :- get_orders_items(Items), summarize(Items, [order_id], [order_value
        = sum(price), item_count = count], Totals), join(Orders, Totals, [order_id], Valued).
    - kind: controller
      name: relative_order_value
      definition: Each order's value as a multiple of the average value of a set of reference orders.
      inputs:
      - name: orders
        type: table
        table: orders
        columns:
        - {name: order_id, type: text}
      - name: reference
        type: table
        table: orders
        columns:
        - {name: order_id, type: text}
      output:
        name: compared
        type: table
        extends: true
        columns:
        - {name: order_value, type: number}
        - {name: item_count, type: integer}
        - {name: reference_value, type: number}
        - {name: value_multiple, type: number}
      clause: relative_order_value(Orders, Reference, Compared) :- order_value(Reference, ReferenceValues),
        summarize(ReferenceValues, [], [reference_value = avg(order_value)], Average), order_value(Orders,
        Valued), join(Valued, Average, [], Joined), derive(Joined, [value_multiple = order_value / reference_value],
        Compared).
    plans:
    - id: q013e95d5
      gaps: []
      action:
      - get_orders(Orders)
      - order_value(Orders, Valued)
      - summarize(Valued, [status], [avg_order_value = avg(order_value)], Answer)
      - display_bar(Answer, status, avg_order_value)
      tool: order_value_by_status
    - id: q2b457e1f
      gaps: []
      action:
      - query_data(orders, [status, pending], [], Orders)
      - query_data(orders, [status, delivered], [], Reference)
      - relative_order_value(Orders, Reference, Compared)
      - filter(Compared, [>, value_multiple, 2], Large)
      - project(Large, [order_id, order_value], Listed)
      - order(Listed, [desc(order_value)], Answer)
      - display_table(Answer)
      tool: unusually_large_orders
    - id: q1eb66d5b
      gaps: []
      action:
      - get_orders(Orders)
      - order_value(Orders, Valued)
      - summarize(Valued, [item_count], [median_order_value = median(order_value)], Medians)
      - order(Medians, [asc(item_count)], Answer)
      - display_bar(Answer, item_count, median_order_value)
      tool: median_value_by_size
alone Design q013e95d5 2:
  tokens: [11560, 412]
  reply:
    components:
    - kind: controller
      name: relative_order_value
      definition: Each order's value as a multiple of the average value of a set of reference orders,
        in which each order counts once.
      inputs:
      - name: orders
        type: table
        table: orders
        columns:
        - {name: order_id, type: text}
      - name: reference
        type: table
        table: orders
        columns:
        - {name: order_id, type: text}
      output:
        name: compared
        type: table
        extends: true
        columns:
        - {name: order_value, type: number}
        - {name: item_count, type: integer}
        - {name: reference_value, type: number}
        - {name: value_multiple, type: number}
      clause: relative_order_value(Orders, Reference, Compared) :- order_value(Reference, ReferenceValues),
        summarize(ReferenceValues, [order_id], [value_once = max(order_value)], EachOnce), summarize(EachOnce,
        [], [reference_value = avg(value_once)], Average), order_value(Orders, Valued), join(Valued, Average,
        [], Joined), derive(Joined, [value_multiple = order_value / reference_value], Compared).
    plans:
    - id: q2b457e1f
      gaps: []
      action:
      - query_data(orders, [status, pending], [], Orders)
      - query_data(orders, [status, delivered], [], Reference)
      - relative_order_value(Orders, Reference, Compared)
      - filter(Compared, [>, value_multiple, 2], Large)
      - project(Large, [order_id, order_value], Listed)
      - order(Listed, [desc(order_value)], Answer)
      - display_table(Answer)
      tool: unusually_large_orders
alone Design q254fcdd2 1:
  tokens: [11043, 827]
  reply:
    components:
    - kind: controller
      name: cancellation_rate
      definition: The share of orders whose status is cancelled, out of orders of every status, with the
        number of orders. An order counts once in a group, even if it has several rows there.
      inputs:
      - name: orders
        type: table
        table: orders
        columns:
        - {name: order_id, type: text}
        - {name: status, type: text}
      - {name: group_by, type: columns}
      output:
        name: rates
        type: table
        columns:
        - {name: cancellation_rate, type: number}
        - {name: order_count, type: integer}
      clause: cancellation_rate(Orders, GroupBy, Rates) :- summarize(Orders, GroupBy, [cancellation_rate
        = where(count_distinct(order_id), [status, cancelled]) / count_distinct(order_id), order_count
        = count_distinct(order_id)], Rates).
    - kind: controller
      name: shipping_scope
      definition: An order is in_state if its shipping address is in the state of its customer's default
        address, and otherwise out_of_state.
      inputs:
      - name: orders
        type: table
        table: orders
        columns:
        - {name: user_id, type: text}
        - {name: address_state, type: text}
      output:
        name: scoped
        type: table
        extends: true
        columns:
        - {name: home_state, type: text}
        - name: shipping_scope
          type: text
          values: [in_state, out_of_state]
      clause: shipping_scope(Orders, Scoped) :- get_users(Users), project(Users, [user_id, home_state
        = address_state], Homes), join(Orders, Homes, [user_id], Joined), derive(Joined, [shipping_scope
        = if([=, address_state, col(home_state)], text('in_state'), text('out_of_state'))], Scoped).
    plans:
    - id: q254fcdd2
      gaps: []
      action:
      - get_orders(Orders)
      - cancellation_rate(Orders, [address_state], Rates)
      - project(Rates, [address_state, cancellation_rate], Answer)
      - display_bar(Answer, address_state, cancellation_rate)
      tool: state_cancellation_rate
    - id: q5b314226
      gaps: []
      action:
      - get_orders(Orders)
      - query_data(orders_items, [], [order_id, product_id, name], Items)
      - join(Orders, Items, [order_id], Lines)
      - cancellation_rate(Lines, [product_id, name], Rates)
      - filter(Rates, [>=, order_count, 20], Frequent)
      - top(Frequent, 5, [desc(cancellation_rate)], Top)
      - project(Top, [name, cancellation_rate], Answer)
      - display_bar(Answer, name, cancellation_rate)
      tool: most_cancelled_products
    - id: q4afbfc3f
      gaps: []
      action:
      - get_orders(Orders)
      - shipping_scope(Orders, Scoped)
      - cancellation_rate(Scoped, [shipping_scope], Rates)
      - summarize(Rates, [], [away_rate = where(max(cancellation_rate), [shipping_scope, out_of_state]),
        home_rate = where(max(cancellation_rate), [shipping_scope, in_state])], Both)
      - filter(Both, [>, away_rate, col(home_rate)], Higher)
      - exists(Higher, Answer)
      - display_value(Answer)
      tool: interstate_cancellation_higher
alone Design q6ca05657 1:
  tokens: [11037, 913]
  reply:
    components:
    - kind: controller
      name: order_total
      definition: 'The total of an order: the sum of its items'' prices as ordered.'
      inputs:
      - name: orders
        type: table
        table: orders
        columns:
        - {name: order_id, type: text}
      output:
        name: totalled
        type: table
        extends: true
        columns:
        - {name: order_total, type: number}
      clause: order_total(Orders, Totalled) :- get_orders_items(Items), summarize(Items, [order_id], [order_total
        = sum(price)], Totals), left_join(Orders, Totals, [order_id], Totalled).
      words: [order total, order value]
      unit: USD
    - kind: controller
      name: gift_card_balance
      definition: The combined balance of all gift cards of each row's customer, or 0 if they have none.
      inputs:
      - name: rows
        type: table
        columns:
        - {name: user_id, type: text}
      output:
        name: funded
        type: table
        extends: true
        columns:
        - {name: gift_card_balance, type: number}
      clause: gift_card_balance(Rows, Funded) :- query_data(users_payment_methods, [source, gift_card],
        [], Cards), summarize(Cards, [user_id], [gift_card_balance = sum(balance)], Balances), left_join(Rows,
        Balances, [user_id], Joined), derive(Joined, [gift_card_balance = coalesce(gift_card_balance,
        0)], Funded).
      words:
      - total gift card balance
      - combined gift card balance
      unit: USD
    - kind: controller
      name: gift_card_shortfall
      definition: How much an order's total exceeds its customer's combined gift card balance, or 0 if
        the balance covers it.
      inputs:
      - name: orders
        type: table
        table: orders
        columns:
        - {name: order_id, type: text}
        - {name: user_id, type: text}
      output:
        name: shortfalls
        type: table
        extends: true
        columns:
        - {name: order_total, type: number}
        - {name: gift_card_balance, type: number}
        - {name: gift_card_shortfall, type: number}
      clause: gift_card_shortfall(Orders, Shortfalls) :- order_total(Orders, Totalled), gift_card_balance(Totalled,
        Funded), derive(Funded, [gift_card_shortfall = greatest(order_total - gift_card_balance, 0)],
        Shortfalls).
      unit: USD
    plans:
    - id: q6ca05657
      gaps: []
      action:
      - query_data(orders, [status, pending], [], Orders)
      - order_total(Orders, Totalled)
      - query_data(users_payment_methods, [source, gift_card], [], Cards)
      - semi_join(Totalled, Cards, [user_id, [>=, balance, col(order_total)]], Covered)
      - project(Covered, [order_id], Answer)
      - display_table(Answer)
      tool: gift_card_payable_orders
    - id: qf68ba84b
      gaps: []
      action:
      - query_data(orders, [status, pending], [], Orders)
      - get_users(Users)
      - semi_join(Users, Orders, [user_id], Customers)
      - gift_card_balance(Customers, Funded)
      - top(Funded, 10, [desc(gift_card_balance)], Top)
      - project(Top, [name_first_name, name_last_name, gift_card_balance], Answer)
      - display_table(Answer)
      tool: top_gift_card_holders
    - id: q09883e5e
      gaps: []
      action:
      - query_data(orders, [order_id, '#W2378156'], [], Orders)
      - gift_card_shortfall(Orders, Shortfalls)
      - project(Shortfalls, [gift_card_shortfall], Answer)
      - display_value(Answer)
      tool: order_gift_card_shortfall
alone Design qce9c3c5d 1:
  tokens: [11009, 914]
  reply:
    components:
    - kind: controller
      name: sold_items
      definition: 'The order items that count as bought: those of orders that are not cancelled, since
        a cancelled order is refunded in full.'
      inputs:
      - name: items
        type: table
        table: orders_items
        columns:
        - {name: order_id, type: text}
      output:
        name: sold
        type: table
        extends: true
        columns: []
      clause: sold_items(Items, Sold) :- query_data(orders, [status, cancelled], [order_id], Cancelled),
        anti_join(Items, Cancelled, [order_id], Sold).
      words: [sold, bought]
    - kind: controller
      name: revenue
      definition: The sum of the prices of sold items, as ordered. Cancelled orders bring in nothing.
      inputs:
      - name: items
        type: table
        table: orders_items
        columns:
        - {name: order_id, type: text}
        - {name: price, type: number}
      - {name: group_by, type: columns}
      output:
        name: totals
        type: table
        columns:
        - {name: revenue, type: number}
      clause: revenue(Items, GroupBy, Totals) :- sold_items(Items, Sold), summarize(Sold, GroupBy, [revenue
        = sum(price)], Totals).
      words: [revenue, sales]
      unit: USD
    - kind: controller
      name: bought_together
      definition: For each unordered pair of different products, the number of orders in which both were
        bought. An order counts once for a pair, and cancelled orders do not count.
      inputs:
      - name: items
        type: table
        table: orders_items
        columns:
        - {name: order_id, type: text}
        - {name: product_id, type: integer}
        - {name: name, type: text}
      output:
        name: pairs
        type: table
        columns:
        - {name: first_product_id, type: integer}
        - {name: first_product, type: text}
        - {name: second_product_id, type: integer}
        - {name: second_product, type: text}
        - {name: order_count, type: integer}
      clause: bought_together(Items, Pairs) :- sold_items(Items, Sold), project(Sold, [order_id, first_product_id
        = product_id, first_product = name], Firsts), project(Sold, [order_id, second_product_id = product_id,
        second_product = name], Seconds), join(Firsts, Seconds, [order_id, [<, first_product_id, col(second_product_id)]],
        Joined), summarize(Joined, [first_product_id, first_product, second_product_id, second_product],
        [order_count = count_distinct(order_id)], Pairs).
    plans:
    - id: qce9c3c5d
      gaps: []
      action:
      - get_orders_items(Items)
      - revenue(Items, [product_id, name], Totals)
      - top(Totals, 5, [desc(revenue)], Top)
      - project(Top, [name, revenue], Answer)
      - display_bar(Answer, name, revenue)
      tool: top_products_by_revenue
    - id: qf782a857
      gaps: []
      action:
      - get_orders_items(Items)
      - get_orders(Orders)
      - join(Items, Orders, [order_id], Lines)
      - revenue(Lines, [address_state, product_id, name], Totals)
      - top(Totals, 1, [desc(revenue)], [address_state], Top)
      - project(Top, [address_state, name, revenue], Answer)
      - display_table(Answer)
      tool: top_product_by_state
    - id: qd70bb7fc
      gaps: []
      action:
      - get_orders_items(Items)
      - bought_together(Items, Pairs)
      - top(Pairs, 5, [desc(order_count)], Top)
      - project(Top, [first_product, second_product, order_count], Answer)
      - display_table(Answer)
      tool: top_product_pairs
alone Design qd1bd3085 1:
  tokens: [10770, 779]
  reply:
    components:
    - kind: controller
      name: customer_spending
      definition: What each customer paid and was refunded over orders of every status, their net spend
        (paid minus refunded), and their refund share (refunded over paid). Customers with no transactions
        are left out.
      inputs:
      - name: customers
        type: table
        table: users
        columns:
        - {name: user_id, type: text}
      output:
        name: spending
        type: table
        extends: true
        columns:
        - {name: paid, type: number}
        - {name: refunded, type: number}
        - {name: net_spend, type: number}
        - {name: refund_share, type: number}
      clause: customer_spending(Customers, Spending) :- get_orders_payment_history(History), query_data(orders,
        [], [order_id, user_id], Orders), join(History, Orders, [order_id], Transactions), summarize(Transactions,
        [user_id], [paid = sum(if([transaction_type, payment], amount, 0)), refunded = sum(if([transaction_type,
        refund], amount, 0))], Totals), derive(Totals, [net_spend = paid - refunded, refund_share = refunded
        / paid], Figures), join(Customers, Figures, [user_id], Spending).
    - kind: controller
      name: spending_share
      definition: The net spend of some customers as a share of the net spend of a whole set of customers.
      inputs:
      - name: part
        type: table
        description: Some rows of customer_spending.
        columns:
        - {name: net_spend, type: number}
      - name: whole
        type: table
        description: The rows of customer_spending to compare with.
        columns:
        - {name: net_spend, type: number}
      output:
        name: share
        type: table
        one_row: true
        columns:
        - {name: spending_share, type: number}
      clause: spending_share(Part, Whole, Share) :- summarize(Part, [], [part_spend = sum(net_spend)],
        PartTotal), summarize(Whole, [], [whole_spend = sum(net_spend)], WholeTotal), join(PartTotal,
        WholeTotal, [], Both), project(Both, [spending_share = part_spend / whole_spend], Share).
    plans:
    - id: qd1bd3085
      gaps: []
      action:
      - get_users(Users)
      - customer_spending(Users, Spending)
      - top(Spending, 10, [desc(net_spend)], Top)
      - project(Top, [name_first_name, name_last_name, net_spend], Answer)
      - display_table(Answer)
      tool: top_spending_customers
    - id: q0cf1c25b
      gaps: []
      action:
      - get_users(Users)
      - customer_spending(Users, Spending)
      - top(Spending, 10, [desc(net_spend)], Top)
      - spending_share(Top, Spending, Answer)
      - display_value(Answer)
      tool: top_customer_spending_share
    - id: qbde197a9
      gaps: []
      action:
      - get_users(Users)
      - customer_spending(Users, Spending)
      - filter(Spending, [>, refund_share, 0.5], Refunded)
      - project(Refunded, [name_first_name, name_last_name], Answer)
      - display_table(Answer)
      tool: heavily_refunded_customers
alone Design qd1bd3085 2:
  tokens: [11561, 374]
  reply:
    components:
    - kind: controller
      name: spending_share
      definition: The net spend of some customers as a share of the net spend of a whole set of customers.
        Each customer counts once.
      inputs:
      - name: part
        type: table
        description: Some rows of customer_spending.
        columns:
        - {name: user_id, type: text}
        - {name: net_spend, type: number}
      - name: whole
        type: table
        description: The rows of customer_spending to compare with.
        columns:
        - {name: user_id, type: text}
        - {name: net_spend, type: number}
      output:
        name: share
        type: table
        columns:
        - {name: spending_share, type: number}
      clause: spending_share(Part, Whole, Share) :- summarize(Part, [user_id], [spend = max(net_spend)],
        PartCustomers), summarize(PartCustomers, [], [part_spend = sum(spend)], PartTotal), summarize(Whole,
        [user_id], [spend = max(net_spend)], WholeCustomers), summarize(WholeCustomers, [], [whole_spend
        = sum(spend)], WholeTotal), join(PartTotal, WholeTotal, [], Both), project(Both, [spending_share
        = part_spend / whole_spend], Share).
    plans:
    - id: q0cf1c25b
      gaps: []
      action:
      - get_users(Users)
      - customer_spending(Users, Spending)
      - top(Spending, 10, [desc(net_spend)], Top)
      - spending_share(Top, Spending, Answer)
      - display_value(Answer)
      tool: top_customer_spending_share
alone Design qd2a9d0b0 1:
  tokens: [10746, 649]
  reply:
    components:
    - kind: controller
      name: payment_source_share
      definition: The share of the amount paid that came from one kind of payment method. Only payments
        count, including those of orders later cancelled, and refunds are not subtracted.
      inputs:
      - name: transactions
        type: table
        table: orders_payment_history
        columns:
        - {name: transaction_type, type: text}
        - {name: amount, type: number}
        - {name: payment_method_id, type: text}
      - name: source
        type: text
        description: credit_card, gift_card or paypal.
      - {name: group_by, type: columns}
      output:
        name: shares
        type: table
        columns:
        - {name: payment_source_share, type: number}
      clause: payment_source_share(Transactions, Source, GroupBy, Shares) :- filter(Transactions, [transaction_type,
        payment], Payments), get_users_payment_methods(Methods), project(Methods, [payment_method_id =
        id, method_source = source], Sources), left_join(Payments, Sources, [payment_method_id], Joined),
        summarize(Joined, GroupBy, [payment_source_share = coalesce(where(sum(amount), [method_source,
        Source]), 0) / sum(amount)], Shares).
      words: [share of the amount paid]
    plans:
    - id: qd2a9d0b0
      gaps: []
      action:
      - get_orders_payment_history(Transactions)
      - payment_source_share(Transactions, gift_card, [], Answer)
      - display_value(Answer)
      tool: payment_source_amount_share
    - id: q30abc908
      gaps: []
      action:
      - query_data(orders_payment_history, [transaction_type, payment], [], Payments)
      - get_users_payment_methods(Methods)
      - join(Payments, Methods, [payment_method_id = id], Joined)
      - summarize(Joined, [source], [avg_payment = avg(amount)], Answer)
      - display_bar(Answer, source, avg_payment)
      tool: average_payment_by_source
    - id: qb836ecd0
      gaps: []
      action:
      - query_data(users_payment_methods, [and, [source, gift_card], [>, balance, 50]], [], Cards)
      - query_data(orders_payment_history, [transaction_type, payment], [], Payments)
      - anti_join(Cards, Payments, [id = payment_method_id], Unused)
      - get_users(Users)
      - semi_join(Users, Unused, [user_id], Holders)
      - project(Holders, [name_first_name, name_last_name], Answer)
      - display_table(Answer)
      tool: unused_card_holders
alone Design qd432e380 1:
  tokens: [11104, 926]
  reply:
    components:
    - kind: controller
      name: net_paid
      definition: 'What has been paid for an order and not yet refunded: its payments minus its refunds.
        This is what a full return or a cancellation gives back.'
      inputs:
      - name: orders
        type: table
        table: orders
        columns:
        - {name: order_id, type: text}
      output:
        name: balances
        type: table
        extends: true
        columns:
        - {name: net_paid, type: number}
      clause: net_paid(Orders, Balances) :- get_orders_payment_history(History), summarize(History, [order_id],
        [paid = sum(if([transaction_type, payment], amount, 0)), refunded = sum(if([transaction_type,
        refund], amount, 0))], Totals), project(Totals, [order_id, net_paid = round(paid - refunded, 2)],
        Nets), left_join(Orders, Nets, [order_id], Joined), derive(Joined, [net_paid = coalesce(net_paid,
        0)], Balances).
      words: [net paid, refundable amount]
      unit: USD
    - kind: controller
      name: cheapest_exchange_difference
      definition: 'The price difference if each order item were exchanged for the cheapest available variant
        of the same product other than itself, since an exchange must change the options. It is the new
        prices minus those paid: positive is charged, and negative is refunded. An item with no such variant
        is kept, and adds 0.'
      inputs:
      - name: items
        type: table
        table: orders_items
        columns:
        - {name: order_id, type: text}
        - {name: position, type: integer}
        - {name: product_id, type: integer}
        - {name: item_id, type: integer}
        - {name: price, type: number}
      output:
        name: differences
        type: table
        columns:
        - {name: order_id, type: text}
        - {name: price_difference, type: number}
      clause: cheapest_exchange_difference(Items, Differences) :- query_data(products_variants, [available,
        true], [], Available), project(Available, [product_id, new_item_id = item_id, new_price = price],
        Offers), left_join(Items, Offers, [product_id, [\=, new_item_id, col(item_id)]], Options), summarize(Options,
        [order_id, position], [old_price = min(price), cheapest_price = min(new_price)], Lines), summarize(Lines,
        [order_id], [price_difference = sum(coalesce(cheapest_price, old_price) - old_price)], Differences).
      unit: USD
    plans:
    - id: qd432e380
      gaps: []
      action:
      - query_data(orders, [and, [order_id, '#W2378156'], [status, delivered]], [], Orders)
      - net_paid(Orders, Balances)
      - project(Balances, [refund = net_paid], Answer)
      - display_value(Answer)
      tool: full_return_refund
    - id: q319df6bb
      gaps: []
      action:
      - query_data(orders, [and, [order_id, '#W2378156'], [status, delivered]], [], Orders)
      - get_orders_items(AllItems)
      - semi_join(AllItems, Orders, [order_id], Items)
      - cheapest_exchange_difference(Items, Differences)
      - project(Differences, [price_difference], Answer)
      - display_value(Answer)
      tool: cheapest_exchange_quote
    - id: q558b1fb7
      gaps: []
      action:
      - query_data(orders, [status, cancelled], [], Orders)
      - net_paid(Orders, Balances)
      - filter(Balances, [>, net_paid, 0], Short)
      - project(Short, [order_id, net_paid], Answer)
      - display_table(Answer)
      tool: under_refunded_orders
alone Design qfa3c99dd 1:
  tokens: [10964, 520]
  reply:
    components:
    - kind: controller
      name: availability_rate
      definition: The share of variants that are available, by count.
      inputs:
      - name: variants
        type: table
        table: products_variants
        columns:
        - {name: available, type: boolean}
      - {name: group_by, type: columns}
      output:
        name: rates
        type: table
        columns:
        - {name: availability_rate, type: number}
      clause: availability_rate(Variants, GroupBy, Rates) :- summarize(Variants, GroupBy, [availability_rate
        = where(count, [available, true]) / count], Rates).
      words:
      - availability rate
      - share of variants available
    plans:
    - id: qfa3c99dd
      gaps: []
      action:
      - get_products_variants(Variants)
      - availability_rate(Variants, [product_id], Rates)
      - get_products(Products)
      - join(Rates, Products, [product_id], Named)
      - project(Named, [name, availability_rate], Answer)
      - display_bar(Answer, name, availability_rate)
      tool: product_availability_rate
    - id: q9eaf62e1
      gaps: []
      action:
      - query_data(products_variants, [available, false], [item_id], Unavailable)
      - get_orders_items(Items)
      - semi_join(Items, Unavailable, [item_id], Affected)
      - query_data(orders, [status, pending], [], Orders)
      - semi_join(Orders, Affected, [order_id], Matching)
      - project(Matching, [order_id], Answer)
      - display_table(Answer)
      tool: orders_with_unavailable_items
    - id: q77130f6f
      gaps: []
      action:
      - query_data(products_variants, [available, true], [product_id, item_id, price], Available)
      - top(Available, 1, [asc(price)], [product_id], Cheapest)
      - get_products(Products)
      - join(Cheapest, Products, [product_id], Named)
      - project(Named, [name, item_id, price], Answer)
      - display_table(Answer)
      tool: cheapest_available_variants
both Expansion q013e95d5 1:
  tokens: [4403, 46]
  reply:
    questions:
    - Which pending orders are worth more than twice the average value of a delivered order?
    - How does the median order value vary with the number of items in the order?
both Expansion q254fcdd2 1:
  tokens: [4403, 68]
  reply:
    questions:
    - Which 5 products have the highest share of their orders cancelled, among products that appear in
      at least 20 orders?
    - Is the cancellation rate higher for orders shipped to a state other than the customer's home state
      than for orders shipped within it?
both Expansion q6ca05657 1:
  tokens: [4403, 51]
  reply:
    questions:
    - Which 10 customers with a pending order have the highest total gift card balance?
    - 'By how much does the customer''s combined gift card balance fall short of the total of order #W2378156?'
both Expansion qce9c3c5d 1:
  tokens: [4403, 41]
  reply:
    questions:
    - Which product brought in the most revenue in each state?
    - Which 5 pairs of different products are most often bought together in the same order?
both Expansion qd1bd3085 1:
  tokens: [4403, 47]
  reply:
    questions:
    - What share of total spending, net of refunds, comes from the 10 highest-spending customers?
    - Which customers have had more than half of the amount they paid refunded?
both Expansion qd2a9d0b0 1:
  tokens: [4403, 54]
  reply:
    questions:
    - How does the average payment amount compare between gift cards, credit cards and PayPal?
    - Which customers have a gift card with a balance above $50 that they have never used to pay for an
      order?
both Expansion qd432e380 1:
  tokens: [4403, 62]
  reply:
    questions:
    - 'How much would be refunded or charged if each item in order #W2378156 were exchanged for the cheapest
      available variant of the same product?'
    - Which cancelled orders have been refunded less than the amount that was paid for them?
both Expansion qfa3c99dd 1:
  tokens: [4403, 45]
  reply:
    questions:
    - Which pending orders contain an item whose variant is no longer available?
    - What is the cheapest available variant of each product, and how much does it cost?
reuse Design q013e95d5 1:
  tokens: [11624, 712]
  reply:
    components:
    - kind: controller
      name: order_value
      definition: The value of an order, which is the sum of its items' prices as ordered, with its number
        of items. Unlike revenue, a cancelled order keeps its value.
      inputs:
      - name: orders
        type: table
        table: orders
        columns:
        - {name: order_id, type: text}
      output:
        name: valued
        type: table
        extends: true
        columns:
        - {name: order_value, type: number}
        - {name: item_count, type: integer}
      clause: order_value(Orders, Valued) :- get_orders_items(Items), summarize(Items, [order_id], [order_value
        = sum(price), item_count = count], Totals), join(Orders, Totals, [order_id], Valued).
    - kind: controller
      name: value_multiple
      definition: Each order's value as a multiple of the average value of the given orders that have
        a reference status.
      inputs:
      - name: orders
        type: table
        description: Rows of order_value, including the reference orders.
        columns:
        - {name: status, type: text}
        - {name: order_value, type: number}
      - {name: reference_status, type: text}
      output:
        name: compared
        type: table
        extends: true
        columns:
        - {name: reference_value, type: number}
        - {name: value_multiple, type: number}
      clause: value_multiple(Orders, ReferenceStatus, Compared) :- filter(Orders, [status, ReferenceStatus],
        Reference), summarize(Reference, [], [reference_value = avg(order_value)], Average), join(Orders,
        Average, [], Joined), derive(Joined, [value_multiple = order_value / reference_value], Compared).
    plans:
    - id: q013e95d5
      gaps: []
      action:
      - get_orders(Orders)
      - order_value(Orders, Valued)
      - summarize(Valued, [status], [avg_order_value = avg(order_value)], Answer)
      - display_bar(Answer, status, avg_order_value)
      tool: order_value_by_status
    - id: q2b457e1f
      gaps: []
      action:
      - get_orders(Orders)
      - order_value(Orders, Valued)
      - value_multiple(Valued, delivered, Compared)
      - filter(Compared, [and, [status, pending], [>, value_multiple, 2]], Large)
      - project(Large, [order_id, order_value], Listed)
      - order(Listed, [desc(order_value)], Answer)
      - display_table(Answer)
      tool: unusually_large_orders
    - id: q1eb66d5b
      gaps: []
      action:
      - get_orders(Orders)
      - order_value(Orders, Valued)
      - summarize(Valued, [item_count], [median_order_value = median(order_value)], Medians)
      - order(Medians, [asc(item_count)], Answer)
      - display_bar(Answer, item_count, median_order_value)
      tool: median_value_by_size
reuse Design q254fcdd2 1:
  tokens: [11043, 827]
  reply:
    components:
    - kind: controller
      name: cancellation_rate
      definition: The share of orders whose status is cancelled, out of orders of every status, with the
        number of orders. An order counts once in a group, even if it has several rows there.
      inputs:
      - name: orders
        type: table
        table: orders
        columns:
        - {name: order_id, type: text}
        - {name: status, type: text}
      - {name: group_by, type: columns}
      output:
        name: rates
        type: table
        columns:
        - {name: cancellation_rate, type: number}
        - {name: order_count, type: integer}
      clause: cancellation_rate(Orders, GroupBy, Rates) :- summarize(Orders, GroupBy, [cancellation_rate
        = where(count_distinct(order_id), [status, cancelled]) / count_distinct(order_id), order_count
        = count_distinct(order_id)], Rates).
    - kind: controller
      name: shipping_scope
      definition: An order is in_state if its shipping address is in the state of its customer's default
        address, and otherwise out_of_state.
      inputs:
      - name: orders
        type: table
        table: orders
        columns:
        - {name: user_id, type: text}
        - {name: address_state, type: text}
      output:
        name: scoped
        type: table
        extends: true
        columns:
        - {name: home_state, type: text}
        - name: shipping_scope
          type: text
          values: [in_state, out_of_state]
      clause: shipping_scope(Orders, Scoped) :- get_users(Users), project(Users, [user_id, home_state
        = address_state], Homes), join(Orders, Homes, [user_id], Joined), derive(Joined, [shipping_scope
        = if([=, address_state, col(home_state)], text('in_state'), text('out_of_state'))], Scoped).
    plans:
    - id: q254fcdd2
      gaps: []
      action:
      - get_orders(Orders)
      - cancellation_rate(Orders, [address_state], Rates)
      - project(Rates, [address_state, cancellation_rate], Answer)
      - display_bar(Answer, address_state, cancellation_rate)
      tool: state_cancellation_rate
    - id: q5b314226
      gaps: []
      action:
      - get_orders(Orders)
      - query_data(orders_items, [], [order_id, product_id, name], Items)
      - join(Orders, Items, [order_id], Lines)
      - cancellation_rate(Lines, [product_id, name], Rates)
      - filter(Rates, [>=, order_count, 20], Frequent)
      - top(Frequent, 5, [desc(cancellation_rate)], Top)
      - project(Top, [name, cancellation_rate], Answer)
      - display_bar(Answer, name, cancellation_rate)
      tool: most_cancelled_products
    - id: q4afbfc3f
      gaps: []
      action:
      - get_orders(Orders)
      - shipping_scope(Orders, Scoped)
      - cancellation_rate(Scoped, [shipping_scope], Rates)
      - summarize(Rates, [], [away_rate = where(max(cancellation_rate), [shipping_scope, out_of_state]),
        home_rate = where(max(cancellation_rate), [shipping_scope, in_state])], Both)
      - filter(Both, [>, away_rate, col(home_rate)], Higher)
      - exists(Higher, Answer)
      - display_value(Answer)
      tool: interstate_cancellation_higher
reuse Design q6ca05657 1:
  tokens: [13600, 985]
  reply:
    components:
    - kind: controller
      name: gift_card_payable
      definition: The orders whose value is covered by the balance of a single one of their customer's
        gift cards. A card that already paid for the order does not count, since the new payment method
        must differ from the original. Each order is judged on its own.
      inputs:
      - name: orders
        type: table
        table: orders
        columns:
        - {name: order_id, type: text}
        - {name: user_id, type: text}
      output:
        name: payable
        type: table
        extends: true
        columns: []
      clause: gift_card_payable(Orders, Payable) :- project(Orders, [order_id, user_id], Keys), order_value(Keys,
        Valued), query_data(users_payment_methods, [source, gift_card], [user_id, id, balance], Cards),
        join(Valued, Cards, [user_id], Pairs), filter(Pairs, [=<, round(order_value, 2), col(balance)],
        Covered), query_data(orders_payment_history, [transaction_type, payment], [order_id, payment_method_id],
        Payments), anti_join(Covered, Payments, [order_id, id = payment_method_id], Usable), semi_join(Orders,
        Usable, [order_id], Payable).
      words: [payable by gift card]
    - kind: controller
      name: gift_card_balance
      definition: The combined balance of all the gift cards of each row's customer, which is 0 for a
        customer with none.
      inputs:
      - name: rows
        type: table
        columns:
        - {name: user_id, type: text}
      output:
        name: balances
        type: table
        extends: true
        columns:
        - {name: gift_card_balance, type: number}
      clause: gift_card_balance(Rows, Balances) :- query_data(users_payment_methods, [source, gift_card],
        [], Cards), summarize(Cards, [user_id], [gift_card_balance = sum(balance)], Totals), left_join(Rows,
        Totals, [user_id], Joined), derive(Joined, [gift_card_balance = coalesce(gift_card_balance, 0)],
        Balances).
      words:
      - total gift card balance
      - combined gift card balance
      unit: USD
    - kind: controller
      name: gift_card_shortfall
      definition: By how much the customer's combined gift card balance falls short of an order's value.
        It is 0 if the balance covers the order.
      inputs:
      - name: orders
        type: table
        table: orders
        columns:
        - {name: order_id, type: text}
        - {name: user_id, type: text}
      output:
        name: shortfalls
        type: table
        extends: true
        columns:
        - {name: order_value, type: number}
        - {name: item_count, type: integer}
        - {name: gift_card_balance, type: number}
        - {name: gift_card_shortfall, type: number}
      clause: gift_card_shortfall(Orders, Shortfalls) :- order_value(Orders, Valued), gift_card_balance(Valued,
        Funded), derive(Funded, [gift_card_shortfall = greatest(order_value - gift_card_balance, 0)],
        Shortfalls).
      unit: USD
    plans:
    - id: q6ca05657
      gaps: []
      action:
      - query_data(orders, [status, pending], [], Orders)
      - gift_card_payable(Orders, Payable)
      - project(Payable, [order_id], Answer)
      - display_table(Answer)
      tool: gift_card_payable_orders
    - id: qf68ba84b
      gaps: []
      action:
      - query_data(orders, [status, pending], [user_id], Orders)
      - get_users(Users)
      - semi_join(Users, Orders, [user_id], Customers)
      - gift_card_balance(Customers, Balances)
      - top(Balances, 10, [desc(gift_card_balance)], Top)
      - project(Top, [name_first_name, name_last_name, gift_card_balance], Answer)
      - display_table(Answer)
      tool: top_gift_card_balances
    - id: q09883e5e
      gaps: []
      action:
      - query_data(orders, [order_id, '#W2378156'], [], Orders)
      - gift_card_shortfall(Orders, Shortfalls)
      - project(Shortfalls, [gift_card_shortfall], Answer)
      - display_value(Answer)
      tool: order_gift_card_shortfall
reuse Design qce9c3c5d 1:
  tokens: [11377, 918]
  reply:
    components:
    - kind: controller
      name: sold_items
      definition: 'The order items that count as bought: those of orders that are not cancelled, since
        a cancelled order is refunded in full.'
      inputs:
      - name: items
        type: table
        table: orders_items
        columns:
        - {name: order_id, type: text}
      output:
        name: sold
        type: table
        extends: true
        columns: []
      clause: sold_items(Items, Sold) :- query_data(orders, [status, cancelled], [order_id], Cancelled),
        anti_join(Items, Cancelled, [order_id], Sold).
      words: [sold, bought]
    - kind: controller
      name: revenue
      definition: The sum of the prices of sold items, as ordered. Cancelled orders bring in nothing.
      inputs:
      - name: items
        type: table
        table: orders_items
        columns:
        - {name: order_id, type: text}
        - {name: price, type: number}
      - {name: group_by, type: columns}
      output:
        name: totals
        type: table
        columns:
        - {name: revenue, type: number}
      clause: revenue(Items, GroupBy, Totals) :- sold_items(Items, Sold), summarize(Sold, GroupBy, [revenue
        = sum(price)], Totals).
      words: [revenue, sales]
      unit: USD
    - kind: controller
      name: bought_together
      definition: For each unordered pair of different products, the number of orders in which both were
        bought. An order counts once for a pair, and cancelled orders do not count.
      inputs:
      - name: items
        type: table
        table: orders_items
        columns:
        - {name: order_id, type: text}
        - {name: product_id, type: integer}
        - {name: name, type: text}
      output:
        name: pairs
        type: table
        columns:
        - {name: first_product_id, type: integer}
        - {name: first_product, type: text}
        - {name: second_product_id, type: integer}
        - {name: second_product, type: text}
        - {name: orders_together, type: integer}
      clause: bought_together(Items, Pairs) :- sold_items(Items, Sold), project(Sold, [order_id, first_product_id
        = product_id, first_product = name], Firsts), project(Sold, [order_id, second_product_id = product_id,
        second_product = name], Seconds), join(Firsts, Seconds, [order_id, [<, first_product_id, col(second_product_id)]],
        Joined), summarize(Joined, [first_product_id, first_product, second_product_id, second_product],
        [orders_together = count_distinct(order_id)], Pairs).
    plans:
    - id: qce9c3c5d
      gaps: []
      action:
      - get_orders_items(Items)
      - revenue(Items, [product_id, name], Totals)
      - top(Totals, 5, [desc(revenue)], Top)
      - project(Top, [name, revenue], Answer)
      - display_bar(Answer, name, revenue)
      tool: top_products_by_revenue
    - id: qf782a857
      gaps: []
      action:
      - get_orders_items(Items)
      - get_orders(Orders)
      - join(Items, Orders, [order_id], Lines)
      - revenue(Lines, [address_state, product_id, name], Totals)
      - top(Totals, 1, [desc(revenue)], [address_state], Top)
      - project(Top, [address_state, name, revenue], Answer)
      - display_table(Answer)
      tool: top_product_by_state
    - id: qd70bb7fc
      gaps: []
      action:
      - get_orders_items(Items)
      - bought_together(Items, Pairs)
      - top(Pairs, 5, [desc(orders_together)], Top)
      - project(Top, [first_product, second_product, orders_together], Answer)
      - display_table(Answer)
      tool: top_product_pairs
reuse Design qd1bd3085 1:
  tokens: [12019, 723]
  reply:
    components:
    - kind: controller
      name: net_spend
      definition: What was paid and refunded on orders of every status, by their payment history, with
        the net spend (paid minus refunded) and the refund share (refunded over paid).
      inputs:
      - name: orders
        type: table
        table: orders
        columns:
        - {name: order_id, type: text}
      - {name: group_by, type: columns}
      output:
        name: spending
        type: table
        columns:
        - {name: paid, type: number}
        - {name: refunded, type: number}
        - {name: net_spend, type: number}
        - {name: refund_share, type: number}
      clause: net_spend(Orders, GroupBy, Spending) :- get_orders_payment_history(History), join(History,
        Orders, [order_id], Transactions), summarize(Transactions, GroupBy, [paid = sum(if([transaction_type,
        payment], amount, 0)), refunded = sum(if([transaction_type, refund], amount, 0))], Totals), derive(Totals,
        [net_spend = paid - refunded, refund_share = refunded / paid], Spending).
    - kind: controller
      name: spend_share
      definition: Each row's net spend as a share of the net spend of all the given rows.
      inputs:
      - name: spending
        type: table
        description: Rows of net_spend.
        columns:
        - {name: net_spend, type: number}
      output:
        name: shares
        type: table
        extends: true
        columns:
        - {name: spend_share, type: number}
      clause: spend_share(Spending, Shares) :- derive(Spending, [spend_share = net_spend / over(sum(net_spend),
        [])], Shares).
      words: [share of total spending]
    plans:
    - id: qd1bd3085
      gaps: []
      action:
      - get_orders(Orders)
      - net_spend(Orders, [user_id], Spending)
      - get_users(Users)
      - join(Spending, Users, [user_id], Named)
      - top(Named, 10, [desc(net_spend)], Top)
      - project(Top, [name_first_name, name_last_name, net_spend], Answer)
      - display_table(Answer)
      tool: top_spending_customers
    - id: q0cf1c25b
      gaps: []
      action:
      - get_orders(Orders)
      - net_spend(Orders, [user_id], Spending)
      - spend_share(Spending, Shares)
      - top(Shares, 10, [desc(net_spend)], Top)
      - summarize(Top, [], [top_spend_share = sum(spend_share)], Answer)
      - display_value(Answer)
      tool: top_customer_spending_share
    - id: qbde197a9
      gaps: []
      action:
      - get_orders(Orders)
      - net_spend(Orders, [user_id], Spending)
      - filter(Spending, [>, refund_share, 0.5], Refunded)
      - get_users(Users)
      - semi_join(Users, Refunded, [user_id], Customers)
      - project(Customers, [name_first_name, name_last_name], Answer)
      - display_table(Answer)
      tool: heavily_refunded_customers
reuse Design qd1bd3085 2:
  tokens: [12856, 598]
  reply:
    components:
    - kind: controller
      name: net_spend
      definition: For each customer, what was paid and refunded on the given orders, whatever their status,
        with the net spend (paid minus refunded) and the refund share (refunded over paid). Each transaction
        counts once.
      inputs:
      - name: orders
        type: table
        table: orders
        columns:
        - {name: order_id, type: text}
      output:
        name: spending
        type: table
        columns:
        - {name: user_id, type: text}
        - {name: paid, type: number}
        - {name: refunded, type: number}
        - {name: net_spend, type: number}
        - {name: refund_share, type: number}
      clause: net_spend(Orders, Spending) :- get_orders_payment_history(History), semi_join(History, Orders,
        [order_id], Chosen), get_orders(AllOrders), join(Chosen, AllOrders, [order_id], Transactions),
        summarize(Transactions, [user_id], [paid = sum(if([transaction_type, payment], amount, 0)), refunded
        = sum(if([transaction_type, refund], amount, 0))], Totals), derive(Totals, [net_spend = paid -
        refunded, refund_share = refunded / paid], Spending).
    plans:
    - id: qd1bd3085
      gaps: []
      action:
      - get_orders(Orders)
      - net_spend(Orders, Spending)
      - get_users(Users)
      - join(Spending, Users, [user_id], Named)
      - top(Named, 10, [desc(net_spend)], Top)
      - project(Top, [name_first_name, name_last_name, net_spend], Answer)
      - display_table(Answer)
      tool: top_spending_customers
    - id: q0cf1c25b
      gaps: []
      action:
      - get_orders(Orders)
      - net_spend(Orders, Spending)
      - spend_share(Spending, Shares)
      - top(Shares, 10, [desc(net_spend)], Top)
      - summarize(Top, [], [top_spend_share = sum(spend_share)], Answer)
      - display_value(Answer)
      tool: top_customer_spending_share
    - id: qbde197a9
      gaps: []
      action:
      - get_orders(Orders)
      - net_spend(Orders, Spending)
      - filter(Spending, [>, refund_share, 0.5], Refunded)
      - get_users(Users)
      - semi_join(Users, Refunded, [user_id], Customers)
      - project(Customers, [name_first_name, name_last_name], Answer)
      - display_table(Answer)
      tool: heavily_refunded_customers
reuse Design qd2a9d0b0 1:
  tokens: [13041, 617]
  reply:
    components:
    - kind: controller
      name: payment_source_share
      definition: The share of the amount paid that came from one type of payment method. Every payment
        counts, whatever its order's status, and refunds are not deducted.
      inputs:
      - name: transactions
        type: table
        table: orders_payment_history
        columns:
        - {name: transaction_type, type: text}
        - {name: amount, type: number}
        - {name: payment_method_id, type: text}
      - name: source
        type: text
        description: 'The type of payment method: credit_card, gift_card or paypal.'
      - {name: group_by, type: columns}
      output:
        name: shares
        type: table
        columns:
        - {name: payment_source_share, type: number}
      clause: payment_source_share(Transactions, Source, GroupBy, Shares) :- filter(Transactions, [transaction_type,
        payment], Payments), get_users_payment_methods(Methods), join(Payments, Methods, [payment_method_id
        = id], Joined), summarize(Joined, GroupBy, [payment_source_share = coalesce(where(sum(amount),
        [source, Source]), 0) / sum(amount)], Shares).
      words: [share of the amount paid]
    plans:
    - id: qd2a9d0b0
      gaps: []
      action:
      - get_orders_payment_history(History)
      - payment_source_share(History, gift_card, [], Answer)
      - display_value(Answer)
      tool: payment_type_share
    - id: q30abc908
      gaps: []
      action:
      - query_data(orders_payment_history, [transaction_type, payment], [], Payments)
      - get_users_payment_methods(Methods)
      - join(Payments, Methods, [payment_method_id = id], Joined)
      - summarize(Joined, [source], [avg_payment = avg(amount)], Averages)
      - order(Averages, [desc(avg_payment)], Answer)
      - display_bar(Answer, source, avg_payment)
      tool: average_payment_by_type
    - id: qb836ecd0
      gaps: []
      action:
      - query_data(users_payment_methods, [and, [source, gift_card], [>, balance, 50]], [], Cards)
      - query_data(orders_payment_history, [transaction_type, payment], [], Payments)
      - anti_join(Cards, Payments, [id = payment_method_id], Unused)
      - get_users(Users)
      - semi_join(Users, Unused, [user_id], Holders)
      - project(Holders, [name_first_name, name_last_name], Answer)
      - display_table(Answer)
      tool: unused_gift_card_holders
reuse Design qd432e380 1:
  tokens: [12938, 879]
  reply:
    components:
    - kind: controller
      name: returnable_orders
      definition: 'The orders that can be returned or exchanged: those whose status is delivered.'
      inputs:
      - name: orders
        type: table
        table: orders
        columns:
        - {name: status, type: text}
      output:
        name: returnable
        type: table
        extends: true
        columns: []
      clause: returnable_orders(Orders, Returnable) :- filter(Orders, [status, delivered], Returnable).
      words: [returnable, exchangeable]
    - kind: controller
      name: cheapest_exchange
      definition: 'For each item of the given orders, the price of the cheapest available variant of the
        same product with different options, and the price difference: that price minus the price as ordered.
        A positive difference is charged and a negative one refunded. An item with no such variant is
        kept, with a difference of 0.'
      inputs:
      - name: orders
        type: table
        table: orders
        columns:
        - {name: order_id, type: text}
      output:
        name: exchanges
        type: table
        columns:
        - {name: order_id, type: text}
        - {name: position, type: integer}
        - {name: name, type: text}
        - {name: price, type: number}
        - {name: new_price, type: number}
        - {name: price_difference, type: number}
      clause: cheapest_exchange(Orders, Exchanges) :- query_data(orders_items, [], [order_id, position,
        name, product_id, item_id, price], AllItems), semi_join(AllItems, Orders, [order_id], Items),
        query_data(products_variants, [available, true], [], Available), project(Available, [product_id,
        new_item_id = item_id, variant_price = price], Variants), left_join(Items, Variants, [product_id,
        [\=, item_id, col(new_item_id)]], Options), summarize(Options, [order_id, position, name, price],
        [new_price = min(variant_price)], Cheapest), derive(Cheapest, [price_difference = coalesce(new_price,
        price) - price], Exchanges).
    plans:
    - id: qd432e380
      gaps: []
      action:
      - query_data(orders, [order_id, '#W2378156'], [], Orders)
      - returnable_orders(Orders, Returnable)
      - order_value(Returnable, Valued)
      - project(Valued, [refund = order_value], Answer)
      - display_value(Answer)
      tool: full_return_refund
    - id: q319df6bb
      gaps: []
      action:
      - query_data(orders, [order_id, '#W2378156'], [], Orders)
      - returnable_orders(Orders, Exchangeable)
      - cheapest_exchange(Exchangeable, Exchanges)
      - summarize(Exchanges, [], [price_difference = sum(price_difference)], Answer)
      - display_value(Answer)
      tool: cheapest_exchange_difference
    - id: q558b1fb7
      gaps: []
      action:
      - query_data(orders, [status, cancelled], [order_id], Orders)
      - get_orders_payment_history(History)
      - semi_join(History, Orders, [order_id], Transactions)
      - summarize(Transactions, [order_id], [paid = sum(if([transaction_type, payment], amount, 0)), refunded
        = sum(if([transaction_type, refund], amount, 0))], Totals)
      - derive(Totals, [paid = round(paid, 2), refunded = round(refunded, 2)], Cents)
      - filter(Cents, [<, refunded, col(paid)], Answer)
      - display_table(Answer)
      tool: under_refunded_orders
reuse Design qfa3c99dd 1:
  tokens: [12616, 520]
  reply:
    components:
    - kind: controller
      name: availability_rate
      definition: The share of variants that are available, by count.
      inputs:
      - name: variants
        type: table
        table: products_variants
        columns:
        - {name: available, type: boolean}
      - {name: group_by, type: columns}
      output:
        name: rates
        type: table
        columns:
        - {name: availability_rate, type: number}
      clause: availability_rate(Variants, GroupBy, Rates) :- summarize(Variants, GroupBy, [availability_rate
        = where(count, [available, true]) / count], Rates).
      words:
      - availability rate
      - share of variants available
    plans:
    - id: qfa3c99dd
      gaps: []
      action:
      - get_products_variants(Variants)
      - availability_rate(Variants, [product_id], Rates)
      - get_products(Products)
      - join(Rates, Products, [product_id], Named)
      - project(Named, [name, availability_rate], Answer)
      - display_bar(Answer, name, availability_rate)
      tool: product_availability_rate
    - id: q9eaf62e1
      gaps: []
      action:
      - query_data(products_variants, [available, false], [item_id], Unavailable)
      - get_orders_items(Items)
      - semi_join(Items, Unavailable, [item_id], Affected)
      - query_data(orders, [status, pending], [], Orders)
      - semi_join(Orders, Affected, [order_id], Matching)
      - project(Matching, [order_id], Answer)
      - display_table(Answer)
      tool: orders_with_unavailable_items
    - id: q77130f6f
      gaps: []
      action:
      - query_data(products_variants, [available, true], [product_id, item_id, price], Available)
      - top(Available, 1, [asc(price)], [product_id], Cheapest)
      - get_products(Products)
      - join(Cheapest, Products, [product_id], Named)
      - project(Named, [name, item_id, price], Answer)
      - display_table(Answer)
      tool: cheapest_available_variants
