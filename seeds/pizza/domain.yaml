name: pizza
description: >
  A food-delivery app. Customers ask what they can get, and how soon. The operations team asks
  how the restaurants are doing.
output: ../../generated/pizza

# tools/orders.py performs these, and guards/ decides when they are permitted.
actions:
  place_order:
    means: Places an order for one dish.
    summary: Order {quantity} {tier} {dish} from {restaurant}, at {price} euros each
    arguments:
      restaurant: text
      dish: text
      tier: {choices: [standard, gourmet]}
      price: number
      quantity: {type: integer, minimum: 1}
    returns: {order_id: integer}
  cancel_order:
    means: Cancels an order.
    summary: Cancel order {order_id}
    arguments: {order_id: integer}

# A conversation offers these rows when an order leaves something open.
offers:
  place_order: >-
    get_menu_items(Dishes), get_restaurants(Restaurants),
    join(Dishes, Restaurants, [restaurant_id], Menu),
    order(Menu, [desc(rating), asc(menu_item_id)], Ranked),
    project(Ranked, [restaurant = name, dish, category, tier, price], Answer).

glossary:
  delivery time:
    table: restaurants
    type: number
    unit: minutes
    words: [deliver]
    means: The minutes from ordering at a restaurant until the food reaches the customer.
  revenue:
    table: orders
    formula: if([status, delivered], quantity * price, 0)
    means: What an order brought in. A cancelled order brings nothing.
  cancellation rate:
    table: orders
    measure: where(count, [status, cancelled]) / count
    means: The share of orders that were cancelled, by count.
