# A seed with its own plan, which joins the orders with the theory in norms/refunds.pl.
# Of the 16 cancelled orders, one is for several gourmet portions. Its refund depends on who
# cancelled it, which the tables do not say.
- question: If no payment is disputed, how many cancelled orders must we refund, whoever cancelled them?
  answer: 15
  plan:
    - get_orders(Orders)
    - filter(Orders, [status, cancelled], Cancelled)
    - get_menu_items(Dishes)
    - join(Cancelled, Dishes, [menu_item_id], Joined)
    - derive(Joined, [cancelled = true, gourmet = if([tier, gourmet], true, false), portions = quantity, disputed = false], Facts)
    - must_refund(Facts, Decided)
    - summarize(Decided, [], [refund_count = where(count, [must_refund, true])], Answer)

# Two requests. Their plans only propose, and nothing is done until the customer confirms.
# This one picks the best rated restaurant whose promised time, under docs/order_policy.md, will do.
- question: I want to order a gourmet Margherita pizza in 20 minutes
  plan:
    - get_menu_items(Dishes)
    - filter(Dishes, [and, [tier, gourmet], [dish, 'Margherita'], [category, pizza]], Wanted)
    - get_restaurants(Restaurants)
    - join(Wanted, Restaurants, [restaurant_id], Offers)
    - derive(Offers, [promised_minutes = prep_minutes + 5 * distance_km], Timed)
    - filter(Timed, [=<, promised_minutes, 20], InTime)
    - top(InTime, 1, [desc(rating), asc(menu_item_id)], Best)
    - project(Best, [name, dish, tier, price], [_, [Name, Dish, Tier, Price]])
    - place_order([restaurant = Name, dish = Dish, tier = Tier, price = Price, quantity = 1], Answer)
- question: Cancel order 150
  plan: cancel_order([order_id = 150], Answer).
