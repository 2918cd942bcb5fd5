-- A letting agency: tenancies, rent in two currencies, arrears at each month's end, and repairs.
CREATE TABLE agents AS FROM (VALUES (1, 'Mara Quist', NULL), (2, 'Tom Reed', 1), (3, 'Uma Sethi', 1), (4, 'Vic Toll', 2))
  t(agent_id, full_name, manager_id);
CREATE TABLE properties AS SELECT i AS property_id, (i * 3) || ' ' || ['Mill Lane','High Street','Dock Road'][1 + i % 3] AS address,
  pick(i, 'c', ['Belfast','Dublin','Cork']) AS city, pick(i, 't', ['flat','flat','house','studio']) AS property_type,
  1 + roll(i, 'b', 4) AS bedrooms, 30 + roll(i, 'a', 120) AS floor_area_sqm, 2 + roll(i, 'g', 3) AS agent_id,
  roll(i, 'f', 2) = 0 AS furnished FROM range(1, 41) t(i);
CREATE TABLE tenancies AS SELECT tenancy_id, property_id, tenant_name, move_in_date,
  CASE WHEN tenancy_id % 5 < 2 THEN move_in_date + 200 END AS move_out_date, deposit
FROM (SELECT i AS tenancy_id, 1 + i % 36 AS property_id, 'Tenant ' || chr(65 + i::INT % 26) || chr(97 + i::INT // 26) AS tenant_name,
  day_from(i, 'm', '2022-06-01', 950) AS move_in_date, 500 + 50 * roll(i, 'd', 30) AS deposit FROM range(1, 56) t(i));
CREATE TABLE rent_payments AS SELECT payment_id, tenancy_id, due_date,
  CASE WHEN status = 'paid' THEN due_date + roll(payment_id, 'l', 25) - 5 END AS paid_date, status, amount, currency
FROM (SELECT i AS payment_id, 1 + roll(i, 't', 55) AS tenancy_id, day_from(i, 'd', '2024-10-01', 320) AS due_date,
  pick(i, 's', ['paid','paid','paid','late','waived']) AS status, 600 + 25 * roll(i, 'a', 60) AS amount,
  pick(i, 'c', ['EUR','EUR','GBP']) AS currency FROM range(1, 450) t(i));
CREATE TABLE arrears AS SELECT (DATE '2025-02-01' + INTERVAL (m) MONTH)::DATE - 1 AS as_of_date, t AS tenancy_id,
  25 * roll(m * 100 + t, 'o', 80) AS outstanding_balance FROM range(0, 8) a(m), range(1, 21) b(t);
CREATE TABLE repairs AS SELECT repair_id, property_id, reported_at,
  CASE WHEN status = 'completed' THEN reported_at + INTERVAL (1 + roll(repair_id, 'w', 30)) DAY END AS completed_at, status, trade, cost
FROM (SELECT i AS repair_id, 1 + roll(i, 'p', 33) AS property_id, day_from(i, 'r', '2024-10-01', 320) + INTERVAL 10 HOUR AS reported_at,
  pick(i, 's', ['completed','completed','open','in progress']) AS status, pick(i, 't', ['plumbing','electrical','roofing']) AS trade,
  40 + roll(i, 'c', 1500) AS cost FROM range(1, 160) t(i));
-- ? How many properties do we manage?
SELECT count(*) FROM properties;
-- ? How many flats do we have in Dublin?
SELECT count(*) FROM properties WHERE property_type = 'flat' AND city = 'Dublin';
-- ? How many 2 bedroom flats are there?
SELECT count(*) FROM properties WHERE property_type = 'flat' AND bedrooms = 2;
-- ? How many properties have at least 3 bedrooms?
SELECT count(*) FROM properties WHERE bedrooms >= 3;
-- ? How many unfurnished houses are there?
SELECT count(*) FROM properties WHERE property_type = 'house' AND NOT furnished;
-- ? What is the average floor area by city?
SELECT city, avg(floor_area_sqm) FROM properties GROUP BY 1;
-- ? What is the average number of bedrooms?
SELECT avg(bedrooms) FROM properties;
-- ? Properties by type
SELECT property_type, count(*) FROM properties GROUP BY 1;
-- ? Which city has the most studios?
SELECT city FROM properties WHERE property_type = 'studio' GROUP BY 1 QUALIFY rank() OVER (ORDER BY count(*) DESC) = 1;
-- ? Which agent looks after the most properties?
SELECT full_name FROM properties JOIN agents USING (agent_id) GROUP BY 1 QUALIFY rank() OVER (ORDER BY count(*) DESC) = 1;
-- ? How many properties does each agent have?
SELECT full_name, count(property_id) FROM agents LEFT JOIN properties USING (agent_id) GROUP BY 1;
-- ? How many agents report to Mara Quist?
SELECT 2;
-- ? Who is Vic Toll's manager?
SELECT 'Tom Reed';
-- ? How many properties are managed by Tom Reed?
SELECT count(*) FROM properties WHERE agent_id = 2;
-- ? How many tenancies do we currently have?
SELECT count(*) FROM tenancies WHERE move_out_date IS NULL;
-- ? How many current tenants are there?
SELECT count(*) FROM tenancies WHERE move_out_date IS NULL;
-- ? How many tenancies did we have on 1 January 2024?
SELECT count(*) FROM tenancies WHERE move_in_date <= '2024-01-01' AND coalesce(move_out_date, '2030-01-01') > '2024-01-01';
-- ? How many tenancies were there in 2023?
SELECT count(*) FROM tenancies WHERE move_in_date <= '2023-12-31' AND coalesce(move_out_date, '2030-01-01') >= '2023-01-01';
-- ? How many tenants moved in last year?
SELECT count(*) FROM tenancies WHERE year(move_in_date) = 2024;
-- ? How many tenants moved out in 2024?
SELECT count(*) FROM tenancies WHERE year(move_out_date) = 2024;
-- ? How many properties are vacant?
SELECT 40 - count(DISTINCT property_id) FROM tenancies WHERE move_out_date IS NULL;
-- ? How many properties have never had a tenancy?
SELECT 40 - count(DISTINCT property_id) FROM tenancies;
-- ? What is the total deposit we currently hold?
SELECT sum(deposit) FROM tenancies WHERE move_out_date IS NULL;
-- ? What is the average deposit for houses?
SELECT avg(deposit) FROM tenancies JOIN properties USING (property_id) WHERE property_type = 'house';
-- ? How much rent was paid in March 2025?
SELECT currency, sum(amount) FROM rent_payments WHERE strftime(paid_date, '%Y-%m') = '2025-03' GROUP BY 1;
-- ? How many payments were paid in March 2025?
SELECT count(*) FROM rent_payments WHERE strftime(paid_date, '%Y-%m') = '2025-03';
-- ? How many payments were due last month?
SELECT count(*) FROM rent_payments WHERE strftime(due_date, '%Y-%m') = '2025-08';
-- ? How many payments did we receive in June?
SELECT count(*) FROM rent_payments WHERE month(paid_date) = 6;
-- ? How many late payments were there in Q2 2025?
SELECT count(*) FROM rent_payments WHERE status = 'late' AND due_date BETWEEN '2025-04-01' AND '2025-06-30';
-- ? What is the total amount of late payments?
SELECT currency, sum(amount) FROM rent_payments WHERE status = 'late' GROUP BY 1;
-- ? What is the average payment in euros?
SELECT avg(amount) FROM rent_payments WHERE currency = 'EUR';
-- ? How many payments were over €1,500?
SELECT count(*) FROM rent_payments WHERE currency = 'EUR' AND amount > 1500;
-- ? Which city brings in the most rent?
-- ? What percentage of payments are late?
SELECT 100 * avg((status = 'late')::INT) FROM rent_payments;
-- ? How many payments were paid late?
SELECT count(*) FROM rent_payments WHERE paid_date > due_date;
-- ? What is the total outstanding balance?
SELECT sum(outstanding_balance) FROM arrears WHERE as_of_date = '2025-08-31';
-- ? What was the outstanding balance at the end of March 2025?
SELECT sum(outstanding_balance) FROM arrears WHERE as_of_date = '2025-03-31';
-- ? What are our total arrears?
SELECT sum(outstanding_balance) FROM arrears WHERE as_of_date = '2025-08-31';
-- ? Outstanding balance by city
SELECT city, sum(outstanding_balance) FROM arrears JOIN tenancies USING (tenancy_id) JOIN properties USING (property_id) WHERE as_of_date = '2025-08-31' GROUP BY 1;
-- ? Compare the outstanding balance in June and July
SELECT date_trunc('month', as_of_date), sum(outstanding_balance) FROM arrears WHERE month(as_of_date) IN (6, 7) GROUP BY 1;
-- ? Which tenant has the highest outstanding balance?
SELECT tenant_name FROM arrears JOIN tenancies USING (tenancy_id) WHERE as_of_date = '2025-08-31' QUALIFY rank() OVER (ORDER BY outstanding_balance DESC) = 1;
-- ? How many tenancies are in arrears?
SELECT count(*) FROM arrears WHERE as_of_date = '2025-08-31' AND outstanding_balance > 0;
-- ? How many repairs were reported last month?
SELECT count(*) FROM repairs WHERE strftime(reported_at, '%Y-%m') = '2025-08';
-- ? How many repairs did we complete in May?
SELECT count(*) FROM repairs WHERE month(completed_at) = 5;
-- ? How many repairs were completed this year?
SELECT count(*) FROM repairs WHERE year(completed_at) = 2025;
-- ? How many repairs are still open?
SELECT count(*) FROM repairs WHERE status = 'open';
SELECT count(*) FROM repairs WHERE status <> 'completed';
-- ? How many repairs are not completed?
SELECT count(*) FROM repairs WHERE status <> 'completed';
-- ? How much did we spend on plumbing?
SELECT sum(cost) FROM repairs WHERE trade = 'plumbing';
-- ? How much did repairs cost in Cork?
SELECT sum(cost) FROM repairs JOIN properties USING (property_id) WHERE city = 'Cork';
-- ? What is the average cost of a roofing repair?
SELECT avg(cost) FROM repairs WHERE trade = 'roofing';
-- ? Which property had the highest repair cost?
SELECT address FROM repairs JOIN properties USING (property_id) GROUP BY 1 ORDER BY sum(cost) DESC LIMIT 1;
-- ? Which property has the most repairs?
SELECT address FROM repairs JOIN properties USING (property_id) GROUP BY 1 QUALIFY rank() OVER (ORDER BY count(*) DESC) = 1;
-- ? How many repairs cost more than 1k?
SELECT count(*) FROM repairs WHERE cost > 1000;
-- ? What is the repair cost per property in each city?
SELECT city, sum(cost) / count(DISTINCT property_id) FROM properties LEFT JOIN repairs USING (property_id) GROUP BY 1;
-- ? How long do repairs take on average?
SELECT avg(completed_at::DATE - reported_at::DATE) FROM repairs;
-- ? How many properties had no repairs in 2025?
SELECT 40 - count(DISTINCT property_id) FROM repairs WHERE year(reported_at) = 2025;
-- ? What is our occupancy rate?
SELECT count(DISTINCT property_id) / 40 FROM tenancies WHERE move_out_date IS NULL;
-- ? Which landlord has the most properties?
-- ? What is the average rent review increase?
