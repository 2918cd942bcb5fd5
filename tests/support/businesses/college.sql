-- A language college: courses, enrolments, fees in two currencies, tutors' contracts, and a weekly waiting list.
CREATE TABLE tutors AS SELECT i AS tutor_id, ['Ana','Bao','Cem','Dag'][1 + i % 4] || ' ' || ['Lind','Mori','Noor','Oram'][1 + i // 4] AS name,
  pick(i, 'c', ['Porto','Lyon','Graz']) AS campus, day_from(i, 's', '2020-01-01', 1700) AS contract_start,
  CASE WHEN i % 4 = 0 THEN day_from(i, 's', '2020-01-01', 1700) + 300 END AS contract_end, 25 + roll(i, 'p', 30) AS hourly_pay
FROM range(1, 15) t(i);
CREATE TABLE courses AS SELECT i AS course_id, ['Spanish','German','Korean'][1 + i % 3] || ' ' || ['Basics','Conversation','Grammar','Exam Prep'][1 + i // 3] AS title,
  ['Spanish','German','Korean'][1 + i % 3] AS language, pick(i, 'l', ['beginner','intermediate','advanced']) AS level,
  1 + roll(i, 't', 9) AS tutor_id, 10 + roll(i, 'k', 15) AS capacity, 200 + 10 * roll(i, 'p', 50) AS price FROM range(1, 12) t(i);
CREATE TABLE students AS SELECT i AS student_id,
  ['Eve','Fay','Gil','Hana','Ivo','Jun','Kim','Luz'][1 + i % 8] || ' ' || ['Park','Rios','Sato','Toth','Ueda','Voss','Wu','Xie','Yun'][1 + i // 8] AS name,
  pick(i, 'n', ['Brazil','Italy','Poland','Kenya']) AS country, 17 + roll(i, 'a', 45) AS age, day_from(i, 'r', '2023-01-01', 950) AS registration_date,
  pick(i, 'o', ['website','referral','fair']) AS source FROM range(1, 70) t(i);
CREATE TABLE enrolments AS SELECT enrolment_id, student_id, course_id, enrolled_on, status,
  CASE WHEN status = 'withdrawn' THEN enrolled_on + 18 END AS withdrawn_on,
  CASE WHEN status = 'passed' OR status = 'failed' THEN 30 + roll(enrolment_id, 'g', 25) + 40 * (status = 'passed')::INT END AS grade
FROM (SELECT i AS enrolment_id, 1 + roll(i, 's', 62) AS student_id, 1 + roll(i, 'c', 10) AS course_id, day_from(i, 'e', '2024-01-01', 600) AS enrolled_on,
  pick(i, 't', ['passed','passed','failed','withdrawn','studying']) AS status FROM range(1, 220) t(i));
CREATE TABLE receipts AS SELECT i AS receipt_id, 1 + roll(i, 'e', 219) AS enrolment_id, day_from(i, 'd', '2024-01-01', 620) AS receipt_date,
  50 + 5 * roll(i, 'a', 100) AS amount, pick(i, 'c', ['EUR','EUR','USD']) AS currency, pick(i, 'm', ['card','cash','bank transfer']) AS payment_method
FROM range(1, 330) t(i);
CREATE TABLE waitlist_snapshots AS SELECT DATE '2025-06-02' + 7 * w::INT AS snapshot_date, c AS course_id, roll(w * 100 + c, 'w', 25) AS waiting
FROM range(0, 16) a(w), range(1, 12) b(c);
-- ? How many students do we have?
SELECT count(*) FROM students;
-- ? How many students are from Brazil or Italy?
SELECT count(*) FROM students WHERE country IN ('Brazil', 'Italy');
-- ? How many students are under 25?
SELECT count(*) FROM students WHERE age < 25;
-- ? Students by country
SELECT country, count(*) FROM students GROUP BY 1;
-- ? What is the average age of students from Kenya?
SELECT avg(age) FROM students WHERE country = 'Kenya';
-- ? How many students registered last year?
SELECT count(*) FROM students WHERE year(registration_date) = 2024;
-- ? How many new students did we get this year?
SELECT count(*) FROM students WHERE year(registration_date) = 2025;
-- ? How many students did we have at the end of 2024?
SELECT count(*) FROM students WHERE year(registration_date) <= 2024;
-- ? How many students enrolled in March 2025?
SELECT count(DISTINCT student_id) FROM enrolments WHERE strftime(enrolled_on, '%Y-%m') = '2025-03';
-- ? How many students have never enrolled?
SELECT 69 - count(DISTINCT student_id) FROM enrolments;
-- ? How many students came through a referral?
SELECT count(*) FROM students WHERE source = 'referral';
-- ? How many students are taking Korean?
SELECT count(DISTINCT student_id) FROM enrolments JOIN courses USING (course_id) WHERE language = 'Korean' AND status = 'studying';
-- ? How many students passed German Basics?
SELECT count(DISTINCT student_id) FROM enrolments WHERE course_id = 1 AND status = 'passed';
-- ? How many students have more than 4 enrolments?
SELECT count(*) FROM (SELECT 1 FROM enrolments GROUP BY student_id HAVING count(*) > 4);
-- ? Who is the youngest student?
SELECT name FROM students QUALIFY rank() OVER (ORDER BY age) = 1;
-- ? How many enrolments did we have last month?
SELECT count(*) FROM enrolments WHERE strftime(enrolled_on, '%Y-%m') = '2025-08';
-- ? Enrolments per month in 2025
SELECT date_trunc('month', enrolled_on), count(*) FROM enrolments WHERE year(enrolled_on) = 2025 GROUP BY 1;
-- ? How many enrolments were withdrawn in 2025?
SELECT count(*) FROM enrolments WHERE year(withdrawn_on) = 2025;
-- ? How many withdrawals were there in Q1 2025?
SELECT count(*) FROM enrolments WHERE withdrawn_on BETWEEN '2025-01-01' AND '2025-03-31';
-- ? What percentage of enrolments were withdrawn?
SELECT 100 * avg((status = 'withdrawn')::INT) FROM enrolments;
-- ? What is the pass rate?
SELECT count_if(status = 'passed') / count_if(status IN ('passed', 'failed')) FROM enrolments;
-- ? What is the average grade by language?
SELECT language, avg(grade) FROM enrolments JOIN courses USING (course_id) GROUP BY 1;
-- ? Which course has the highest average grade?
SELECT title FROM enrolments JOIN courses USING (course_id) GROUP BY 1 ORDER BY avg(grade) DESC LIMIT 1;
-- ? Which course has the fewest enrolments?
SELECT title FROM courses WHERE course_id = 11;
-- ? What is the most popular course?
SELECT title FROM enrolments JOIN courses USING (course_id) GROUP BY 1 QUALIFY rank() OVER (ORDER BY count(*) DESC) = 1;
-- ? Which language has the most students?
SELECT language FROM enrolments JOIN courses USING (course_id) GROUP BY 1 QUALIFY rank() OVER (ORDER BY count(DISTINCT student_id) DESC) = 1;
-- ? Compare enrolments in Spanish and German
SELECT language, count(*) FROM enrolments JOIN courses USING (course_id) WHERE language <> 'Korean' GROUP BY 1;
-- ? Compare the average grade for beginner and advanced courses
SELECT level, avg(grade) FROM enrolments JOIN courses USING (course_id) WHERE level <> 'intermediate' GROUP BY 1;
-- ? How many students does each tutor have?
SELECT name, count(DISTINCT student_id) FROM tutors LEFT JOIN courses USING (tutor_id) LEFT JOIN enrolments USING (course_id) GROUP BY 1;
-- ? What is the total capacity of Spanish courses?
SELECT sum(capacity) FROM courses WHERE language = 'Spanish';
-- ? How much does Korean Grammar cost?
SELECT price FROM courses WHERE title = 'Korean Grammar';
-- ? Which courses cost less than 400?
SELECT title FROM courses WHERE price < 400;
-- ? What is the cheapest beginner course?
SELECT title FROM courses WHERE level = 'beginner' QUALIFY rank() OVER (ORDER BY price) = 1;
-- ? Which courses are full?
SELECT title FROM courses WHERE capacity <= (SELECT count(*) FROM enrolments e WHERE e.course_id = courses.course_id AND status = 'studying');
-- ? Who teaches German Basics?
SELECT name FROM tutors JOIN courses USING (tutor_id) WHERE course_id = 1;
-- ? How many tutors do we currently have?
SELECT count(*) FROM tutors WHERE contract_end IS NULL;
-- ? How many tutors did we have in 2022?
SELECT count(*) FROM tutors WHERE year(contract_start) <= 2022 AND coalesce(year(contract_end), 2030) >= 2022;
-- ? How many tutors were at Lyon on 1 March 2023?
SELECT count(*) FROM tutors WHERE campus = 'Lyon' AND contract_start <= '2023-03-01' AND coalesce(contract_end, '2030-01-01') >= '2023-03-01';
-- ? What is the average hourly pay of current tutors?
SELECT avg(hourly_pay) FROM tutors WHERE contract_end IS NULL;
-- ? Which tutors have no courses?
SELECT name FROM tutors WHERE tutor_id NOT IN (SELECT tutor_id FROM courses);
-- ? How many tutors started before 2022?
SELECT count(*) FROM tutors WHERE year(contract_start) < 2022;
-- ? What is the total amount of receipts?
SELECT currency, sum(amount) FROM receipts GROUP BY 1;
-- ? How much did we receive last month?
SELECT currency, sum(amount) FROM receipts WHERE strftime(receipt_date, '%Y-%m') = '2025-08' GROUP BY 1;
-- ? How much was paid in cash in 2024?
SELECT currency, sum(amount) FROM receipts WHERE year(receipt_date) = 2024 AND payment_method = 'cash' GROUP BY 1;
-- ? Total amount in euros by payment method
SELECT payment_method, sum(amount) FROM receipts WHERE currency = 'EUR' GROUP BY 1;
-- ? Which course has the highest total amount?
-- ? Which student has the highest total amount in USD?
SELECT name FROM receipts JOIN enrolments USING (enrolment_id) JOIN students USING (student_id) WHERE currency = 'USD' GROUP BY 1 QUALIFY rank() OVER (ORDER BY sum(amount) DESC) = 1;
-- ? How many receipts were over $400?
SELECT count(*) FROM receipts WHERE currency = 'USD' AND amount > 400;
-- ? How many receipts in the past 30 days?
SELECT count(*) FROM receipts WHERE receipt_date > DATE '2025-09-17' - 30;
-- ? How many people are waiting?
SELECT sum(waiting) FROM waitlist_snapshots WHERE snapshot_date = '2025-09-15';
-- ? How many are waiting for Korean courses?
SELECT sum(waiting) FROM waitlist_snapshots JOIN courses USING (course_id) WHERE snapshot_date = '2025-09-15' AND language = 'Korean';
-- ? What was the total waiting on 7 July 2025?
SELECT sum(waiting) FROM waitlist_snapshots WHERE snapshot_date = '2025-07-07';
-- ? Which course has the most waiting?
SELECT title FROM waitlist_snapshots JOIN courses USING (course_id) WHERE snapshot_date = '2025-09-15' QUALIFY rank() OVER (ORDER BY waiting DESC) = 1;
-- ? What is the average attendance?
-- ? How many students got a scholarship?
-- ? What is our profit this year?
