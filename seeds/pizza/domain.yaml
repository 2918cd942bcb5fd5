name: pizza
description: >
  A food-delivery app. Customers ask what they can get, and how soon. The operations team asks
  how the restaurants are doing.
output: ../../generated/pizza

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
