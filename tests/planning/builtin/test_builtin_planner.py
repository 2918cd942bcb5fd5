"""The built-in planner on a shop that it has never seen, against SQL written for each question."""

import csv
import datetime as dt
import io
import random
import re

import duckdb
import pytest
from support import built


def shop_files():
    rng = random.Random(4)
    first = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo"]
    customers = [
        (
            n,
            f"{first[n % 6]} {['Ito', 'Kay', 'Lund', 'Moss', 'Nash'][n // 6]}",
            rng.choice(["Lima", "New York", "Zürich"]),
            rng.choice(["US", "IN", "NO"]),
            rng.randint(18, 70),
            n % 4 > 0,
            "" if n % 7 == 0 else f"c{n}@example.com",
        )
        for n in range(1, 30)
    ]
    things = ["Kettle", "Desk Lamp", "Rug", "Stool", "Whisk", "Vase", "Clock", "Mirror", "Tray"]
    products = [
        (f"P{n}", name, ["Kitchen", "Decor", "Furniture"][n % 3], 7.25 * n + n % 2, 0.5 * (10 - n))
        for n, name in enumerate(things, 1)
    ]
    start = dt.datetime(2023, 11, 1)
    sales = [
        (
            n,
            rng.randint(1, 26),
            f"P{rng.randint(1, 8)}",
            start + dt.timedelta(minutes=rng.randrange(200_000)),
            rng.randint(1, 5),
            round(rng.uniform(5, 300), 2),
            rng.choice(["shipped", "shipped", "returned", "pending"]),
        )
        for n in range(1, 400)
    ]
    tables = {
        "customers": ("id name city country age is_active email", customers),
        "products": ("product_id product_name category unit_price weight_kg", products),
        "orders": ("order_id customer_id product_id order_date quantity amount status", sales),
    }
    files = {"domain.yaml": "today: 2024-03-10"}
    for name, (header, rows) in tables.items():
        text = io.StringIO()
        csv.writer(text).writerows([header.split(), *rows])
        files[f"data/{name}.csv"] = text.getvalue()
    return files


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    with built(tmp_path_factory.mktemp("shop"), shop_files()) as domain:
        yield domain


@pytest.fixture(scope="module")
def sql(shop):
    connection = duckdb.connect()
    for table in ("customers", "products", "orders"):
        connection.read_csv(str(shop.path / "data" / f"{table}.csv")).to_table(table)
    connection.execute(
        "CREATE VIEW sales AS FROM orders JOIN products USING (product_id)"
        " JOIN customers ON id = customer_id"
    )
    return lambda query: [list(row) for row in connection.execute(query).fetchall()]


CASES = """
How many customers are there? | SELECT count(*) FROM customers
Count the orders. | SELECT count(*) FROM orders
How many rows are in products? | SELECT count(*) FROM products
How many different cities are there? | SELECT count(DISTINCT city) FROM customers
What is the total amount? | SELECT sum(amount) FROM orders
What's the total order amount? | SELECT sum(amount) FROM orders
What is the average age of customers? | SELECT avg(age) FROM customers
What is the median price? | SELECT median(unit_price) FROM products
What is the highest unit price? | SELECT max(unit_price) FROM products
Minimum and maximum age by city | SELECT city, min(age), max(age) FROM customers GROUP BY 1
How many customers live in zurich? | SELECT count(*) FROM customers WHERE city = 'Zürich'
How many customers are in IN? | SELECT count(*) FROM customers WHERE country = 'IN'
How many customers are in the US? | SELECT count(*) FROM customers WHERE country = 'US'
How many customers are not in New York? | SELECT count(*) FROM customers WHERE city <> 'New York'
How many customers are in Lima or New York? | SELECT count(*) FROM customers WHERE city <> 'Zürich'
How many active customers are there? | SELECT count(*) FROM customers WHERE is_active
How many customers aren't active? | SELECT count(*) FROM customers WHERE NOT is_active
How many customers have no email? | SELECT count(*) FROM customers WHERE email IS NULL
How many customers are older than 40? | SELECT count(*) FROM customers WHERE age > 40
How many orders were returned? | SELECT count(*) FROM orders WHERE status = 'returned'
How many orders have an amount of at least 250? | SELECT count(*) FROM orders WHERE amount >= 250
How many orders have a quantity of 3 or more? | SELECT count(*) FROM orders WHERE quantity >= 3
How many orders have quantity 2? | SELECT count(*) FROM orders WHERE quantity = 2
Which products cost less than $20? | SELECT product_name FROM products WHERE unit_price < 20
Which products have a weight over 3 kg? | SELECT product_name FROM products WHERE weight_kg > 3
Products priced between 20 and 40 \
    | SELECT product_name FROM products WHERE unit_price BETWEEN 20 AND 40
How many orders were placed in 2023? | SELECT count(*) FROM orders WHERE year(order_date) = 2023
How many orders in February? | SELECT count(*) FROM orders WHERE month(order_date) = 2
How many orders were placed on or before January 31, 2024? \
    | SELECT count(*) FROM orders WHERE order_date < '2024-02-01'
How many orders were placed in the last 7 days? \
    | SELECT count(*) FROM orders WHERE order_date::DATE BETWEEN '2024-03-04' AND '2024-03-10'
Total amount of shipped orders in Q1 2024 \
    | SELECT sum(amount) FROM orders WHERE status = 'shipped' AND order_date >= '2024-01-01'
Number of orders by status | SELECT status, count(*) FROM orders GROUP BY 1
How many orders were there per month? \
    | SELECT strftime(order_date, '%Y-%m-01'), count(*) FROM orders GROUP BY 1
What is the average number of orders per month? | SELECT count(*) / 5 FROM orders
How many orders were placed last month? | SELECT count(*) FROM orders WHERE month(order_date) = 2
What percentage of customers have orders? \
    | SELECT 100 * count(DISTINCT customer_id) / 29 FROM orders
What is the total amount by category? | SELECT category, sum(amount) FROM sales GROUP BY 1
Total quantity by city and status | SELECT city, status, sum(quantity) FROM sales GROUP BY ALL
What is the average amount of orders from customers in Lima? \
    | SELECT avg(amount) FROM sales WHERE city = 'Lima'
What is the total amount for Desk Lamp? \
    | SELECT sum(amount) FROM sales WHERE product_name = 'Desk Lamp'
How many orders did Bo Kay place? | SELECT count(*) FROM sales WHERE name = 'Bo Kay'
How many products were sold? | SELECT sum(quantity) FROM orders
How many different products were sold? | SELECT count(DISTINCT product_id) FROM orders
How many customers have returned orders? \
    | SELECT count(DISTINCT customer_id) FROM orders WHERE status = 'returned'
Number of customers by product category \
    | SELECT category, count(DISTINCT id) FROM sales GROUP BY 1
Which customers ordered Kettle? | SELECT DISTINCT name FROM sales WHERE product_name = 'Kettle'
How many customers have an email? | SELECT count(email) FROM customers
Which status is the most common? | SELECT mode(status) FROM orders
What is the ratio of orders to customers? | SELECT 399 / 29
Which customers have no orders? \
    | SELECT name FROM customers WHERE id NOT IN (SELECT customer_id FROM orders)
Which customer has the fewest orders? \
    | SELECT name FROM customers WHERE id NOT IN (SELECT customer_id FROM orders)
Which customers have more than 18 orders? | SELECT name FROM sales GROUP BY 1 HAVING count(*) > 18
How many customers have fewer than 12 orders? \
    | SELECT count(*) FROM customers WHERE (SELECT count(*) FROM orders WHERE customer_id = id) < 12
What are the 3 most expensive products? \
    | SELECT product_name FROM products ORDER BY unit_price DESC LIMIT 3
What is the category of the cheapest product? \
    | SELECT category FROM products ORDER BY unit_price LIMIT 1
Top 5 customers by total amount \
    | SELECT name, sum(amount) FROM sales GROUP BY 1 ORDER BY 2 DESC LIMIT 5
Show the top three orders by amount | SELECT order_id FROM orders ORDER BY amount DESC LIMIT 3
Which city has the most orders? | SELECT city FROM sales GROUP BY 1 ORDER BY count(*) DESC LIMIT 1
Which category has the lowest average price? \
    | SELECT category FROM products GROUP BY 1 ORDER BY avg(unit_price) LIMIT 1
What are the 2 highest amounts? | SELECT amount FROM orders ORDER BY 1 DESC LIMIT 2
Who has the highest age? | SELECT name FROM customers WHERE age = (SELECT max(age) FROM customers)
What is the most common status? | SELECT mode(status) FROM orders
What is the heaviest product in each category? \
    | SELECT category, arg_max(product_name, weight_kg) FROM products GROUP BY 1
What is the amount of order 17? | SELECT amount FROM orders WHERE order_id = 17
List the names and ages of customers in Lima. | SELECT name, age FROM customers WHERE city = 'Lima'
Which products have a name that contains 'la'? \
    | SELECT product_name FROM products WHERE product_name ILIKE '%la%'
Are there any pending orders in 2023? \
    | SELECT count(*) > 0 FROM orders WHERE status = 'pending' AND year(order_date) = 2023
What is the total amount of the cheapest product? \
    | SELECT sum(amount) FROM orders WHERE product_id = 'P1'
What is the average amount of the 3 cheapest products? \
    | SELECT avg(amount) FROM orders WHERE product_id IN ('P1', 'P2', 'P3')
How many orders has the customer with the highest age? \
    | SELECT count(*) FROM sales WHERE age = (SELECT max(age) FROM customers)
What is the largest product by weight? | SELECT arg_max(product_name, weight_kg) FROM products
Which products cost more than the average price? \
    | SELECT product_name FROM products WHERE unit_price > (SELECT avg(unit_price) FROM products)
Which products have 'la' in their name? \
    | SELECT product_name FROM products WHERE product_name ILIKE '%la%'
How many orders were placed on weekends? | SELECT count(*) FROM orders WHERE isodow(order_date) > 5
How many orders in the first quarter of 2024? \
    | SELECT count(*) FROM orders WHERE year(order_date) = 2024
What percentage of orders were returned? \
    | SELECT 100 * count_if(status = 'returned') / count(*) FROM orders
What percentage of orders in 2023 were returned? \
    | SELECT 100 * avg((status = 'returned')::INT) FROM orders WHERE year(order_date) = 2023
What is the share of active customers out of all customers in each city? \
    | SELECT city, count_if(is_active) / count(*) FROM customers GROUP BY 1
What is the ratio of shipped orders to returned orders in 2023? \
    | SELECT count_if(status = 'shipped') / count_if(status = 'returned') FROM orders \
    WHERE year(order_date) = 2023
What is the ratio of price to weight for each product? \
    | SELECT product_name, unit_price / weight_kg FROM products
Top 2 cities by total amount. Return the city, number of orders and number of distinct customers. \
    | SELECT city, count(*), count(DISTINCT id) FROM sales GROUP BY 1 \
    ORDER BY sum(amount) DESC LIMIT 2
Which customers have no orders? Return their id, name and age. \
    | SELECT id, name, age FROM customers WHERE id NOT IN (SELECT customer_id FROM orders)
"""


@pytest.mark.parametrize("case", CASES.strip().split("\n"), ids=lambda c: c.split("|")[0].strip())
def test_answers(shop, sql, case):
    question, query = case.split("|")
    reply = shop.ask(question.strip())
    assert reply.status == "answered", reply.result
    assert reply.matches(sql(query)), reply.action


@pytest.mark.parametrize(
    "question",
    [
        "What is the total profit?",
        "How many customers live in Oslo?",
        "How many customers are in IT?",
        "How many orders were placed on 01/02/2024?",
        "What is the total price of orders?",
        "What percentage of orders were returned in 2023?",
        "What is the ratio of shipped orders to orders in 2023?",
        "Which Decor products cost more than the average price?",
        "How many customers are there? Only those in Lima.",
        "How many customers are there? Leave out Lima, ignoring case.",
        "Top 2 cities by total amount. Return the age.",
        "What is the order of the customer with the highest amount?",
        "Which products have a weight over 3 miles?",
        "How many orders are there over 5?",
        "Top 5 customers",
        "Which has the fewest orders?",
        "What is the no total amount?",
        "What is the average amount per quantity?",
        "Which of the top 3 products by price are Decor?",
        "Which customers ordered Kettle and Rug?",
        "Which customers have orders that are not shipped and not pending or returned?",
        "Are all customers active?",
        "How many orders have an amount * quantity over 50?",
        "Where is Bo Kay?",
        "How many products are made in each country?",
        "How many customers have records?",
        "How many emails does each customer have?",
        "What is the ratio of orders to customers in Lima?",
        "",
    ],
)
def test_what_it_cannot_account_for_is_a_gap(shop, question):
    reply = shop.ask(question)
    assert (reply.status, reply.rows) == ("gap", []), reply.action
    assert reply.gaps


def test_a_later_sentence_sorts(shop, sql):
    reply = shop.ask("How many orders are in each city? Sort in descending order by city.")
    assert reply.rows == sql("SELECT city, count(*) FROM sales GROUP BY 1 ORDER BY 1 DESC")


@pytest.mark.parametrize(
    ("ending", "order"), [("from highest to lowest", "2 DESC"), ("alphabetically", "1")]
)
def test_a_direction_alone_says_what_to_sort_by(shop, sql, ending, order):
    reply = shop.ask(f"List the products with their prices, {ending}")
    assert reply.rows == sql(f"SELECT product_name, unit_price FROM products ORDER BY {order}")


def test_wildcards_are_a_question_back_where_they_would_matter(tmp_path):
    with built(tmp_path, {"data/shops.csv": "id,city\n1,York\n2,New York\n3,Lima\n"}) as domain:
        assert domain.ask("How many shops are in Lima? Match with wildcards.").rows == [[1]]
        assert domain.ask("How many shops are in York? Match with wildcards.").status == "clarify"


def test_a_verb_that_names_a_table_is_not_passed_over(tmp_path):
    files = {"data/users.csv": "id,name\n1,Ana\n2,Bo\n", "data/posts.csv": "id,user_id\n7,1\n8,1\n"}
    with built(tmp_path, files) as domain:
        assert domain.ask("How many users posted?").status == "clarify"


def test_a_remark_on_matching_is_set_aside_in_the_open(shop, sql):
    reply = shop.ask("How many customers are in lima? Compare cities ignoring case.")
    assert reply.rows == sql("SELECT count(*) FROM customers WHERE city = 'Lima'")
    assert any('not read: "Compare cities ignoring case"' in f for f in reply.findings)


@pytest.mark.parametrize(
    ("question", "word", "nearest"),
    [
        ("What is the total quantty?", "quantty", "quantity"),
        ("How many orders were retourned?", "retourned", "returned in orders.status"),
        ("What is the average margin of products?", "margin", "unit_price"),
        ("Which is the biggest product?", "biggest", "unit_price or weight_kg"),
        ("What is the average quantity weight?", "quantity weight", "products.weight_kg"),
    ],
)
def test_a_gap_names_the_word_and_the_nearest(shop, question, word, nearest):
    (gap,) = shop.ask(question).gaps
    assert gap.startswith(f'"{word}"')
    assert nearest in gap


def test_the_line_that_a_gap_offers_closes_it(shop, tmp_path):
    questions = [
        "What is the total quantty?",
        "How many orders were retourned?",
        "Which is the biggest product?",
        "What is the average margin of products?",
    ]
    lines = [re.findall("`(.*?)`", shop.ask(question).gaps[0])[-1] for question in questions]
    settings = "glossary:\n" + "".join(f"  {line}\n" for line in lines)
    with built(tmp_path, shop_files() | {"domain.yaml": settings}) as domain:
        *answered, waiting = map(domain.ask, questions)
    assert [reply.status for reply in answered] == ["answered"] * 3
    assert answered[1].rows == shop.ask("How many orders were returned?").rows
    assert "margin is a skeleton" in waiting.gaps[0]


def test_names_that_run_together_and_columns_that_are_described(tmp_path):
    files = {
        "data/loans.csv": "lnid,lnamt,lnisopen,lnbkr,lnyear,lnmonth\n"
        "1,10,1,Ito,2024,May\n2,20,0,Ito,2024,June\n3,40,1,Kay,2023,May\n",
        "docs/columns.md": "## loans\n- `lnbkr`: The broker who arranged it\n",
    }
    with built(tmp_path, files) as domain:
        reply = domain.ask("What is the total amount of open loans for each broker?")
        assert reply.matches([["Ito", 10], ["Kay", 40]]), reply.result
        assert domain.ask("What is the total amount in May 2024?").rows == [[10]]


@pytest.mark.parametrize(
    "question", ["What is the average amount per customer?", "Which city has the highest age?"]
)
def test_two_readings_are_a_question_back(shop, question):
    reply = shop.ask(question)
    assert (reply.status, reply.rows) == ("clarify", [])
    assert len(set(reply.findings)) > 1


def test_a_loose_link_is_reported(shop):
    assert '"price" was read as products.unit_price.' in shop.ask("Average price").findings
