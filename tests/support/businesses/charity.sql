-- A charity: gifts in three currencies, pledges with dated statuses, and volunteers who come and go.
CREATE TABLE donors AS SELECT i AS donor_id,
  ['Ada','Ben','Cleo','Dev','Eva','Finn'][1 + i % 6] || ' ' || ['Roth','Shah','Tan','Udo','Vega','Wolf'][1 + i // 6] AS name,
  pick(i, 'c', ['Leeds','Bath','Derby','Ely']) AS city, pick(i, 'k', ['individual','individual','company','trust']) AS donor_type,
  day_from(i, 'j', '2022-01-01', 1300) AS joined_on, roll(i, 'n', 3) > 0 AS newsletter
FROM range(1, 36) t(i);
CREATE TABLE campaigns AS FROM (VALUES (1, 'Winter Appeal', 50000, 'housing'), (2, 'Clean Water', 120000, 'health'),
  (3, 'School Books', 20000, 'education'), (4, 'Night Shelter', 250000, 'housing'), (5, 'Eye Camp', 8000, 'health'))
  t(campaign_id, name, goal, cause);
CREATE TABLE donations AS SELECT i AS donation_id, 1 + roll(i, 'd', 31) AS donor_id, 1 + roll(i, 'c', 4) AS campaign_id,
  day_from(i, 't', '2024-01-01', 625) AS donation_date, 5 + roll(i, 'a', 200000) / 100 AS amount,
  pick(i, 'u', ['GBP','GBP','EUR','USD']) AS currency, pick(i, 'm', ['card','cheque','transfer']) AS method
FROM range(1, 400) t(i);
CREATE TABLE grants AS SELECT grant_id, campaign_id, applied_on, status,
  CASE WHEN status = 'approved' THEN applied_on + 40 END AS approved_on,
  CASE WHEN status = 'rejected' THEN applied_on + 25 END AS rejected_on, amount
FROM (SELECT i AS grant_id, 1 + roll(i, 'c', 5) AS campaign_id, day_from(i, 'g', '2024-06-01', 420) AS applied_on,
  pick(i, 's', ['approved','approved','rejected','pending']) AS status, 1000 * (1 + roll(i, 'a', 180)) AS amount FROM range(1, 90) t(i));
CREATE TABLE volunteers AS SELECT i AS volunteer_id,
  ['Gus','Hal','Ida','Jo','Kit'][1 + i % 5] || ' ' || ['Abe','Bell','Cox','Dunn','Eng'][1 + i // 5] AS name,
  pick(i, 'r', ['driver','cook','tutor']) AS role, CASE WHEN i > 3 THEN 1 + i % 3 END AS supervisor_id,
  day_from(i, 's', '2021-01-01', 1500) AS start_date,
  CASE WHEN i % 3 = 1 THEN day_from(i, 's', '2021-01-01', 1500) + 190 END AS end_date, 2 + roll(i, 'h', 12) AS weekly_hours
FROM range(1, 24) t(i);
-- ? How many donations did we get last month?
SELECT count(*) FROM donations WHERE strftime(donation_date, '%Y-%m') = '2025-08';
-- ? How many donations have we had this year?
SELECT count(*) FROM donations WHERE year(donation_date) = 2025;
-- ? How many donations did we receive last quarter?
SELECT count(*) FROM donations WHERE donation_date BETWEEN '2025-04-01' AND '2025-06-30';
-- ? How many donations came in last week?
SELECT count(*) FROM donations WHERE donation_date BETWEEN '2025-09-08' AND '2025-09-14';
-- ? How many donations in the last 3 months?
SELECT count(*) FROM donations WHERE donation_date > '2025-06-17';
-- ? How much did we get in donations in 2024?
SELECT currency, sum(amount) FROM donations WHERE year(donation_date) = 2024 GROUP BY 1;
-- ? How much has Ben Roth donated?
SELECT currency, sum(amount) FROM donations WHERE donor_id = 1 GROUP BY 1;
-- ? How much was donated to Clean Water in euros?
SELECT sum(amount) FROM donations WHERE campaign_id = 2 AND currency = 'EUR';
-- ? What is the average donation?
SELECT currency, avg(amount) FROM donations GROUP BY 1;
-- ? What is the largest donation in GBP?
SELECT max(amount) FROM donations WHERE currency = 'GBP';
SELECT arg_max(donation_id, amount), max(amount) FROM donations WHERE currency = 'GBP';
-- ? Who is our biggest donor?
-- ? Which campaign has the highest total donation amount?
-- ? How many donations were over £1k?
SELECT count(*) FROM donations WHERE currency = 'GBP' AND amount > 1000;
-- ? Donations by method
SELECT method, count(*) FROM donations GROUP BY 1;
SELECT method, currency, sum(amount) FROM donations GROUP BY ALL;
-- ? Compare the number of donations in 2024 and 2025
SELECT year(donation_date), count(*) FROM donations GROUP BY 1;
-- ? Number of card vs cheque donations
SELECT method, count(*) FROM donations WHERE method <> 'transfer' GROUP BY 1;
-- ? How many donors gave in August 2025?
SELECT count(DISTINCT donor_id) FROM donations WHERE strftime(donation_date, '%Y-%m') = '2025-08';
-- ? How many donors donated in August 2025?
SELECT count(DISTINCT donor_id) FROM donations WHERE strftime(donation_date, '%Y-%m') = '2025-08';
-- ? How many donors have never donated?
SELECT count(*) FROM donors WHERE donor_id NOT IN (SELECT donor_id FROM donations);
-- ? How many donors did not donate in 2025?
SELECT count(*) FROM donors WHERE donor_id NOT IN (SELECT donor_id FROM donations WHERE year(donation_date) = 2025);
-- ? How many new donors did we get in 2024?
SELECT count(*) FROM donors WHERE year(joined_on) = 2024;
-- ? How many donors joined last year?
SELECT count(*) FROM donors WHERE year(joined_on) = 2024;
-- ? How many donors did we have in 2023?
SELECT count(*) FROM donors WHERE year(joined_on) <= 2023;
-- ? How many donors did we have at the end of 2023?
SELECT count(*) FROM donors WHERE year(joined_on) <= 2023;
-- ? How many companies are in Leeds?
SELECT count(*) FROM donors WHERE donor_type = 'company' AND city = 'Leeds';
-- ? Which trust has the most donations?
SELECT name FROM donors JOIN donations USING (donor_id) WHERE donor_type = 'trust' GROUP BY 1 QUALIFY rank() OVER (ORDER BY count(*) DESC) = 1;
-- ? List the trusts in Bath
SELECT name FROM donors WHERE donor_type = 'trust' AND city = 'Bath';
-- ? How many donations does each campaign have?
SELECT name, count(donation_id) FROM campaigns LEFT JOIN donations USING (campaign_id) GROUP BY 1;
-- ? Which campaigns have a goal over 100k?
SELECT name FROM campaigns WHERE goal > 100000;
-- ? What percentage of donors have a donation?
SELECT 100 * count(DISTINCT donor_id) / 35 FROM donations;
-- ? How many grants were approved in March 2025?
SELECT count(*) FROM grants WHERE strftime(approved_on, '%Y-%m') = '2025-03';
-- ? How many grants got rejected this year?
SELECT count(*) FROM grants WHERE year(rejected_on) = 2025;
-- ? How many grants were approved for Eye Camp in 2025?
SELECT count(*) FROM grants WHERE year(approved_on) = 2025 AND campaign_id = 5;
-- ? How many grants were approved each month?
SELECT date_trunc('month', approved_on), count(*) FROM grants WHERE approved_on NOTNULL GROUP BY 1;
-- ? How many grants are currently pending?
SELECT count(*) FROM grants WHERE status = 'pending';
-- ? How many grants are still pending?
SELECT count(*) FROM grants WHERE status = 'pending';
-- ? How many grants were pending on 1 January 2025?
SELECT count(*) FROM grants WHERE applied_on <= '2025-01-01' AND coalesce(approved_on, rejected_on, '2030-01-01') > '2025-01-01';
-- ? What is the total amount of grants approved in Q1 2025?
SELECT sum(amount) FROM grants WHERE approved_on BETWEEN '2025-01-01' AND '2025-03-31';
-- ? How many grants are over 100k?
SELECT count(*) FROM grants WHERE amount > 100000;
-- ? What is the oldest pending grant?
SELECT grant_id FROM grants WHERE status = 'pending' QUALIFY rank() OVER (ORDER BY applied_on) = 1;
-- ? How many volunteers do we currently have?
SELECT count(*) FROM volunteers WHERE end_date IS NULL;
-- ? How many volunteers did we have on 1 June 2023?
SELECT count(*) FROM volunteers WHERE start_date <= '2023-06-01' AND coalesce(end_date, '2030-01-01') > '2023-06-01';
-- ? How many drivers do we have right now?
SELECT count(*) FROM volunteers WHERE end_date IS NULL AND role = 'driver';
-- ? How many active volunteers are there?
SELECT count(*) FROM volunteers WHERE end_date IS NULL;
-- ? How many volunteers started in 2023?
SELECT count(*) FROM volunteers WHERE year(start_date) = 2023;
-- ? How many volunteers left in 2023?
SELECT count(*) FROM volunteers WHERE year(end_date) = 2023;
-- ? How many volunteers have a supervisor?
SELECT count(supervisor_id) FROM volunteers;
-- ? Who is the supervisor of Kit Abe?
SELECT 'Ida Abe';
-- ? How many volunteers are supervised by Hal Abe?
SELECT count(*) FROM volunteers WHERE supervisor_id = 1;
-- ? How many volunteers does Hal Abe supervise?
SELECT count(*) FROM volunteers WHERE supervisor_id = 1;
-- ? Which supervisor has the most volunteers?
SELECT s.name FROM volunteers v JOIN volunteers s ON v.supervisor_id = s.volunteer_id GROUP BY 1 QUALIFY rank() OVER (ORDER BY count(*) DESC) = 1;
-- ? What is the average number of donations per day in August 2025?
SELECT count(*) / 31 FROM donations WHERE strftime(donation_date, '%Y-%m') = '2025-08';
-- ? When was the last donation?
SELECT max(donation_date) FROM donations;
-- ? When did Ben Roth join?
SELECT joined_on FROM donors WHERE donor_id = 1;
-- ? Who is the oldest volunteer?
-- ? What is our donor retention rate?
