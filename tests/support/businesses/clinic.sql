-- A veterinary clinic: two roles towards vets, memberships that lapse, and visits with a status.
CREATE TABLE owners AS SELECT i AS id, ['Ari','Bea','Cal','Dee','Eli'][1 + i % 5] AS first_name,
  ['Moon','Nye','Orr','Pike','Quin','Rae'][1 + i // 5] AS last_name, pick(i, 't', ['York','Hull','Ripon', NULL]) AS town,
  day_from(i, 'c', '2022-03-01', 1200) AS created_at FROM range(1, 29) t(i);
CREATE TABLE pets AS SELECT i AS id, 1 + roll(i, 'o', 25) AS owner_id, pick(i, 'n', ['Rex','Milo','Luna','Coco','Tig','Pip']) || chr(97 + i::INT % 26) AS name,
  pick(i, 's', ['dog','dog','cat','rabbit']) AS species, 1 + roll(i, 'w', 380) / 10 AS weight_kg,
  day_from(i, 'b', '2012-01-01', 4500) AS date_of_birth, roll(i, 'i', 2) = 0 AS is_insured FROM range(1, 60) t(i);
CREATE TABLE vets AS FROM (VALUES (1, 'Dr Amin', 'surgery', 95), (2, 'Dr Boyd', 'dental', 80), (3, 'Dr Chen', 'general', 60),
  (4, 'Dr Diaz', 'general', 65)) t(id, name, specialty, hourly_rate);
CREATE TABLE visits AS SELECT i AS id, 1 + roll(i, 'p', 52) AS pet_id, 1 + roll(i, 'v', 3) AS vet_id,
  day_from(i, 'd', '2024-09-01', 380) - roll(i, 'l', 40) AS booked_on, day_from(i, 'd', '2024-09-01', 380) AS visit_date,
  pick(i, 's', ['completed','completed','completed','cancelled','no show']) AS status, 10 + 5 * roll(i, 'm', 12) AS duration_minutes,
  20 + roll(i, 'f', 300) AS fee, CASE WHEN i % 3 = 0 THEN 1 + roll(i, 'r', 5) END AS rating FROM range(1, 500) t(i);
CREATE TABLE memberships AS SELECT id, owner_id, tier, valid_from, valid_from + 364 AS valid_to, monthly_fee
FROM (SELECT i AS id, i AS owner_id, pick(i, 't', ['basic','plus']) AS tier, day_from(i, 'f', '2023-06-01', 800) AS valid_from,
  10 + 5 * roll(i, 'm', 4) AS monthly_fee FROM range(1, 24) t(i));
CREATE TABLE account_balances AS SELECT strftime(DATE '2025-01-01' + INTERVAL (m) MONTH, '%Y-%m') AS month, o AS owner_id,
  roll(m * 100 + o, 'b', 400) AS balance, roll(m * 100 + o, 'p', 90) AS payments FROM range(0, 8) a(m), range(1, 13) b(o);
-- ? How many dogs do we have?
SELECT count(*) FROM pets WHERE species = 'dog';
-- ? How many dogs and cats are insured?
SELECT count(*) FROM pets WHERE species <> 'rabbit' AND is_insured;
SELECT species, count(*) FROM pets WHERE species <> 'rabbit' AND is_insured GROUP BY 1;
-- ? Which dog is the heaviest?
SELECT name FROM pets WHERE species = 'dog' QUALIFY rank() OVER (ORDER BY weight_kg DESC) = 1;
-- ? What is the oldest cat?
SELECT arg_min(name, date_of_birth) FROM pets WHERE species = 'cat';
-- ? How many pets were born in 2020?
SELECT count(*) FROM pets WHERE year(date_of_birth) = 2020;
-- ? How many pets did we see in March 2025?
SELECT count(DISTINCT pet_id) FROM visits WHERE strftime(visit_date, '%Y-%m') = '2025-03' AND status = 'completed';
-- ? How many pets visited last month?
SELECT count(DISTINCT pet_id) FROM visits WHERE strftime(visit_date, '%Y-%m') = '2025-08';
-- ? How many visits were booked in January 2025?
SELECT count(*) FROM visits WHERE strftime(booked_on, '%Y-%m') = '2025-01';
-- ? How many bookings did we get last month?
SELECT count(*) FROM visits WHERE strftime(booked_on, '%Y-%m') = '2025-08';
-- ? How many visits were cancelled last month?
SELECT count(*) FROM visits WHERE strftime(visit_date, '%Y-%m') = '2025-08' AND status = 'cancelled';
-- ? How many no shows did we have this year?
SELECT count(*) FROM visits WHERE year(visit_date) = 2025 AND status = 'no show';
-- ? How many visits did Dr Amin have last week?
SELECT count(*) FROM visits WHERE vet_id = 1 AND visit_date BETWEEN '2025-09-08' AND '2025-09-14';
-- ? How many visits since last month?
SELECT count(*) FROM visits WHERE visit_date >= '2025-08-01';
-- ? How many visits in March last year?
SELECT 0;
-- ? How many visits in December last year?
SELECT count(*) FROM visits WHERE strftime(visit_date, '%Y-%m') = '2024-12';
-- ? How many visits since December?
SELECT count(*) FROM visits WHERE visit_date >= '2024-12-01';
-- ? How many visits did we have in September?
SELECT count(*) FROM visits WHERE visit_date >= '2025-09-01';
-- ? How many visits in the first quarter?
SELECT count(*) FROM visits WHERE quarter(visit_date) = 1;
-- ? How many visits in the last quarter of 2024?
SELECT count(*) FROM visits WHERE visit_date BETWEEN '2024-10-01' AND '2024-12-31';
-- ? How many visits on the last day of August 2025?
SELECT count(*) FROM visits WHERE visit_date = '2025-08-31';
-- ? How many visits in the first week of March 2025?
SELECT count(*) FROM visits WHERE visit_date BETWEEN '2025-03-01' AND '2025-03-07';
-- ? How many first visits were there in 2025?
SELECT count(*) FROM (SELECT min(visit_date) AS d FROM visits GROUP BY pet_id) WHERE year(d) = 2025;
-- ? What was the fee of the last visit?
SELECT fee FROM visits QUALIFY rank() OVER (ORDER BY visit_date DESC) = 1;
-- ? How much did we make in fees last month?
SELECT sum(fee) FROM visits WHERE strftime(visit_date, '%Y-%m') = '2025-08';
SELECT sum(fee) FROM visits WHERE strftime(visit_date, '%Y-%m') = '2025-08' AND status = 'completed';
-- ? Fees by vet
SELECT name, sum(fee) FROM visits JOIN vets ON vets.id = vet_id GROUP BY 1;
-- ? What were the fees in March 2025?
SELECT sum(fee) FROM visits WHERE strftime(visit_date, '%Y-%m') = '2025-03';
-- ? What is the average fee for dogs vs cats?
SELECT species, avg(fee) FROM visits JOIN pets ON pets.id = pet_id WHERE species <> 'rabbit' GROUP BY 1;
-- ? What is the average fee for dogs and cats?
SELECT species, avg(fee) FROM visits JOIN pets ON pets.id = pet_id WHERE species <> 'rabbit' GROUP BY 1;
SELECT avg(fee) FROM visits JOIN pets ON pets.id = pet_id WHERE species <> 'rabbit';
-- ? What is the average fee per pet?
SELECT sum(fee) / count(DISTINCT pet_id) FROM visits;
SELECT name, avg(fee) FROM visits JOIN pets ON pets.id = pet_id GROUP BY pets.id, name;
-- ? What is the average number of pets per owner?
SELECT 59 / 28;
-- ? Visits per vet
SELECT name, count(*) FROM visits JOIN vets ON vets.id = vet_id GROUP BY 1;
SELECT name, count(vet_id) FROM vets LEFT JOIN visits ON vets.id = vet_id GROUP BY 1;
-- ? Which vet has the fewest visits?
SELECT 'Dr Diaz';
-- ? Which vet has the lowest total fee?
SELECT 'Dr Diaz';
SELECT name FROM visits JOIN vets ON vets.id = vet_id GROUP BY 1 ORDER BY sum(fee) LIMIT 1;
-- ? Which vet has the best rating?
SELECT name FROM visits JOIN vets ON vets.id = vet_id GROUP BY 1 ORDER BY avg(rating) DESC LIMIT 1;
-- ? How many visits have no rating?
SELECT count(*) FROM visits WHERE rating IS NULL;
-- ? How many visits were rated?
SELECT count(rating) FROM visits;
-- ? How many visits took more than an hour?
SELECT count(*) FROM visits WHERE duration_minutes > 60;
-- ? How many visits were longer than 1 hour?
SELECT count(*) FROM visits WHERE duration_minutes > 60;
-- ? How many hours of visits did Dr Boyd have?
SELECT sum(duration_minutes) / 60 FROM visits WHERE vet_id = 2;
-- ? How many days did Dr Boyd have visits?
SELECT count(DISTINCT visit_date) FROM visits WHERE vet_id = 2;
-- ? Which town has the most owners?
SELECT town FROM owners WHERE town NOTNULL GROUP BY 1 QUALIFY rank() OVER (ORDER BY count(*) DESC) = 1;
-- ? How many pets are not from York?
SELECT count(*) FROM pets JOIN owners ON owners.id = owner_id WHERE town <> 'York';
SELECT count(*) FROM pets JOIN owners ON owners.id = owner_id WHERE town IS DISTINCT FROM 'York';
-- ? How many owners have more than 2 pets?
SELECT count(*) FROM (SELECT 1 FROM pets GROUP BY owner_id HAVING count(*) > 2);
-- ? How many owners have a dog?
SELECT count(DISTINCT owner_id) FROM pets WHERE species = 'dog';
-- ? How many owners have 2 dogs?
SELECT count(*) FROM (SELECT 1 FROM pets WHERE species = 'dog' GROUP BY owner_id HAVING count(*) = 2);
-- ? How many owners have no dogs?
SELECT 28 - count(DISTINCT owner_id) FROM pets WHERE species = 'dog';
-- ? How many pets does Bea Moon have?
SELECT count(*) FROM pets WHERE owner_id = 1;
-- ? How many owners did we have in 2023?
SELECT count(*) FROM owners WHERE year(created_at) <= 2023;
-- ? How many memberships do we have?
SELECT count(*) FROM memberships WHERE '2025-09-17' BETWEEN valid_from AND valid_to;
SELECT count(*) FROM memberships;
-- ? How many memberships are active?
SELECT count(*) FROM memberships WHERE '2025-09-17' BETWEEN valid_from AND valid_to;
-- ? How many owners currently have a membership?
SELECT count(*) FROM memberships WHERE '2025-09-17' BETWEEN valid_from AND valid_to;
-- ? How many owners have no active membership?
SELECT 28 - count(*) FROM memberships WHERE '2025-09-17' BETWEEN valid_from AND valid_to;
-- ? How many memberships are not active?
SELECT count(*) FROM memberships WHERE '2025-09-17' NOT BETWEEN valid_from AND valid_to;
-- ? How many plus memberships were valid on 1 January 2025?
SELECT count(*) FROM memberships WHERE '2025-01-01' BETWEEN valid_from AND valid_to AND tier = 'plus';
-- ? How many memberships end next month?
SELECT count(*) FROM memberships WHERE strftime(valid_to, '%Y-%m') = '2025-10';
-- ? How many memberships have ended?
SELECT count(*) FROM memberships WHERE valid_to < '2025-09-17';
-- ? How many new memberships did we get in 2024?
SELECT count(*) FROM memberships WHERE year(valid_from) = 2024;
-- ? What is the current total monthly fee by tier?
SELECT tier, sum(monthly_fee) FROM memberships WHERE '2025-09-17' BETWEEN valid_from AND valid_to GROUP BY 1;
-- ? What is the total balance?
SELECT sum(balance) FROM account_balances WHERE month = '2025-08';
-- ? What was the total balance in March 2025?
SELECT sum(balance) FROM account_balances WHERE month = '2025-03';
-- ? What was the total balance last month?
SELECT sum(balance) FROM account_balances WHERE month = '2025-08';
-- ? What are the total payments?
SELECT sum(payments) FROM account_balances;
-- ? Which owner has the highest balance?
SELECT first_name, last_name FROM owners JOIN account_balances ON id = owner_id WHERE month = '2025-08' QUALIFY rank() OVER (ORDER BY balance DESC) = 1;
-- ? How many owners have a balance over 200?
SELECT count(*) FROM account_balances WHERE month = '2025-08' AND balance > 200;
-- ? Total balance by month
SELECT month, sum(balance) FROM account_balances GROUP BY 1;
-- ? What is the average rate of vets?
SELECT avg(hourly_rate) FROM vets;
-- ? What is the cancellation rate?
SELECT avg((status = 'cancelled')::INT) FROM visits;
-- ? What percentage of visits last month were cancelled?
SELECT 100 * avg((status = 'cancelled')::INT) FROM visits WHERE strftime(visit_date, '%Y-%m') = '2025-08';
-- ? What percentage of dogs are insured?
SELECT 100 * avg(is_insured::INT) FROM pets WHERE species = 'dog';
-- ? How many vaccinations did we give?
