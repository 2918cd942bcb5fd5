-- A wholesaler: stock that is counted each month, sales, transfers between depots, and staff.
CREATE TABLE depots AS FROM (VALUES (1, 'Northgate', 'north', 400000), (2, 'Quayside', 'south', 250000),
  (3, 'Millbrook', 'south', 90000), (4, 'Hilltop', 'west', 60000)) t(depot_id, name, region, budget);
CREATE TABLE products AS SELECT i AS product_id,
  ['Oak','Pine','Steel','Brass'][1 + i % 4] || ' ' || ['Hinge','Shelf','Hook','Rail'][1 + i // 4] AS name,
  pick(i, 'c', ['fitting','timber','tool']) AS category, 3 + roll(i, 'p', 9000) / 100 AS price, i % 5 = 0 AS discontinued
FROM range(1, 16) t(i);
CREATE TABLE stock_levels AS SELECT (DATE '2025-01-01' + INTERVAL (m) MONTH)::DATE - 1 AS snapshot_date, d AS depot_id, p AS product_id,
  roll(m * 1000 + d * 100 + p, 'q', 300) AS units_on_hand
FROM range(1, 9) a(m), range(1, 4) b(d), range(1, 16) c(p);
CREATE TABLE staff AS SELECT i AS staff_id,
  ['Lee','Max','Nia','Oli','Pam'][1 + i % 5] || ' ' || ['Fox','Gray','Hunt','Iyer'][1 + i // 5] AS name, 1 + i % 4 AS depot_id,
  day_from(i, 'h', '2019-01-01', 2300) AS hire_date, day_from(i, 'b', '1965-01-01', 12000) AS birth_date, 24000 + 1000 * roll(i, 's', 40) AS salary
FROM range(1, 19) t(i);
CREATE TABLE sales AS SELECT i AS sale_id, 1 + roll(i, 'p', 14) AS product_id, 1 + roll(i, 'd', 3) AS depot_id,
  day_from(i, 't', '2024-07-01', 443) + INTERVAL (480 + roll(i, 'm', 600)) MINUTE AS sold_at, 1 + roll(i, 'q', 20) AS quantity,
  10 + roll(i, 'a', 90000) / 100 AS revenue, roll(i, 'x', 3000) / 100 AS tax, pick(i, 'h', ['online','counter','phone']) AS channel,
  pick(i, 'o', [0, 0, 5, 10]) AS discount_pct
FROM range(1, 700) t(i);
CREATE TABLE transfers AS SELECT i AS transfer_id, 1 + i % 4 AS from_depot_id, 1 + (i + 1 + roll(i, 't', 3)) % 4 AS to_depot_id,
  day_from(i, 'd', '2025-01-01', 250) AS transfer_date, 1 + roll(i, 'p', 9) AS pallets, 20 + roll(i, 'c', 300) AS cost
FROM range(1, 75) t(i);
-- ? How much revenue did we make last month?
SELECT sum(revenue) FROM sales WHERE strftime(sold_at, '%Y-%m') = '2025-08';
-- ? How much revenue have we made so far this year?
SELECT sum(revenue) FROM sales WHERE year(sold_at) = 2025;
-- ? Revenue year to date
SELECT sum(revenue) FROM sales WHERE year(sold_at) = 2025;
-- ? What was yesterday's revenue?
SELECT sum(revenue) FROM sales WHERE sold_at::DATE = '2025-09-16';
-- ? I want to see revenue by channel
SELECT channel, sum(revenue) FROM sales GROUP BY 1;
-- ? Compare revenue in May and June
SELECT month(sold_at), sum(revenue) FROM sales WHERE month(sold_at) IN (5, 6) GROUP BY 1;
SELECT date_trunc('month', sold_at), sum(revenue) FROM sales WHERE month(sold_at) IN (5, 6) GROUP BY 1;
-- ? Compare revenue for Northgate and Quayside
SELECT name, sum(revenue) FROM sales JOIN depots USING (depot_id) WHERE depot_id < 3 GROUP BY 1;
-- ? Revenue this month vs last month
SELECT date_trunc('month', sold_at), sum(revenue) FROM sales WHERE sold_at >= '2025-08-01' GROUP BY 1;
-- ? What is the total revenue and tax?
SELECT sum(revenue), sum(tax) FROM sales;
-- ? What is the average revenue and quantity by channel?
SELECT channel, avg(revenue), avg(quantity) FROM sales GROUP BY 1;
-- ? How much tax did we collect in 2024?
SELECT sum(tax) FROM sales WHERE year(sold_at) = 2024;
-- ? What is the average monthly revenue in 2024?
SELECT sum(revenue) / 6 FROM sales WHERE year(sold_at) = 2024;
-- ? Show monthly revenue for 2024
SELECT date_trunc('month', sold_at), sum(revenue) FROM sales WHERE year(sold_at) = 2024 GROUP BY 1;
-- ? Which month had the highest revenue?
SELECT date_trunc('month', sold_at) FROM sales GROUP BY 1 ORDER BY sum(revenue) DESC LIMIT 1;
-- ? Which tool has the highest revenue?
SELECT name FROM sales JOIN products USING (product_id) WHERE category = 'tool' GROUP BY 1 ORDER BY sum(revenue) DESC LIMIT 1;
-- ? What is the cheapest fitting?
SELECT arg_min(name, price) FROM products WHERE category = 'fitting';
-- ? How many tools did we sell last month?
SELECT sum(quantity) FROM sales JOIN products USING (product_id) WHERE category = 'tool' AND strftime(sold_at, '%Y-%m') = '2025-08';
-- ? How many Oak Shelf did we sell?
SELECT sum(quantity) FROM sales WHERE product_id = 4;
-- ? What is our best selling product?
SELECT name FROM sales JOIN products USING (product_id) GROUP BY 1 ORDER BY sum(quantity) DESC LIMIT 1;
-- ? Which depot made the most revenue last year?
SELECT name FROM sales JOIN depots USING (depot_id) WHERE year(sold_at) = 2024 GROUP BY 1 ORDER BY sum(revenue) DESC LIMIT 1;
-- ? Which depots have revenue over 100k?
SELECT name FROM sales JOIN depots USING (depot_id) GROUP BY 1 HAVING sum(revenue) > 100000;
-- ? Sales by channel
SELECT channel, sum(revenue) FROM sales GROUP BY 1;
SELECT channel, count(*) FROM sales GROUP BY 1;
-- ? What were total sales in March 2025?
SELECT sum(revenue) FROM sales WHERE strftime(sold_at, '%Y-%m') = '2025-03';
-- ? How many sales had a discount?
SELECT count(*) FROM sales WHERE discount_pct > 0;
-- ? How many sales had a discount of 10%?
SELECT count(*) FROM sales WHERE discount_pct = 10;
-- ? What share of revenue is online?
SELECT sum(revenue) FILTER (channel = 'online') / sum(revenue) FROM sales;
SELECT 100 * sum(revenue) FILTER (channel = 'online') / sum(revenue) FROM sales;
-- ? How many units on hand do we have?
SELECT sum(units_on_hand) FROM stock_levels WHERE snapshot_date = '2025-08-31';
-- ? What were the total units on hand in March 2025?
SELECT sum(units_on_hand) FROM stock_levels WHERE snapshot_date = '2025-03-31';
-- ? Total units on hand by depot
SELECT name, sum(units_on_hand) FROM stock_levels JOIN depots USING (depot_id) WHERE snapshot_date = '2025-08-31' GROUP BY 1;
-- ? Total units on hand by quarter
SELECT date_trunc('quarter', snapshot_date), sum(units_on_hand) FROM stock_levels WHERE month(snapshot_date) IN (3, 6, 8) GROUP BY 1;
-- ? Which product has the most units on hand?
SELECT name FROM stock_levels JOIN products USING (product_id) WHERE snapshot_date = '2025-08-31' GROUP BY 1 ORDER BY sum(units_on_hand) DESC LIMIT 1;
-- ? How many units on hand of Pine Hook does Quayside currently have?
SELECT sum(units_on_hand) FROM stock_levels WHERE snapshot_date = '2025-08-31' AND product_id = 9 AND depot_id = 2;
-- ? How many stock levels have units on hand under 20?
SELECT count(*) FROM stock_levels WHERE units_on_hand < 20;
SELECT count(*) FROM stock_levels WHERE units_on_hand < 20 AND snapshot_date = '2025-08-31';
-- ? What is the budget per staff in each depot?
SELECT d.name, budget / count(*) FROM depots d JOIN staff USING (depot_id) GROUP BY d.name, budget;
-- ? What is the average annual salary?
SELECT avg(salary) FROM staff;
-- ? What is the average monthly salary?
SELECT avg(salary) / 12 FROM staff;
-- ? How many hires did we make in 2022?
SELECT count(*) FROM staff WHERE year(hire_date) = 2022;
-- ? Hires by year
SELECT year(hire_date), count(*) FROM staff GROUP BY 1;
-- ? How many staff did we have in 2022?
SELECT count(*) FROM staff WHERE year(hire_date) <= 2022;
-- ? What was the total salary in 2022?
SELECT sum(salary) FROM staff WHERE year(hire_date) <= 2022;
-- ? Who is the oldest staff?
SELECT arg_min(name, birth_date) FROM staff;
-- ? How many staff earn more than 50k?
SELECT count(*) FROM staff WHERE salary > 50000;
-- ? How many transfers went from Northgate?
SELECT count(*) FROM transfers WHERE from_depot_id = 1;
-- ? How many transfers to Hilltop were there?
SELECT count(*) FROM transfers WHERE to_depot_id = 4;
-- ? How many pallets from Northgate to Quayside?
SELECT sum(pallets) FROM transfers WHERE from_depot_id = 1 AND to_depot_id = 2;
-- ? How many transfers does Hilltop have?
SELECT count(*) FROM transfers WHERE 4 IN (from_depot_id, to_depot_id);
-- ? How much did transfers cost in June?
SELECT sum(cost) FROM transfers WHERE month(transfer_date) = 6;
-- ? How much does Oak Shelf cost?
SELECT price FROM products WHERE product_id = 4;
-- ? Which products have never been sold?
SELECT name FROM products WHERE product_id = 15;
-- ? How many products are not discontinued?
SELECT count(*) FROM products WHERE NOT discontinued;
-- ? How many sales do we get per month on average?
SELECT count(*) / 15 FROM sales;
-- ? What is the revenue per sale?
SELECT avg(revenue) FROM sales;
-- ? What is our profit margin?
