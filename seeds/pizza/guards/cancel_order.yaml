rules: |
  source("order_policy.md", "Order policy").
  predicate(cancel_order, "we cancel the order").
  predicate(on_its_way, "the order is still on its way").
  predicate(gourmet, "the order is for a gourmet dish").
  predicate(portions(number), "the order is for {1} portions").
  predicate(told_late, "the restaurant has told the customer that it will be late").

  rule(in_time, defeasible, p, cancel_order, [on_its_way]).
  quote(in_time, "A customer may cancel an order that is still on its way.").

  rule(bought_in, defeasible, o, ~cancel_order, [gourmet, portions(N), N > 1, ~told_late]).
  quote(bought_in, "An order of more than one portion of a gourmet dish cannot be cancelled, unless
                    the restaurant has told the customer that it will be late.").
  sup(bought_in, in_time).
plan: |
  argument(order_id, Id), get_orders(Orders), filter(Orders, [order_id, Id], Found),
  get_menu_items(Dishes), join(Found, Dishes, [menu_item_id], Joined),
  derive(Joined, [on_its_way = [status, placed], gourmet = [tier, gourmet], portions = quantity], Order).
facts:
  Order: [on_its_way, gourmet, portions]
ask:
  told_late: {question: "Has the restaurant told you that the order will be late?"}
cases:
  - {name: one gourmet portion, facts: {on_its_way: true, gourmet: true, portions: 1}, expect: permitted}
  - {name: a delivered order, facts: {on_its_way: false}, expect: refused}
  - {name: two gourmet portions, facts: {portions: 2}, expect: incomplete}
  - {name: two that are on time, facts: {portions: 2, told_late: false}, expect: refused}
  - {name: two that will be late, facts: {portions: 2, told_late: true}, expect: permitted}
