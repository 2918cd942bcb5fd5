rules: |
  source("order_policy.md", "Order policy").
  predicate(place_order, "we place the order").
  predicate(on_menu, "the restaurant's menu has that dish at that price").
  predicate(portions(number), "the order is for {1} portions").

  rule(listed, defeasible, p, place_order, [on_menu]).
  quote(listed, "A customer may order any dish on a restaurant's menu, at the price that the menu gives.").

  rule(too_many, defeasible, o, ~place_order, [portions(N), N > 10]).
  quote(too_many, "We do not take an order of more than 10 portions.").
  sup(too_many, listed).
plan: |
  arguments(Asked), argument(quantity, Quantity),
  get_menu_items(Dishes), get_restaurants(Restaurants),
  join(Dishes, Restaurants, [restaurant_id], Menu),
  semi_join(Menu, Asked, [name = restaurant, dish, tier, price], Found),
  summarize(Found, [], [found = count], Counted),
  derive(Counted, [on_menu = [>, found, 0], portions = Quantity], Order).
facts:
  Order: [on_menu, portions]
cases:
  - {name: one portion from the menu, facts: {on_menu: true, portions: 1}, expect: permitted}
  - {name: a dish that is not sold, facts: {on_menu: false}, expect: refused}
  - {name: eleven portions, facts: {portions: 11}, expect: refused}
