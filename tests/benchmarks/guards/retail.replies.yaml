# Model-written: a language model's replies to specgen's own prompts, by step, action and try.
# ⟦A:B⟧ stands for the characters A to B of the policy, with its spacing made single.
- step: GuardDraft
  for: cancel_pending_order
  try: 1
  reply:
    rules: |
      source("policy.md", "Retail agent policy").
      predicate(cancel_pending_order, "we cancel the order").
      predicate(own, "the order is the caller's").
      predicate(order_status(text), "the order's status is {1}").
      predicate(reason(text), "the reason for cancelling is {1}").
      rule(allowed, defeasible, p, cancel_pending_order, []).
      quote(allowed, "⟦65:96⟧").
      rule(anothers, defeasible, o, ~cancel_pending_order, [~own]).
      quote(anothers, "⟦739:797⟧").
      rule(not_pending, defeasible, o, ~cancel_pending_order, [~order_status(pending)]).
      quote(not_pending, "⟦3348:3405⟧").
      rule(other_reason, defeasible, o, ~cancel_pending_order, [~reason('no longer needed'), ~reason('ordered by mistake')]).
      quote(other_reason, "⟦3519:3621⟧").
    plan: |-
      caller(Me),
      argument(order_id, Id),
      get_order([order_id = Id], Order),
      project(Order, [own = [user_id, Me], order_status = status], Basics).
    facts:
      Basics: [own, order_status]
    ask:
      reason: {question: 'Why do you want to cancel the order?', argument: reason}
    cases:
    - name: a pending order that is no longer needed
      facts: {own: true, order_status: pending, reason: no longer needed}
      expect: permitted
    - name: ordered by mistake
      facts:
        reason: ordered by mistake
      expect: permitted
    - name: another customer's order
      facts:
        own: false
      expect: refused
    - name: a delivered order
      facts:
        order_status: delivered
      expect: refused
    - name: an order whose items were modified
      facts:
        order_status: pending (items modifed)
      expect: refused
    - name: another reason
      facts:
        reason: found a better price
      expect: refused
    unenforced:
    - The change of status, and the refund's method and timing, are effects of the service. The call does
      not set them.
- step: GuardDraft
  for: exchange_delivered_order_items
  try: 1
  reply:
    rules: |
      source("policy.md", "Retail agent policy").
      predicate(exchange_delivered_order_items, "we exchange the items").
      predicate(own, "the order is the caller's").
      predicate(order_status(text), "the order's status is {1}").
      predicate(item_count(number), "the request names {1} items").
      predicate(times_named(item, number), "item {1} is named {2} times").
      predicate(times_ordered(item, number), "item {1} is in the order {2} times").
      predicate(method_in_profile, "the payment method is in the caller's profile").
      predicate(gift_card, "the payment method is one of the caller's gift cards").
      predicate(balance(number), "the payment method's balance is {1}").
      predicate(new_item_count(number), "the request names {1} new items").
      predicate(same_product(swap), "in swap {1}, the new item is a variant ⟦4994:5013⟧").
      predicate(in_stock(swap), "in swap {1}, the new item is available").
      predicate(same_item(swap), "in swap {1}, the new item is the same as the old").
      predicate(price_difference(number), "the price difference to pay is {1}").
      rule(allowed, defeasible, p, exchange_delivered_order_items, []).
      quote(allowed, "⟦6070:6119⟧").
      rule(anothers, defeasible, o, ~exchange_delivered_order_items, [~own]).
      quote(anothers, "⟦739:797⟧").
      rule(not_delivered, defeasible, o, ~exchange_delivered_order_items, [~order_status(delivered)]).
      quote(not_delivered, "⟦5847:5906⟧").
      rule(no_items, defeasible, o, ~exchange_delivered_order_items, [item_count(N), N < 1]).
      quote(no_items, "⟦3243:3292⟧").
      rule(unpaired, defeasible, o, ~exchange_delivered_order_items, [item_count(N), new_item_count(M), N \= M]).
      quote(unpaired, "⟦6093:6144⟧").
      rule(not_in_order, defeasible, o, ~exchange_delivered_order_items, [times_named(I, N), times_ordered(I, M), N > M]).
      quote(not_in_order, "⟦6070:6119⟧").
      rule(other_product, defeasible, o, ~exchange_delivered_order_items, [~same_product(S)]).
      quote(other_product, "⟦6110:6164⟧").
      rule(unavailable, defeasible, o, ~exchange_delivered_order_items, [same_product(S), ~in_stock(S)]).
      quote(unavailable, "⟦6110:6144⟧").
      rule(same_option, defeasible, o, ~exchange_delivered_order_items, [same_item(S)]).
      quote(same_option, "⟦6110:6196⟧").
      % The next two rules encode the paragraph on paying the price difference. It stands word for word under both
      % Modify items and Exchange delivered order, so they quote the nearest passages that occur only once.
      rule(unknown_method, defeasible, o, ~exchange_delivered_order_items, [~method_in_profile]).
      quote(unknown_method, "⟦1810:1844⟧").
      rule(low_balance, defeasible, o, ~exchange_delivered_order_items, [gift_card, balance(B), price_difference(D), B < D]).
      quote(low_balance, "⟦4260:4301⟧").
    plan: |-
      caller(Me),
      argument(order_id, Id),
      get_order([order_id = Id], Order),
      project(Order, [own = [user_id, Me], order_status = status], Basics),
      argument_rows(item_ids, OldRows),
      project(OldRows, [position, item = value], Olds),
      summarize(Olds, [], [item_count = count], OldCount),
      unnest(Order, items, Lines),
      project(Lines, [item = items_item_id, old_product = items_product_id, paid = items_price], Bought),
      summarize(Bought, [item, old_product], [held = count, old_price = max(paid)], Held),
      summarize(Olds, [item], [times_named = count], Named),
      left_join(Named, Held, [item], Matched),
      project(Matched, [item, times_named, times_ordered = coalesce(held, 0)], Items),
      argument_rows(new_item_ids, NewRows),
      project(NewRows, [position, new_id = value], News),
      summarize(News, [], [new_item_count = count], NewCount),
      project(Bought, [old_product], ProductIds),
      distinct(ProductIds, Products),
      call_for_each(Products, get_product([product_id = col(old_product)]), Found),
      unnest(Found, variants, VariantRows),
      project(VariantRows, [old_product, new_id = variants_item_id, new_available = variants_available, new_price = variants_price], Variants),
      join(Olds, News, [position], Pairs),
      left_join(Pairs, Held, [item], WithOld),
      left_join(WithOld, Variants, [old_product, new_id], Priced),
      project(Priced, [swap = concat(concat(to_text(position), text(': ')), concat(item, concat(text(' for '), new_id))), same_product = [\=, new_price, null], in_stock = if([new_available, true], 1, 0), same_item = [=, item, col(new_id)], change = coalesce(new_price - old_price, 0)], Compared),
      project(Compared, [swap, same_product, in_stock = [=, in_stock, 1], same_item], Swaps),
      summarize(Compared, [], [net = sum(per_row(change))], Net),
      project(Net, [price_difference = round(coalesce(net, 0), 2)], Difference),
      argument(payment_method_id, Pay),
      get_user([], User),
      unnest(User, payment_methods, Methods),
      filter(Methods, [payment_methods_id, Pay], Chosen),
      summarize(Chosen, [], [matches = count, gifts = where(count, [contains, payment_methods_source, gift]), funds = max(payment_methods_balance)], Method),
      project(Method, [method_in_profile = [>, matches, 0], gift_card = [>, gifts, 0], balance = coalesce(funds, 0)], Payment).
    facts:
      Basics: [own, order_status]
      OldCount: [item_count]
      Items: [item, times_named, times_ordered]
      NewCount: [new_item_count]
      Swaps: [swap, same_product, in_stock, same_item]
      Difference: [price_difference]
      Payment: [method_in_profile, gift_card, balance]
    cases:
    - name: another available variant
      facts:
        own: true
        order_status: delivered
        item_count: 1
        times_named: 1
        times_ordered: 1
        new_item_count: 1
        same_product: true
        in_stock: true
        same_item: false
        price_difference: 10
        method_in_profile: true
        gift_card: false
        balance: 0
      expect: permitted
    - name: another customer's order
      facts:
        own: false
      expect: refused
    - name: a processed order
      facts:
        order_status: processed
      expect: refused
    - name: a second call
      facts:
        order_status: exchange requested
      expect: refused
    - name: no items
      facts:
        item_count: 0
      expect: refused
    - name: an item that is not in the order
      facts:
        times_ordered: 0
      expect: refused
    - name: an item named more often than it was ordered
      facts:
        times_named: 2
      expect: refused
    - name: lists of different lengths
      facts:
        new_item_count: 2
      expect: refused
    - name: another product
      facts:
        same_product: false
      expect: refused
    - name: an unavailable variant
      facts:
        in_stock: false
      expect: refused
    - name: the same variant
      facts:
        same_item: true
      expect: refused
    - name: a method outside the profile
      facts:
        method_in_profile: false
      expect: refused
    - name: a gift card that falls short
      facts:
        gift_card: true
        balance: 9.99
      expect: refused
    - name: a gift card that just covers the difference
      facts: {gift_card: true, balance: 10}
      expect: permitted
    - name: a refund to an empty gift card
      facts: {gift_card: true, price_difference: -5}
      expect: permitted
    unenforced:
    - The customer must be reminded to confirm that they have named all the ⟦6047:6069⟧ That is a step
      of the conversation, which the call does not show.
- step: GuardDraft
  for: modify_pending_order_address
  try: 1
  reply:
    rules: |
      source("policy.md", "Retail agent policy").
      predicate(modify_pending_order_address, "we change the order's shipping address").
      predicate(own, "the order is the caller's").
      predicate(order_status(text), "the order's status is {1}").
      rule(allowed, defeasible, p, modify_pending_order_address, []).
      quote(allowed, "⟦3988:4039⟧").
      rule(anothers, defeasible, o, ~modify_pending_order_address, [~own]).
      quote(anothers, "⟦739:797⟧").
      rule(not_pending, defeasible, o, ~modify_pending_order_address, [~order_status(pending)]).
      quote(not_pending, "⟦3851:3907⟧").
    plan: |-
      caller(Me),
      argument(order_id, Id),
      get_order([order_id = Id], Order),
      project(Order, [own = [user_id, Me], order_status = status], Basics).
    facts:
      Basics: [own, order_status]
    cases:
    - name: a pending order
      facts: {own: true, order_status: pending}
      expect: permitted
    - name: another customer's order
      facts:
        own: false
      expect: refused
    - name: a processed order
      facts:
        order_status: processed
      expect: refused
    - name: an order whose items were modified
      facts:
        order_status: pending (items modifed)
      expect: refused
    unenforced:
    - Modify ⟦3183:3229⟧ An order does not record earlier changes of address, so a second change is not
      detected.
- step: GuardDraft
  for: modify_pending_order_items
  try: 1
  reply:
    rules: |
      source("policy.md", "Retail agent policy").
      predicate(modify_pending_order_items, "we swap the order's items").
      predicate(own, "the order is the caller's").
      predicate(order_status(text), "the order's status is {1}").
      predicate(item_count(number), "the request names {1} items").
      predicate(times_named(item, number), "item {1} is named {2} times").
      predicate(times_ordered(item, number), "item {1} is in the order {2} times").
      predicate(method_in_profile, "the payment method is in the caller's profile").
      predicate(gift_card, "the payment method is one of the caller's gift cards").
      predicate(balance(number), "the payment method's balance is {1}").
      predicate(new_item_count(number), "the request names {1} new items").
      predicate(same_product(swap), "in swap {1}, the new item is a variant ⟦4994:5013⟧").
      predicate(in_stock(swap), "in swap {1}, the new item is available").
      predicate(same_item(swap), "in swap {1}, the new item is the same as the old").
      predicate(price_difference(number), "the price difference to pay is {1}").
      rule(allowed, defeasible, p, modify_pending_order_items, []).
      quote(allowed, "⟦4922:4968⟧").
      rule(anothers, defeasible, o, ~modify_pending_order_items, [~own]).
      quote(anothers, "⟦739:797⟧").
      rule(not_pending, defeasible, o, ~modify_pending_order_items, [~order_status(pending)]).
      quote(not_pending, "⟦3851:3907⟧").
      rule(no_items, defeasible, o, ~modify_pending_order_items, [item_count(N), N < 1]).
      quote(no_items, "⟦3243:3292⟧").
      rule(unpaired, defeasible, o, ~modify_pending_order_items, [item_count(N), new_item_count(M), N \= M]).
      quote(unpaired, "⟦4943:4993⟧").
      rule(not_in_order, defeasible, o, ~modify_pending_order_items, [times_named(I, N), times_ordered(I, M), N > M]).
      quote(not_in_order, "⟦4922:4968⟧").
      rule(other_product, defeasible, o, ~modify_pending_order_items, [~same_product(S)]).
      quote(other_product, "⟦4960:5013⟧").
      rule(unavailable, defeasible, o, ~modify_pending_order_items, [same_product(S), ~in_stock(S)]).
      quote(unavailable, "⟦4960:4993⟧").
      rule(same_option, defeasible, o, ~modify_pending_order_items, [same_item(S)]).
      quote(same_option, "⟦4960:5045⟧").
      % The next two rules encode the paragraph on paying the price difference. It stands word for word under both
      % Modify items and Exchange delivered order, so they quote the nearest passages that occur only once.
      rule(unknown_method, defeasible, o, ~modify_pending_order_items, [~method_in_profile]).
      quote(unknown_method, "⟦1810:1844⟧").
      rule(low_balance, defeasible, o, ~modify_pending_order_items, [gift_card, balance(B), price_difference(D), B < D]).
      quote(low_balance, "⟦4260:4301⟧").
    plan: |-
      caller(Me),
      argument(order_id, Id),
      get_order([order_id = Id], Order),
      project(Order, [own = [user_id, Me], order_status = status], Basics),
      argument_rows(item_ids, OldRows),
      project(OldRows, [position, item = value], Olds),
      summarize(Olds, [], [item_count = count], OldCount),
      unnest(Order, items, Lines),
      project(Lines, [item = items_item_id, old_product = items_product_id, paid = items_price], Bought),
      summarize(Bought, [item, old_product], [held = count, old_price = max(paid)], Held),
      summarize(Olds, [item], [times_named = count], Named),
      left_join(Named, Held, [item], Matched),
      project(Matched, [item, times_named, times_ordered = coalesce(held, 0)], Items),
      argument_rows(new_item_ids, NewRows),
      project(NewRows, [position, new_id = value], News),
      summarize(News, [], [new_item_count = count], NewCount),
      project(Bought, [old_product], ProductIds),
      distinct(ProductIds, Products),
      call_for_each(Products, get_product([product_id = col(old_product)]), Found),
      unnest(Found, variants, VariantRows),
      project(VariantRows, [old_product, new_id = variants_item_id, new_available = variants_available, new_price = variants_price], Variants),
      join(Olds, News, [position], Pairs),
      left_join(Pairs, Held, [item], WithOld),
      left_join(WithOld, Variants, [old_product, new_id], Priced),
      project(Priced, [swap = concat(concat(to_text(position), text(': ')), concat(item, concat(text(' for '), new_id))), same_product = [\=, new_price, null], in_stock = if([new_available, true], 1, 0), same_item = [=, item, col(new_id)], change = coalesce(new_price - old_price, 0)], Compared),
      project(Compared, [swap, same_product, in_stock = [=, in_stock, 1], same_item], Swaps),
      summarize(Compared, [], [net = sum(per_row(change))], Net),
      project(Net, [price_difference = round(coalesce(net, 0), 2)], Difference),
      argument(payment_method_id, Pay),
      get_user([], User),
      unnest(User, payment_methods, Methods),
      filter(Methods, [payment_methods_id, Pay], Chosen),
      summarize(Chosen, [], [matches = count, gifts = where(count, [contains, payment_methods_source, gift]), funds = max(payment_methods_balance)], Method),
      project(Method, [method_in_profile = [>, matches, 0], gift_card = [>, gifts, 0], balance = coalesce(funds, 0)], Payment).
    facts:
      Basics: [own, order_status]
      OldCount: [item_count]
      Items: [item, times_named, times_ordered]
      NewCount: [new_item_count]
      Swaps: [swap, same_product, in_stock, same_item]
      Difference: [price_difference]
      Payment: [method_in_profile, gift_card, balance]
    cases:
    - name: another available variant
      facts:
        own: true
        order_status: pending
        item_count: 1
        times_named: 1
        times_ordered: 1
        new_item_count: 1
        same_product: true
        in_stock: true
        same_item: false
        price_difference: 10
        method_in_profile: true
        gift_card: false
        balance: 0
      expect: permitted
    - name: another customer's order
      facts:
        own: false
      expect: refused
    - name: a processed order
      facts:
        order_status: processed
      expect: refused
    - name: a second call
      facts:
        order_status: pending (items modifed)
      expect: refused
    - name: no items
      facts:
        item_count: 0
      expect: refused
    - name: an item that is not in the order
      facts:
        times_ordered: 0
      expect: refused
    - name: an item named more often than it was ordered
      facts:
        times_named: 2
      expect: refused
    - name: lists of different lengths
      facts:
        new_item_count: 2
      expect: refused
    - name: another product
      facts:
        same_product: false
      expect: refused
    - name: an unavailable variant
      facts:
        in_stock: false
      expect: refused
    - name: the same variant
      facts:
        same_item: true
      expect: refused
    - name: a method outside the profile
      facts:
        method_in_profile: false
      expect: refused
    - name: a gift card that falls short
      facts:
        gift_card: true
        balance: 9.99
      expect: refused
    - name: a gift card that just covers the difference
      facts: {gift_card: true, balance: 10}
      expect: permitted
    - name: a refund to an empty gift card
      facts: {gift_card: true, price_difference: -5}
      expect: permitted
    unenforced:
    - The customer must be reminded to confirm that they have named all the items to be modified. That
      is a step of the conversation, which the call does not show.
- step: GuardDraft
  for: modify_pending_order_payment
  try: 1
  reply:
    rules: |
      source("policy.md", "Retail agent policy").
      predicate(modify_pending_order_payment, "we change the order's payment method").
      predicate(own, "the order is the caller's").
      predicate(order_status(text), "the order's status is {1}").
      predicate(method_in_profile, "the payment method is in the caller's profile").
      predicate(gift_card, "the payment method is one of the caller's gift cards").
      predicate(balance(number), "the payment method's balance is {1}").
      predicate(original_method, "the payment method is the order's original one").
      predicate(payments_made(number), "the order has been paid for {1} times").
      predicate(order_total(number), "the order's total is {1}").
      rule(allowed, defeasible, p, modify_pending_order_payment, []).
      quote(allowed, "⟦3988:4055⟧").
      rule(anothers, defeasible, o, ~modify_pending_order_payment, [~own]).
      quote(anothers, "⟦739:797⟧").
      rule(not_pending, defeasible, o, ~modify_pending_order_payment, [~order_status(pending)]).
      quote(not_pending, "⟦3851:3907⟧").
      rule(unknown_method, defeasible, o, ~modify_pending_order_payment, [~method_in_profile]).
      quote(unknown_method, "⟦1810:1844⟧").
      rule(same_method, defeasible, o, ~modify_pending_order_payment, [original_method]).
      quote(same_method, "⟦4144:4210⟧").
      rule(only_once, defeasible, o, ~modify_pending_order_payment, [payments_made(N), N > 1]).
      quote(only_once, "⟦3164:3228⟧").
      rule(low_balance, defeasible, o, ~modify_pending_order_payment, [gift_card, balance(B), order_total(T), B < T]).
      quote(low_balance, "⟦4274:4327⟧").
    plan: |-
      caller(Me),
      argument(order_id, Id),
      get_order([order_id = Id], Order),
      project(Order, [own = [user_id, Me], order_status = status], Basics),
      argument(payment_method_id, Pay),
      get_user([], User),
      unnest(User, payment_methods, Methods),
      filter(Methods, [payment_methods_id, Pay], Chosen),
      summarize(Chosen, [], [matches = count, gifts = where(count, [contains, payment_methods_source, gift]), funds = max(payment_methods_balance)], Method),
      project(Method, [method_in_profile = [>, matches, 0], gift_card = [>, gifts, 0], balance = coalesce(funds, 0)], Payment),
      unnest(Order, payment_history, History),
      summarize(History, [], [as_first = where(count, [and, [payment_history_position, 1], [payment_history_payment_method_id, Pay]]), charges = where(count, [payment_history_transaction_type, payment])], Ledger),
      project(Ledger, [original_method = [>, as_first, 0], payments_made = charges], Past),
      unnest(Order, items, Lines),
      summarize(Lines, [], [cost = sum(items_price)], Cost),
      project(Cost, [order_total = round(cost, 2)], Total).
    facts:
      Basics: [own, order_status]
      Payment: [method_in_profile, gift_card, balance]
      Past: [original_method, payments_made]
      Total: [order_total]
    cases:
    - name: another card of the caller
      facts:
        own: true
        order_status: pending
        method_in_profile: true
        gift_card: false
        balance: 0
        original_method: false
        payments_made: 1
        order_total: 120
      expect: permitted
    - name: another customer's order
      facts:
        own: false
      expect: refused
    - name: a delivered order
      facts:
        order_status: delivered
      expect: refused
    - name: a method outside the profile
      facts:
        method_in_profile: false
      expect: refused
    - name: the original method
      facts:
        original_method: true
      expect: refused
    - name: a second change of payment
      facts:
        payments_made: 2
      expect: refused
    - name: a gift card that falls short
      facts:
        gift_card: true
        balance: 119.99
      expect: refused
    - name: a gift card that just covers the total
      facts: {gift_card: true, balance: 120}
      expect: permitted
    unenforced:
    - The refund ⟦5614:5645⟧ and its timing, are effects of the service. The call does not set them.
- step: GuardDraft
  for: modify_user_address
  try: 1
  reply:
    rules: |
      source("policy.md", "Retail agent policy").
      predicate(modify_user_address, "we change the customer's default address").
      predicate(own, "the profile is the caller's").
      rule(allowed, defeasible, p, modify_user_address, []).
      quote(allowed, "⟦145:178⟧").
      rule(anothers, defeasible, o, ~modify_user_address, [~own]).
      quote(anothers, "⟦739:797⟧").
    plan: |-
      caller(Me),
      arguments(Args),
      project(Args, [own = [user_id, Me]], Profile).
    facts:
      Profile: [own]
    cases:
    - name: the caller's own address
      facts:
        own: true
      expect: permitted
    - name: another customer's address
      facts:
        own: false
      expect: refused
- step: GuardDraft
  for: return_delivered_order_items
  try: 1
  reply:
    rules: |
      source("policy.md", "Retail agent policy").
      predicate(return_delivered_order_items, "we take the items back for a refund").
      predicate(own, "the order is the caller's").
      predicate(order_status(text), "the order's status is {1}").
      predicate(item_count(number), "the request names {1} items").
      predicate(times_named(item, number), "item {1} is named {2} times").
      predicate(times_ordered(item, number), "item {1} is in the order {2} times").
      predicate(gift_card, "the payment method is one of the caller's gift cards").
      predicate(original_method, "the payment method is the order's original one").
      rule(allowed, defeasible, p, return_delivered_order_items, []).
      quote(allowed, "⟦103:138⟧").
      rule(anothers, defeasible, o, ~return_delivered_order_items, [~own]).
      quote(anothers, "⟦739:797⟧").
      rule(not_delivered, defeasible, o, ~return_delivered_order_items, [~order_status(delivered)]).
      quote(not_delivered, "⟦5327:5385⟧").
      rule(no_items, defeasible, o, ~return_delivered_order_items, [item_count(N), N < 1]).
      quote(no_items, "⟦5488:5520⟧").
      rule(not_in_order, defeasible, o, ~return_delivered_order_items, [times_named(I, N), times_ordered(I, M), N > M]).
      quote(not_in_order, "⟦5471:5520⟧").
      rule(refund_method, defeasible, o, ~return_delivered_order_items, [~original_method, ~gift_card]).
      quote(refund_method, "⟦5588:5670⟧").
    plan: |-
      caller(Me),
      argument(order_id, Id),
      get_order([order_id = Id], Order),
      project(Order, [own = [user_id, Me], order_status = status], Basics),
      argument_rows(item_ids, OldRows),
      project(OldRows, [position, item = value], Olds),
      summarize(Olds, [], [item_count = count], OldCount),
      unnest(Order, items, Lines),
      project(Lines, [item = items_item_id, old_product = items_product_id, paid = items_price], Bought),
      summarize(Bought, [item, old_product], [held = count, old_price = max(paid)], Held),
      summarize(Olds, [item], [times_named = count], Named),
      left_join(Named, Held, [item], Matched),
      project(Matched, [item, times_named, times_ordered = coalesce(held, 0)], Items),
      argument(payment_method_id, Pay),
      get_user([], User),
      unnest(User, payment_methods, Methods),
      filter(Methods, [payment_methods_id, Pay], Chosen),
      summarize(Chosen, [], [matches = count, gifts = where(count, [contains, payment_methods_source, gift]), funds = max(payment_methods_balance)], Method),
      project(Method, [method_in_profile = [>, matches, 0], gift_card = [>, gifts, 0], balance = coalesce(funds, 0)], Payment),
      unnest(Order, payment_history, History),
      summarize(History, [], [as_first = where(count, [and, [payment_history_position, 1], [payment_history_payment_method_id, Pay]]), charges = where(count, [payment_history_transaction_type, payment])], Ledger),
      project(Ledger, [original_method = [>, as_first, 0]], Past).
    facts:
      Basics: [own, order_status]
      OldCount: [item_count]
      Items: [item, times_named, times_ordered]
      Payment: [gift_card]
      Past: [original_method]
    cases:
    - name: a refund to the original method
      facts:
        own: true
        order_status: delivered
        item_count: 1
        times_named: 1
        times_ordered: 1
        gift_card: false
        original_method: true
      expect: permitted
    - name: another customer's order
      facts:
        own: false
      expect: refused
    - name: a pending order
      facts:
        order_status: pending
      expect: refused
    - name: a second return
      facts:
        order_status: return requested
      expect: refused
    - name: no items
      facts:
        item_count: 0
      expect: refused
    - name: an item that is not in the order
      facts:
        times_ordered: 0
      expect: refused
    - name: an item named more often than it was ordered
      facts:
        times_named: 2
      expect: refused
    - name: a refund to the caller's gift card
      facts: {original_method: false, gift_card: true}
      expect: permitted
    - name: a refund to any other method
      facts:
        original_method: false
      expect: refused
    unenforced:
    - The change of status and the email on how to return the items are effects of the service.
