# Model-written: a language model's replies to specgen's real prompts, kept word for word.
# They are found by step, question and try, so that they outlive a reworded prompt.
- step: Expansion
  question: Can Forno Rosso deliver within 20 minutes?
  try: 1
  reply: |
    {"questions": ["Which restaurant can deliver a Margherita the soonest, and in how many minutes?", "How many minutes of the delivery time from Forno Rosso go to the kitchen, and how many to the road?", "Which dishes on the Forno Rosso menu are cheaper at another restaurant that delivers at least as fast?"]}
- step: Design
  question: Can Forno Rosso deliver within 20 minutes?
  try: 1
  reply: |
    {"components": [
    {"kind": "controller", "name": "road_minutes", "definition": "The minutes of a delivery that go to the road: all of the delivery time that is not the kitchen's usual preparation time.",
     "inputs": [{"name": "restaurants", "type": "table", "table": "restaurants", "description": "Rows of restaurants, with the delivery_time that delivery_time adds.", "columns": [{"name": "delivery_time", "type": "number"}, {"name": "prep_minutes", "type": "integer"}]}],
     "output": {"name": "result", "type": "table", "extends": true, "columns": [{"name": "road_minutes", "type": "number"}]},
     "clause": "road_minutes(Restaurants, Result) :- derive(Restaurants, [road_minutes = delivery_time - prep_minutes], Result).",
     "words": ["road minutes", "time on the road", "travel time"], "unit": "minutes"}],
    "plans": [
    {"id": "q8e07c861", "explanation": "Check whether Forno Rosso's delivery time is at most 20 minutes.", "gaps": [], "action": ["get_restaurants(Restaurants)", "filter(Restaurants, [name, 'Forno Rosso'], Forno)", "delivery_time(Forno, Timed)", "filter(Timed, [=<, delivery_time, 20], Fast)", "exists(Fast, Answer)", "display_value(Answer)"]},
    {"id": "q543445f1", "explanation": "Among the restaurants that sell a Margherita, keep the one with the shortest delivery time.", "gaps": [], "action": ["get_menu_items(Items)", "filter(Items, [dish, 'Margherita'], Margheritas)", "get_restaurants(Restaurants)", "semi_join(Restaurants, Margheritas, [restaurant_id], Sellers)", "delivery_time(Sellers, Timed)", "top(Timed, 1, [asc(delivery_time)], Soonest)", "project(Soonest, [name, delivery_time], Answer)", "display_table(Answer)"]},
    {"id": "qe8cc0e56", "explanation": "Split Forno Rosso's delivery time into the kitchen's preparation time and the remainder, on the road.", "gaps": [], "action": ["get_restaurants(Restaurants)", "filter(Restaurants, [name, 'Forno Rosso'], Forno)", "delivery_time(Forno, Timed)", "road_minutes(Timed, Split)", "project(Split, [prep_minutes, road_minutes], Answer)", "display_table(Answer)"]},
    {"id": "q3956cbc7", "explanation": "Keep the Forno Rosso dishes that another restaurant sells at a lower price with a delivery time that is no longer.", "gaps": [], "action": ["get_restaurants(Restaurants)", "delivery_time(Restaurants, Timed)", "get_menu_items(Items)", "join(Items, Timed, [restaurant_id], Offers)", "filter(Offers, [name, 'Forno Rosso'], FornoOffers)", "project(FornoOffers, [dish, own_price = price, own_time = delivery_time], Own)", "filter(Offers, [not, [name, 'Forno Rosso']], Others)", "semi_join(Own, Others, [dish, [<, price, col(own_price)], [=<, delivery_time, col(own_time)]], Beaten)", "project(Beaten, [dish], Dishes)", "distinct(Dishes, Answer)", "display_table(Answer)"]}]}
- step: Expansion
  question: Which restaurants deliver gourmet pizza within 20 minutes?
  try: 1
  reply: |
    {"questions": ["How much more does a gourmet pizza cost on average than a standard pizza at restaurants that deliver within 20 minutes?", "Which districts have no restaurant that delivers gourmet pizza within 20 minutes?", "Which restaurants that sell gourmet pizza are still open at 23:00 on Fridays?"]}
- step: Design
  question: Which restaurants deliver gourmet pizza within 20 minutes?
  try: 1
  reply: |
    {"components": [
    {"kind": "model", "table": "opening_hours", "definition": "One row for each stretch of a day of the week in which a restaurant is open. A stretch that passes midnight is split into one row for each day.", "key": ["restaurant_id", "day_of_week", "opens_at"],
     "columns": [{"name": "restaurant_id", "type": "integer"}, {"name": "day_of_week", "type": "text", "values": ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]}, {"name": "opens_at", "type": "time", "description": "When it opens, in local time."}, {"name": "closes_at", "type": "time", "description": "When it closes, in local time; 23:59:59 if it is open until midnight or later."}],
     "joins": [{"column": "restaurant_id", "table": "restaurants", "to": "restaurant_id"}]},
    {"kind": "controller", "name": "gourmet_premium", "definition": "The average price of gourmet menu items less that of standard ones. Each menu item counts once, however often it is ordered.",
     "inputs": [{"name": "items", "type": "table", "table": "menu_items", "columns": [{"name": "tier", "type": "text"}, {"name": "price", "type": "number"}]}, {"name": "group_by", "type": "columns"}],
     "output": {"name": "result", "type": "table", "columns": [{"name": "gourmet_premium", "type": "number"}]},
     "clause": "gourmet_premium(Items, GroupBy, Result) :- summarize(Items, GroupBy, [gourmet_premium = where(avg(price), [tier, gourmet]) - where(avg(price), [tier, standard])], Result).",
     "words": ["gourmet premium"], "unit": "euros"}],
    "plans": [
    {"id": "q424814ad", "explanation": "Keep the restaurants that sell a gourmet pizza and whose delivery time is at most 20 minutes.", "gaps": [], "action": ["get_menu_items(Items)", "filter(Items, [and, [category, pizza], [tier, gourmet]], Gourmet)", "get_restaurants(Restaurants)", "semi_join(Restaurants, Gourmet, [restaurant_id], Sellers)", "delivery_time(Sellers, Timed)", "filter(Timed, [=<, delivery_time, 20], Fast)", "project(Fast, [name], Answer)", "display_table(Answer)"]},
    {"id": "qb1f030bd", "explanation": "Compare the average prices of gourmet and standard pizzas at restaurants whose delivery time is at most 20 minutes.", "gaps": [], "action": ["get_restaurants(Restaurants)", "delivery_time(Restaurants, Timed)", "filter(Timed, [=<, delivery_time, 20], Fast)", "get_menu_items(Items)", "filter(Items, [category, pizza], Pizzas)", "semi_join(Pizzas, Fast, [restaurant_id], FastPizzas)", "gourmet_premium(FastPizzas, [], Answer)", "display_value(Answer)"]},
    {"id": "q41b5110a", "explanation": "List the districts in which no restaurant both sells a gourmet pizza and reaches the customer within 20 minutes.", "gaps": [], "action": ["get_menu_items(Items)", "filter(Items, [and, [category, pizza], [tier, gourmet]], Gourmet)", "get_restaurants(Restaurants)", "semi_join(Restaurants, Gourmet, [restaurant_id], Sellers)", "delivery_time(Sellers, Timed)", "filter(Timed, [=<, delivery_time, 20], Fast)", "project(Restaurants, [district], Places)", "distinct(Places, Districts)", "anti_join(Districts, Fast, [district], Answer)", "display_table(Answer)"]},
    {"id": "q41a2ce77", "explanation": "Keep the gourmet pizza sellers with Friday hours that begin by 23:00 and end after it.", "gaps": [], "action": ["get_menu_items(Items)", "filter(Items, [and, [category, pizza], [tier, gourmet]], Gourmet)", "get_restaurants(Restaurants)", "semi_join(Restaurants, Gourmet, [restaurant_id], Sellers)", "get_opening_hours(Hours)", "filter(Hours, [and, [day_of_week, 'Friday'], [and, [=<, opens_at, '23:00:00'], [>, closes_at, '23:00:00']]], Late)", "semi_join(Sellers, Late, [restaurant_id], Open)", "project(Open, [name], Answer)", "display_table(Answer)"]}]}
- step: Expansion
  question: What are the 20 top rated restaurants that can deliver gourmet pizza within 20 minutes?
  try: 1
  reply: |
    {"questions": ["Do gourmet pizza restaurants that deliver within 20 minutes have a higher average rating than those that take longer?", "What is the cheapest gourmet pizza at each restaurant that is rated at least 4.5 stars and delivers within 20 minutes?", "How did the number of gourmet pizza orders at the 5 top rated gourmet pizza restaurants change month by month from January to June 2025?"]}
- step: Design
  question: What are the 20 top rated restaurants that can deliver gourmet pizza within 20 minutes?
  try: 1
  reply: |
    {"components": [],
    "plans": [
    {"id": "q63a8e19a", "explanation": "Among gourmet pizza sellers whose delivery time is at most 20 minutes, keep the 20 with the highest rating.", "gaps": [], "action": ["get_menu_items(Items)", "filter(Items, [and, [category, pizza], [tier, gourmet]], Gourmet)", "get_restaurants(Restaurants)", "semi_join(Restaurants, Gourmet, [restaurant_id], Sellers)", "delivery_time(Sellers, Timed)", "filter(Timed, [=<, delivery_time, 20], Fast)", "top(Fast, 20, [desc(rating)], Top)", "project(Top, [name, rating], Answer)", "display_table(Answer)"]},
    {"id": "q83db839c", "explanation": "Check whether gourmet pizza sellers that deliver within 20 minutes have a higher average rating than the slower ones.", "gaps": [], "action": ["get_menu_items(Items)", "filter(Items, [and, [category, pizza], [tier, gourmet]], Gourmet)", "get_restaurants(Restaurants)", "semi_join(Restaurants, Gourmet, [restaurant_id], Sellers)", "delivery_time(Sellers, Timed)", "summarize(Timed, [], [fast_rating = where(avg(rating), [=<, delivery_time, 20]), slow_rating = where(avg(rating), [>, delivery_time, 20])], Averages)", "filter(Averages, [>, fast_rating, col(slow_rating)], Higher)", "exists(Higher, Answer)", "display_value(Answer)"]},
    {"id": "q9e547f63", "explanation": "For each restaurant rated at least 4.5 that delivers within 20 minutes, keep its lowest-priced gourmet pizza.", "gaps": [], "action": ["get_restaurants(Restaurants)", "filter(Restaurants, [>=, rating, 4.5], Rated)", "delivery_time(Rated, Timed)", "filter(Timed, [=<, delivery_time, 20], Fast)", "get_menu_items(Items)", "filter(Items, [and, [category, pizza], [tier, gourmet]], Gourmet)", "top(Gourmet, 1, [asc(price)], [restaurant_id], Cheapest)", "join(Cheapest, Fast, [restaurant_id], Offers)", "project(Offers, [name, dish, price], Answer)", "display_table(Answer)"]},
    {"id": "q17e02b38", "explanation": "Count the gourmet pizza orders placed each month from January to June 2025, including cancelled ones, at the 5 top rated gourmet pizza sellers together.", "gaps": [], "action": ["get_menu_items(Items)", "filter(Items, [and, [category, pizza], [tier, gourmet]], Gourmet)", "get_restaurants(Restaurants)", "semi_join(Restaurants, Gourmet, [restaurant_id], Sellers)", "top(Sellers, 5, [desc(rating)], Top)", "semi_join(Gourmet, Top, [restaurant_id], TopItems)", "get_orders(Orders)", "filter(Orders, [between, ordered_at, '2025-01-01', '2025-06-30'], InRange)", "semi_join(InRange, TopItems, [menu_item_id], TopOrders)", "summarize(TopOrders, [month = month_start(ordered_at)], [orders = count], Monthly)", "order(Monthly, [asc(month)], Answer)", "display_line(Answer, month, orders)"]}]}
- step: Expansion
  question: What is the average price of pizza in each district?
  try: 1
  reply: |
    {"questions": ["Which restaurants charge at least 20% more for pizza on average than the average pizza price in their district?", "Which 3 pizzas have the widest gap between their lowest and highest price across restaurants?", "What share of the pizzas on the menus in each district cost less than 12 euros?"]}
- step: Design
  question: What is the average price of pizza in each district?
  try: 1
  reply: |
    {"components": [
    {"kind": "controller", "name": "district_premium", "definition": "How far a restaurant's average price is above its district's, as a share of the district's: 0.2 is 20% more. The district's average counts each given menu item once, including the restaurant's own.",
     "inputs": [{"name": "items", "type": "table", "table": "menu_items", "description": "Joined to restaurants, for the district.", "columns": [{"name": "restaurant_id", "type": "integer"}, {"name": "district", "type": "text"}, {"name": "price", "type": "number"}]}],
     "output": {"name": "result", "type": "table", "columns": [{"name": "restaurant_id", "type": "integer"}, {"name": "district_premium", "type": "number"}]},
     "clause": "district_premium(Items, Result) :- summarize(Items, [restaurant_id, district], [own_price = avg(price)], Own), summarize(Items, [district], [district_price = avg(price)], Districts), join(Own, Districts, [district], Both), project(Both, [restaurant_id, district_premium = (own_price - district_price) / district_price], Result)."},
    {"kind": "controller", "name": "price_gap", "definition": "The highest menu price less the lowest, whatever the tier.",
     "inputs": [{"name": "items", "type": "table", "table": "menu_items", "columns": [{"name": "price", "type": "number"}]}, {"name": "group_by", "type": "columns"}],
     "output": {"name": "result", "type": "table", "columns": [{"name": "price_gap", "type": "number"}]},
     "clause": "price_gap(Items, GroupBy, Result) :- summarize(Items, GroupBy, [price_gap = max(price) - min(price)], Result).",
     "words": ["price gap", "price spread"], "unit": "euros"},
    {"kind": "controller", "name": "share_under_price", "definition": "The share of menu items that cost less than a given price, by count.",
     "inputs": [{"name": "items", "type": "table", "table": "menu_items", "columns": [{"name": "price", "type": "number"}]}, {"name": "price_limit", "type": "number", "description": "In euros. An item at exactly this price does not count."}, {"name": "group_by", "type": "columns"}],
     "output": {"name": "result", "type": "table", "columns": [{"name": "share_under_price", "type": "number"}]},
     "clause": "share_under_price(Items, PriceLimit, GroupBy, Result) :- summarize(Items, GroupBy, [share_under_price = where(count, [<, price, PriceLimit]) / count], Result).",
     "words": ["share under a price"]}],
    "plans": [
    {"id": "qb797f3d0", "explanation": "Average the menu prices of pizzas by their restaurant's district.", "gaps": [], "action": ["get_menu_items(Items)", "filter(Items, [category, pizza], Pizzas)", "get_restaurants(Restaurants)", "join(Pizzas, Restaurants, [restaurant_id], Located)", "summarize(Located, [district], [average_price = avg(price)], Answer)", "display_bar(Answer, district, average_price)"]},
    {"id": "q7df7f2c1", "explanation": "Keep the restaurants whose average pizza price is at least 20% above their district's.", "gaps": [], "action": ["get_menu_items(Items)", "filter(Items, [category, pizza], Pizzas)", "get_restaurants(Restaurants)", "join(Pizzas, Restaurants, [restaurant_id], Located)", "district_premium(Located, Premiums)", "filter(Premiums, [>=, district_premium, 0.2], High)", "semi_join(Restaurants, High, [restaurant_id], Expensive)", "project(Expensive, [name], Answer)", "display_table(Answer)"]},
    {"id": "qe9d6429e", "explanation": "Compute each pizza's gap between its highest and lowest price and keep the 3 widest.", "gaps": [], "action": ["get_menu_items(Items)", "filter(Items, [category, pizza], Pizzas)", "price_gap(Pizzas, [dish], Gaps)", "top(Gaps, 3, [desc(price_gap)], Answer)", "display_bar(Answer, dish, price_gap)"]},
    {"id": "q2bc3bfc2", "explanation": "For each district, compute the share of pizza menu items priced below 12 euros.", "gaps": [], "action": ["get_menu_items(Items)", "filter(Items, [category, pizza], Pizzas)", "get_restaurants(Restaurants)", "join(Pizzas, Restaurants, [restaurant_id], Located)", "share_under_price(Located, 12, [district], Answer)", "display_bar(Answer, district, share_under_price)"]}]}
- step: Expansion
  question: How many orders were placed in March 2025?
  try: 1
  reply: |
    {"questions": ["By what percentage did the number of orders change from February 2025 to March 2025 for each cuisine?", "Which 3 hours of the day had the most orders in March 2025?", "Which restaurants received no orders in March 2025?"]}
- step: Design
  question: How many orders were placed in March 2025?
  try: 1
  reply: |
    {"components": [
    {"kind": "controller", "name": "order_growth", "definition": "The percentage change in the number of orders placed, including cancelled ones, from a base period to a later one: -10 is 10% fewer. It compares totals, whatever the periods' lengths, and is missing where the base period had none.",
     "inputs": [{"name": "orders", "type": "table", "table": "orders", "columns": [{"name": "ordered_at", "type": "timestamp"}]}, {"name": "base_period", "type": "text", "description": "A day, month, quarter or year, such as '2025-02'."}, {"name": "later_period", "type": "text", "description": "A day, month, quarter or year, such as '2025-03'."}, {"name": "group_by", "type": "columns"}],
     "output": {"name": "result", "type": "table", "columns": [{"name": "order_growth", "type": "number"}]},
     "clause": "order_growth(Orders, BasePeriod, LaterPeriod, GroupBy, Result) :- summarize(Orders, GroupBy, [order_growth = 100 * (where(count, [ordered_at, LaterPeriod]) - where(count, [ordered_at, BasePeriod])) / where(count, [ordered_at, BasePeriod])], Result).",
     "words": ["order growth", "percentage change in orders"], "unit": "percent"}],
    "plans": [
    {"id": "qfb4d8545", "explanation": "Count the orders placed in March 2025, whatever their status.", "gaps": [], "action": ["get_orders(Orders)", "filter(Orders, [ordered_at, '2025-03'], InMarch)", "count(InMarch, Answer)", "display_value(Answer)"]},
    {"id": "q7667cc32", "explanation": "Compare the number of orders in March 2025 with February 2025 for each restaurant cuisine.", "gaps": [], "action": ["get_orders(Orders)", "get_menu_items(Items)", "join(Orders, Items, [menu_item_id], WithItems)", "get_restaurants(Restaurants)", "join(WithItems, Restaurants, [restaurant_id], WithCuisine)", "order_growth(WithCuisine, '2025-02', '2025-03', [cuisine], Answer)", "display_bar(Answer, cuisine, order_growth)"]},
    {"id": "qb853a7fa", "explanation": "Count the orders placed in March 2025 by hour of the day and keep the top 3.", "gaps": [], "action": ["get_orders(Orders)", "filter(Orders, [ordered_at, '2025-03'], InMarch)", "summarize(InMarch, [hour_of_day = hour(ordered_at)], [orders = count], Counts)", "top(Counts, 3, [desc(orders)], Answer)", "display_bar(Answer, hour_of_day, orders)"]},
    {"id": "qa98c453f", "explanation": "Keep the restaurants with no menu item that was ordered in March 2025.", "gaps": [], "action": ["get_orders(Orders)", "filter(Orders, [ordered_at, '2025-03'], InMarch)", "get_menu_items(Items)", "semi_join(Items, InMarch, [menu_item_id], Ordered)", "get_restaurants(Restaurants)", "anti_join(Restaurants, Ordered, [restaurant_id], Idle)", "project(Idle, [name], Answer)", "display_table(Answer)"]}]}
- step: Expansion
  question: What are the top 3 restaurants by revenue?
  try: 1
  reply: |
    {"questions": ["What share of total revenue in the first quarter of 2025 came from the 3 restaurants with the highest revenue in that quarter?", "How does the revenue of each of the top 3 restaurants by revenue split between pizzas, mains and desserts?", "Did Forno Rosso bring in more revenue in March 2025 than in February 2025?"]}
- step: Design
  question: What are the top 3 restaurants by revenue?
  try: 1
  reply: |
    {"components": [
    {"kind": "controller", "name": "revenue_share", "definition": "Each group's revenue as a share, from 0 to 1, of the revenue of all the given orders.",
     "inputs": [{"name": "orders", "type": "table", "table": "orders", "description": "Joined to menu_items, for the price.", "columns": [{"name": "status", "type": "text"}, {"name": "quantity", "type": "integer"}, {"name": "price", "type": "number"}]}, {"name": "group_by", "type": "columns"}],
     "output": {"name": "result", "type": "table", "columns": [{"name": "group_revenue", "type": "number"}, {"name": "revenue_share", "type": "number"}]},
     "clause": "revenue_share(Orders, GroupBy, Result) :- revenue(Orders, Earned), summarize(Earned, GroupBy, [group_revenue = sum(revenue)], Totals), derive(Totals, [revenue_share = group_revenue / over(sum(group_revenue), [])], Result)."}],
    "plans": [
    {"id": "qc276ba9e", "explanation": "Total each restaurant's revenue over all orders and keep the top 3.", "gaps": [], "action": ["get_orders(Orders)", "get_menu_items(Items)", "join(Orders, Items, [menu_item_id], Priced)", "revenue(Priced, Earned)", "summarize(Earned, [restaurant_id], [total_revenue = sum(revenue)], Totals)", "get_restaurants(Restaurants)", "join(Totals, Restaurants, [restaurant_id], Named)", "top(Named, 3, [desc(total_revenue)], Top)", "project(Top, [name, total_revenue], Answer)", "display_bar(Answer, name, total_revenue)"]},
    {"id": "qa26e94e9", "explanation": "Compute each restaurant's share of revenue in the first quarter of 2025 and add up the 3 largest.", "gaps": [], "action": ["get_orders(Orders)", "filter(Orders, [ordered_at, '2025-Q1'], InQuarter)", "get_menu_items(Items)", "join(InQuarter, Items, [menu_item_id], Priced)", "revenue_share(Priced, [restaurant_id], Shares)", "top(Shares, 3, [desc(group_revenue), asc(restaurant_id)], Top)", "summarize(Top, [], [top_share = sum(revenue_share)], Answer)", "display_value(Answer)"]},
    {"id": "qdf5f767c", "explanation": "Find the top 3 restaurants by revenue and total the revenue of each by dish category.", "gaps": [], "action": ["get_orders(Orders)", "get_menu_items(Items)", "join(Orders, Items, [menu_item_id], Priced)", "revenue(Priced, Earned)", "summarize(Earned, [restaurant_id], [total_revenue = sum(revenue)], Totals)", "top(Totals, 3, [desc(total_revenue)], Top)", "semi_join(Earned, Top, [restaurant_id], TopOrders)", "summarize(TopOrders, [restaurant_id, category], [category_revenue = sum(revenue)], Split)", "get_restaurants(Restaurants)", "join(Split, Restaurants, [restaurant_id], Named)", "project(Named, [name, category, category_revenue], Answer)", "display_stacked_bar(Answer, name, category, category_revenue)"]},
    {"id": "qf173f0b7", "explanation": "Check whether Forno Rosso's revenue in March 2025 exceeds February's, treating a month with no orders as zero.", "gaps": [], "action": ["get_restaurants(Restaurants)", "filter(Restaurants, [name, 'Forno Rosso'], Forno)", "get_menu_items(Items)", "semi_join(Items, Forno, [restaurant_id], FornoItems)", "get_orders(Orders)", "join(Orders, FornoItems, [menu_item_id], Priced)", "revenue(Priced, Earned)", "summarize(Earned, [], [february = where(sum(revenue), [ordered_at, '2025-02']), march = where(sum(revenue), [ordered_at, '2025-03'])], Totals)", "filter(Totals, [or, [>, march, col(february)], [and, [february, null], [>, march, 0]]], Higher)", "exists(Higher, Answer)", "display_value(Answer)"]}]}
- step: Expansion
  question: What is the cancellation rate for each cuisine?
  try: 1
  reply: |
    {"questions": ["How did the cancellation rate change month by month from January to June 2025?", "Which 5 restaurants lost the most euros to cancelled orders in the first quarter of 2025?", "What was the most common reason for cancelling an order at Italian restaurants in March 2025?"]}
- step: Design
  question: What is the cancellation rate for each cuisine?
  try: 1
  reply: |
    {"components": [
    {"kind": "model", "table": "cancellations", "definition": "One row for each cancelled order, saying why it was cancelled.", "key": ["order_id"],
     "columns": [{"name": "order_id", "type": "integer"}, {"name": "cancelled_at", "type": "timestamp"}, {"name": "reason", "type": "text", "description": "The main reason, from the app's fixed list of reasons."}],
     "joins": [{"column": "order_id", "table": "orders", "to": "order_id"}]},
    {"kind": "controller", "name": "lost_revenue", "definition": "What a cancelled order would have brought in at the menu price. A delivered order loses nothing.",
     "inputs": [{"name": "orders", "type": "table", "table": "orders", "description": "Joined to menu_items, for the price.", "columns": [{"name": "status", "type": "text"}, {"name": "quantity", "type": "integer"}, {"name": "price", "type": "number"}]}],
     "output": {"name": "result", "type": "table", "extends": true, "columns": [{"name": "lost_revenue", "type": "number"}]},
     "clause": "lost_revenue(Orders, Result) :- derive(Orders, [lost_revenue = if([status, cancelled], quantity * price, 0)], Result).",
     "words": ["lost revenue", "euros lost"], "unit": "euros"}],
    "plans": [
    {"id": "q43ce4bba", "explanation": "Compute the share of orders that were cancelled for each restaurant cuisine.", "gaps": [], "action": ["get_orders(Orders)", "get_menu_items(Items)", "join(Orders, Items, [menu_item_id], WithItems)", "get_restaurants(Restaurants)", "join(WithItems, Restaurants, [restaurant_id], WithCuisine)", "cancellation_rate(WithCuisine, [cuisine], Answer)", "display_bar(Answer, cuisine, cancellation_rate)"]},
    {"id": "qda19ef46", "explanation": "Compute the cancellation rate of the orders placed in each month from January to June 2025.", "gaps": [], "action": ["get_orders(Orders)", "filter(Orders, [between, ordered_at, '2025-01-01', '2025-06-30'], InRange)", "derive(InRange, [month = month_start(ordered_at)], Dated)", "cancellation_rate(Dated, [month], Rates)", "order(Rates, [asc(month)], Answer)", "display_line(Answer, month, cancellation_rate)"]},
    {"id": "q347a7b12", "explanation": "Total the value of each restaurant's cancelled orders placed in the first quarter of 2025 and keep the top 5.", "gaps": [], "action": ["get_orders(Orders)", "filter(Orders, [and, [ordered_at, '2025-Q1'], [status, cancelled]], Cancelled)", "get_menu_items(Items)", "join(Cancelled, Items, [menu_item_id], Priced)", "lost_revenue(Priced, Lost)", "summarize(Lost, [restaurant_id], [euros_lost = sum(lost_revenue)], Totals)", "get_restaurants(Restaurants)", "join(Totals, Restaurants, [restaurant_id], Named)", "top(Named, 5, [desc(euros_lost)], Top)", "project(Top, [name, euros_lost], Answer)", "display_bar(Answer, name, euros_lost)"]},
    {"id": "qe78021e2", "explanation": "Count the cancellations made in March 2025 at Italian restaurants by reason and keep the most common.", "gaps": [], "action": ["get_restaurants(Restaurants)", "filter(Restaurants, [cuisine, 'Italian'], Italian)", "get_menu_items(Items)", "semi_join(Items, Italian, [restaurant_id], ItalianItems)", "get_orders(Orders)", "semi_join(Orders, ItalianItems, [menu_item_id], ItalianOrders)", "get_cancellations(Cancellations)", "filter(Cancellations, [cancelled_at, '2025-03'], InMarch)", "semi_join(InMarch, ItalianOrders, [order_id], Matching)", "summarize(Matching, [reason], [times = count], Counts)", "top(Counts, 1, [desc(times)], Top)", "project(Top, [reason], Answer)", "display_table(Answer)"]}]}
- step: Answer
  question: Which cuisine lost the most orders to cancellations in February 2025?
  try: 1
  reply: |
    {"explanation": "I count the orders placed in February 2025 that were cancelled, for each restaurant cuisine, and keep the cuisine with the most.", "gaps": [], "findings": ["'Lost the most orders' is read as the number of cancelled orders, not the cancellation rate or the euros lost.", "An order belongs to February 2025 by when it was placed, not by when it was cancelled.", "If cuisines tie for the most, all of them are shown."], "plan": ["Keep the cancelled orders that were placed in February 2025.", "Join them to menu items and restaurants to find the cuisine.", "Count the orders for each cuisine.", "Show the cuisine with the highest count."], "action": ["get_orders(Orders)", "filter(Orders, [and, [ordered_at, '2025-02'], [status, cancelled]], Cancelled)", "get_menu_items(Items)", "join(Cancelled, Items, [menu_item_id], WithItems)", "get_restaurants(Restaurants)", "join(WithItems, Restaurants, [restaurant_id], WithCuisine)", "summarize(WithCuisine, [cuisine], [cancelled_orders = count], Counts)", "top(Counts, 1, [desc(cancelled_orders)], Answer)", "display_table(Answer)"], "result": "", "evaluation": 1.0, "readings": []}
- step: Answer
  question: Which courier gets the best tips?
  try: 1
  reply: |
    {"explanation": "The query asks to rank couriers by the tips they receive, but no table or tool covers couriers or tips.", "gaps": ["No table lists couriers or says which courier delivered each order.", "No table records the tip given for an order."], "findings": [], "plan": [], "action": [], "result": "", "evaluation": 1.0, "readings": []}
- step: Answer
  question: What is the quickest way to get a tiramisu?
  try: 1
  reply: |
    {"explanation": "I read this as asking which restaurant that sells Tiramisu has the shortest delivery time, and how many minutes that is.", "gaps": [], "findings": ["Only delivery is considered, not collecting the order yourself.", "Opening hours are not checked, so the restaurant may be closed right now.", "If restaurants tie for the quickest, all of them are shown."], "plan": ["Find the restaurants with Tiramisu on the menu.", "Work out each one's delivery time.", "Show the quickest, with its delivery time in minutes."], "action": ["get_menu_items(Items)", "filter(Items, [dish, 'Tiramisu'], Tiramisu)", "get_restaurants(Restaurants)", "semi_join(Restaurants, Tiramisu, [restaurant_id], Sellers)", "delivery_time(Sellers, Timed)", "top(Timed, 1, [asc(delivery_time)], Quickest)", "project(Quickest, [name, delivery_time], Answer)", "display_table(Answer)"], "result": "", "evaluation": 1.0, "readings": []}
