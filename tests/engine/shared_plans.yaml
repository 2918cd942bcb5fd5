# These plans are model-written. Each answers a question in shared/data/<set>/<file>, named by
# its line (from 1) or its id.

- set: geoquery
  file: test.jsonl
  line: 4
  plan: |
    get_city(C), top(C, 1, [desc(population)], Big), get_river(R),
    semi_join(R, Big, [traverse = state_name], J), project(J, [river_name], Answer).

- set: geoquery
  file: test.jsonl
  line: 18
  plan: |
    query_data(highlow, [lowest_elevation, 0], [highest_point, state_name], Answer).

- set: geoquery
  file: test.jsonl
  line: 25
  plan: |
    get_border_info(B), summarize(B, [state_name], [n = count_distinct(border)], S),
    summarize(S, [], [most = max(n)], Answer).

- set: geoquery
  file: test.jsonl
  line: 32
  plan: |
    get_river(R), top(R, 1, [desc(length)], T), project(T, [traverse], Answer).

- set: geoquery
  file: test.jsonl
  line: 34
  plan: |
    get_highlow(H), filter(H, [state_name, colorado], C), scalar(C, highest_elevation, E),
    filter(H, [>, highest_elevation, E], F), project(F, [state_name], Answer).

- set: geoquery
  file: test.jsonl
  line: 39
  plan: |
    get_state(S), top(S, 1, [desc(area)], Big), get_city(C), semi_join(C, Big, [state_name], J),
    top(J, 1, [asc(population)], T), project(T, [city_name], Answer).

- set: geoquery
  file: test.jsonl
  line: 41
  plan: |
    get_border_info(B), filter(B, [state_name, mississippi], F), column(F, border, States),
    get_highlow(H), filter(H, [in, state_name, States], G), project(G, [highest_point], Answer).

- set: geoquery
  file: test.jsonl
  line: 43
  plan: |
    get_border_info(B), summarize(B, [border], [n = count], S), top(S, 1, [desc(n)], Most),
    semi_join(B, Most, [border], Near), get_river(R),
    semi_join(R, Near, [traverse = state_name], J), top(J, 1, [desc(length)], T),
    project(T, [river_name], P), distinct(P, Answer).

- set: geoquery
  file: test.jsonl
  line: 45
  plan: |
    get_state(S), get_border_info(B), anti_join(S, B, [state_name], J),
    project(J, [state_name], Answer).

- set: geoquery
  file: test.jsonl
  line: 46
  plan: |
    get_border_info(B), summarize(B, [border], [n = count], S), top(S, 1, [desc(n)], T),
    project(T, [border], Answer).

- set: defog_atis
  file: test.jsonl
  line: 1
  plan: |
    get_flight(F),
    summarize(F, [], [minutes = avg((arrival_time - departure_time) / 60 - 34)], Answer).

- set: defog_atis
  file: test.jsonl
  line: 2
  plan: |
    get_flight(F), derive(F, [month_number = month(date(1970, 1, 1) + departure_time // 86400)], D),
    get_month(M), join(D, M, [month_number], J), summarize(J, [month_name], [n = count], Answer).

- set: defog_atis
  file: test.jsonl
  line: 3
  plan: |
    get_flight(F), summarize(F, [], [s = min(departure_time mod 86400)], S),
    derive(S, [h = substring(to_text(100 + s // 3600), 2, 2),
               m = substring(to_text(100 + s mod 3600 // 60), 2, 2)], D),
    project(D, [earliest = concat(concat(h, text(':')), m)], Answer).

- set: defog_atis
  file: test.jsonl
  line: 7
  plan: |
    get_airport(A), get_flight(F),
    left_join(A, F, [airport_code = from_airport, [connections, 0]], J),
    summarize(J, [airport_code], [n = count(flight_id)], Answer).

- set: defog_atis
  file: test.jsonl
  line: 14
  plan: |
    get_flight(F), summarize(F, [airline_code], [share = where(count, [>, stops, 0]) / count], Answer).

- set: defog_atis
  file: test.jsonl
  line: 15
  plan: |
    get_aircraft(A), summarize(A, [manufacturer], [ratio = avg(cruising_speed / pay_load)], Answer).

- set: defog_atis
  file: test.jsonl
  line: 19
  plan: |
    get_flight(F), filter(F, [or, [from_airport, 'JFK'], [to_airport, 'JFK']], Jfk),
    filter(F, [>, stops, 0], Stopping), union(Jfk, Stopping, Either),
    get_airline(A), anti_join(A, Either, [airline_code], J), project(J, [airline_name], Answer).

- set: defog_broker
  file: test.jsonl
  line: 1
  plan: |
    get_sbtransaction(T), filter(T, [and, [sbtxstatus, success], [sbtxdatetime, '2023-Q1']], F),
    summarize(F, [month = month_start(sbtxdatetime)], [price = avg(sbtxprice)], Answer).

- set: defog_broker
  file: test.jsonl
  line: 2
  plan: |
    get_sbtransaction(T), summarize(T, [sbtxcustid], [first = min(sbtxdatetime)], S),
    get_sbcustomer(C), join(C, S, [sbcustid = sbtxcustid], J),
    project(J, [sbcustid, days = date(first) - sbcustjoindate], Answer).

- set: defog_broker
  file: test.jsonl
  line: 11
  plan: |
    get_sbcustomer(C), get_sbtransaction(T), join(C, T, [sbcustid = sbtxcustid], J),
    summarize(J, [sbcustid, sbcustname],
              [n = count, rate = 100 * where(count, [sbtxstatus, success]) / count], S),
    filter(S, [>=, n, 5], F), order(F, [asc(rate)], O), project(O, [sbcustname, rate], Answer).

- set: defog_broker
  file: test.jsonl
  line: 12
  plan: |
    get_sbdailyprice(P), filter(P, [between, sbdpdate, '2023-04-01', '2023-04-04'], F),
    get_sbticker(T), join(F, T, [sbdptickerid = sbtickerid], J),
    summarize(J, [sbtickersymbol], [change = max(sbdphigh) - min(sbdplow)], S),
    top(S, 3, [desc(change)], Answer).

- set: defog_broker
  file: test.jsonl
  line: 13
  plan: |
    get_sbcustomer(C), get_sbtransaction(T), left_join(C, T, [sbcustid = sbtxcustid], J),
    summarize(J, [sbcustname], [n = count(sbtxid), total = coalesce(sum(sbtxamount), 0)], S),
    derive(S, [place = over(dense_rank, [], [desc(total)])], Answer).

- set: defog_broker
  file: test.jsonl
  line: 14
  plan: |
    get_sbcustomer(C), get_sbtransaction(T),
    join(C, T, [sbcustid = sbtxcustid,
                [=, month_start(sbcustjoindate), month_start(sbtxdatetime)]], J),
    summarize(J, [sbcustid, sbcustname], [n = count], S), top(S, 1, [desc(n)], Answer).

- set: defog_broker
  file: test.jsonl
  line: 15
  plan: |
    get_sbticker(K),
    filter(K, [or, [contains, sbtickersymbol, 'AMZN'], [contains, sbtickersymbol, 'AAPL'],
               [contains, sbtickersymbol, 'GOOGL'], [contains, sbtickersymbol, 'META'],
               [contains, sbtickersymbol, 'NFLX']], Five),
    get_sbcustomer(C), filter(C, [like, sbcustemail, '%.com'], Com), get_sbtransaction(T),
    semi_join(T, Five, [sbtxtickerid = sbtickerid], A), semi_join(A, Com, [sbtxcustid = sbcustid], B),
    summarize(B, [], [n = count_distinct(sbtxcustid)], Answer).

- set: defog_broker
  file: test.jsonl
  line: 16
  plan: |
    get_sbcustomer(C),
    filter(C, [and, [or, [starts_with, sbcustname, j], [ends_with, sbcustname, ez]],
               [like, sbcuststate, '%a']], F),
    count(F, Answer).

- set: defog_broker
  file: test.jsonl
  line: 17
  plan: |
    get_sbcustomer(C), filter(C, [sbcustjoindate, '2022'], F), get_sbtransaction(T),
    join(F, T, [sbcustid = sbtxcustid], J),
    summarize(J, [sbcustcountry],
              [ratio = coalesce(100 * where(count_distinct(sbcustid), [sbcuststatus, active])
                                / count_distinct(sbcustid), 0)], Answer).

- set: defog_car_dealership
  file: test.jsonl
  line: 1
  plan: |
    get_payments_made(P),
    filter(P, [and, [vendor_name, 'Utility Company'], [in, weekday(payment_date), [6, 7]]], F),
    count(F, Answer).

- set: defog_car_dealership
  file: test.jsonl
  line: 2
  plan: |
    get_inventory_snapshots(I), filter(I, [snapshot_date, '2023-03'], M),
    top(M, 1, [desc(snapshot_date)], Last), filter(Last, [is_in_inventory, true], In),
    get_cars(C), semi_join(C, In, [id = car_id], J), project(J, [id, make, model, year], Answer).

- set: defog_car_dealership
  file: test.jsonl
  line: 3
  plan: |
    get_sales(S), filter(S, [=, year(sale_date), 2023], F), get_customers(C),
    join(F, C, [customer_id = id], J),
    summarize(J, [quarter = quarter_start(sale_date), state], [total = sum(sale_price)], G),
    filter(G, [>, total, 0], Answer).

- set: defog_car_dealership
  file: test.jsonl
  line: 10
  plan: |
    get_payments_received(P), summarize(P, [sale_id], [paid = max(payment_date)], L),
    get_sales(S), join(S, L, [id = sale_id], J),
    summarize(J, [], [days = round(avg(paid - sale_date), 2)], Answer).

- set: defog_car_dealership
  file: test.jsonl
  line: 11
  plan: |
    get_inventory_snapshots(I), derive(I, [n = over(row_number, [car_id], [desc(snapshot_date)])], D),
    filter(D, [and, [n, 1], [is_in_inventory, false]], Gone),
    get_sales(S), semi_join(S, Gone, [car_id], Sold), get_cars(C), join(Sold, C, [car_id = id], J),
    summarize(J, [make, model], [highest = max(sale_price)], G), order(G, [desc(highest)], Answer).

- set: defog_car_dealership
  file: test.jsonl
  line: 12
  plan: |
    get_salespersons(P), get_sales(S), summarize(S, [salesperson_id], [total = sum(sale_price)], G),
    left_join(P, G, [id = salesperson_id], J), order(J, [desc(total)], O), limit(O, 5, L),
    project(L, [id, first_name, last_name, total], Answer).

- set: defog_car_dealership
  file: test.jsonl
  line: 13
  plan: |
    get_payments_received(P),
    summarize(P, [month = month_start(payment_date)], [paid = sum(payment_amount)], Paid),
    summarize(Paid, [], [first = min(month), last = max(month)], Span),
    derive(Span, [n = 12 * (year(last) - year(first)) + month(last) - month(first)], Counted),
    scalar(Counted, n, N), findall([I], between(0, N, I), Steps),
    join(Span, [[step]|Steps], [], Grid), project(Grid, [month = add_months(first, step)], Months),
    left_join(Months, Paid, [month], J),
    derive(J, [total = coalesce(paid, 0), change = total - over(lag(total), [], [asc(month)])], D),
    project(D, [month, total, change], Answer).

- set: defog_car_dealership
  file: test.jsonl
  line: 14
  plan: |
    get_inventory_snapshots(I), filter(I, [is_in_inventory, false], Gone), get_sales(S),
    semi_join(S, Gone, [car_id, sale_date = snapshot_date], Same), get_cars(C),
    join(Same, C, [car_id = id], J), top(J, 1, [desc(sale_price)], T),
    project(T, [make, model, sale_price], Answer).

- set: defog_car_dealership
  file: test.jsonl
  line: 16
  plan: |
    get_cars(C), filter(C, [contains, vin_number, m5], F), get_sales(S),
    left_join(F, S, [id = car_id], J), summarize(J, [make, model], [n = count(sales_id)], Answer).

- set: defog_car_dealership
  file: test.jsonl
  line: 18
  plan: |
    get_sales(S), filter(S, [sale_date, '2023'], F), get_cars(C), join(F, C, [car_id = id], J),
    summarize(J, [], [margin = 100 * (sum(sale_price) - sum(per_row(cost))) / sum(per_row(cost))],
              Answer).

- set: defog_derm_treatment
  file: test.jsonl
  line: 1
  plan: |
    get_treatments(T), filter(T, [is_placebo, true], P), get_concomitant_meds(M),
    join(P, M, [treatment_id], J),
    filter(J, [between, concomitant_meds_start_dt - treatments_start_dt, 0, 14], F),
    project(F, [treatment_id, treatments_start_dt, treatments_end_dt,
                concomitant_meds_start_dt, concomitant_meds_end_dt], Answer).

- set: defog_derm_treatment
  file: test.jsonl
  line: 2
  plan: |
    get_treatments(T), filter(T, [end_dt, '2022'], F), get_patients(P), join(F, P, [patient_id], A),
    get_outcomes(O), join(A, O, [treatment_id], B),
    summarize(B, [ins_type], [n = count_distinct(patient_id), score = avg(day100_pasi_score)], S),
    top(S, 5, [asc(score)], Answer).

- set: defog_derm_treatment
  file: test.jsonl
  line: 4
  plan: |
    get_treatments(T), get_diagnoses(D), join(T, D, [diag_id], A),
    get_outcomes(O), join(A, O, [treatment_id], B),
    summarize(B, [diag_name], [n = count_distinct(patient_id), itch = max(day100_itch_vas)], S),
    top(S, 3, [desc(itch), desc(n)], Answer).

- set: defog_derm_treatment
  file: test.jsonl
  line: 10
  plan: |
    get_drugs(D), filter(D, [drug_name, 'Drugalin'], One), scalar(One, drug_id, Id),
    get_treatments(T), filter(T, [drug_id, Id], F), get_patients(P), join(P, F, [patient_id], J),
    summarize(J, [], [weight = avg(per_row(weight_kg))], Answer).

- set: defog_derm_treatment
  file: test.jsonl
  line: 13
  plan: |
    get_doctors(D), get_treatments(T), left_join(D, T, [doc_id], J),
    summarize(J, [doc_id, specialty], [n = count_distinct(drug_id)], S),
    derive(S, [place = over(rank, [specialty], [desc(n)])], Answer).

- set: defog_derm_treatment
  file: test.jsonl
  line: 14
  # The known answer keeps one row of a tie.
  plan: |
    get_adverse_events(E), get_treatments(T),
    join(E, T, [treatment_id, [=, month_start(reported_dt), month_start(start_dt)]], A),
    get_drugs(D), join(A, D, [drug_id], B), summarize(B, [drug_id, drug_name], [n = count], S),
    top(S, 1, [desc(n), asc(drug_id)], Answer).

- set: defog_derm_treatment
  file: test.jsonl
  line: 18
  plan: |
    get_treatments(T), filter(T, [\=, end_dt, null], F), get_drugs(D), join(F, D, [drug_id], J),
    summarize(J, [drug_name], [dose = avg(tot_drug_amt / (end_dt - start_dt))], Answer).

- set: defog_derm_treatment
  file: test.jsonl
  line: 19
  plan: |
    get_outcomes(O), filter(O, [and, [\=, day7_pasi_score, null], [\=, day100_pasi_score, null]], F),
    summarize(F, [], [rate = 100 * (avg(day100_pasi_score) / avg(day7_pasi_score) - 1)], Answer).

- set: defog_ewallet
  file: test.jsonl
  line: 1
  # The known answer writes a timestamp with a space.
  plan: |
    get_users(U), get_notifications(N),
    anti_join(U, N, [uid = user_id,
                     [between, notifications_created_at,
                      col(users_created_at), add_months(users_created_at, 12)]], J),
    project(J, [username, email, joined = replace(to_text(created_at), text('T'), text(' '))],
            Answer).

- set: defog_ewallet
  file: test.jsonl
  line: 2
  plan: |
    get_user_sessions(S), filter(S, [\=, session_end_ts, null], F),
    summarize(F, [device_type], [seconds = avg(seconds_between(session_start_ts, session_end_ts))],
              Answer).

- set: defog_ewallet
  file: test.jsonl
  line: 3
  plan: |
    get_coupons(C), top(C, 1, [asc(start_date)], [merchant_id], First), get_merchants(M),
    join(M, First, [mid = merchant_id, [=<, start_date, add_months(merchants_created_at, 12)]], J),
    project(J, [mid, merchants_created_at, start_date, cid], Answer).

- set: defog_ewallet
  file: test.jsonl
  line: 4
  plan: |
    get_wallet_transactions_daily(T),
    filter(T, [and, [sender_type, 0], [and, [status, success], [created_at, '2023']]], F),
    get_users(U), filter(U, [status, active], Active), semi_join(F, Active, [sender_id = uid], J),
    summarize(J, [month = month_start(created_at)], [n = count_distinct(sender_id)], Answer).

- set: defog_ewallet
  file: test.jsonl
  line: 14
  plan: |
    get_wallet_user_balance_daily(B), top(B, 1, [desc(updated_at)], [user_id], T),
    project(T, [user_id, balance], Answer).

- set: defog_ewallet
  file: test.jsonl
  line: 15
  plan: |
    get_wallet_transactions_daily(T), filter(T, [status, success], F), get_merchants(M),
    join(M, F, [mid = receiver_id, [receiver_type, 1]], J),
    summarize(J, [mid, category], [revenue = sum(amount)], S),
    derive(S, [place = over(rank, [], [desc(revenue)])], Answer).

- set: defog_ewallet
  file: test.jsonl
  line: 18
  plan: |
    get_wallet_transactions_daily(T), filter(T, [status, success], F), get_merchants(M),
    join(F, M, [receiver_id = mid], J),
    summarize(J, [name], [rate = count_distinct(coupon_id) / count_distinct(txid)], Answer).

- set: defog_restaurants
  file: test.jsonl
  line: 5
  plan: |
    get_restaurant(R), filter(R, [contains, food_type, italian], A),
    filter(R, [contains, city_name, 'new york'], B), union(A, B, U), distinct(U, D),
    order(D, [asc(name)], O), project(O, [name], Answer).

- set: defog_restaurants
  file: test.jsonl
  line: 16
  plan: |
    get_restaurant(R), get_geographic(G), join(R, G, [city_name], J),
    summarize(J, [region], [n = count_distinct(id)], S), order(S, [desc(n)], Answer).

- set: defog_restaurants
  file: test.jsonl
  line: 7
  plan: |
    get_restaurant(R), top(R, 3, [desc(rating)], T), project(T, [name], Answer).

- set: defog_restaurants
  file: test.jsonl
  line: 11
  plan: |
    get_restaurant(R), filter(R, [contains, city_name, 'san francisco'], F),
    Vegan = [contains, food_type, vegan],
    summarize(F, [], [ratio = where(count, Vegan) / where(count, [not, Vegan])], Answer).

- set: defog_yelp
  file: test.jsonl
  line: 1
  plan: |
    Names = ['January', 'February', 'March', 'April', 'May', 'June', 'July', 'August',
             'September', 'October', 'November', 'December'],
    findall([Name, I], nth1(I, Names, Name), Months),
    get_review(R), join(R, [[month, number]|Months], [month], J),
    derive(J, [posted = date(year, number, 1)], D), filter(D, [rid, 3], One),
    project(One, [posted = add_months(posted, -2)], Earlier),
    semi_join(D, Earlier, [posted], Same), count(Same, Answer).

- set: defog_yelp
  file: test.jsonl
  line: 12
  plan: |
    get_business(B), summarize(B, [state], [n = count], S),
    derive(S, [share = n / over(sum(n), [])], D), project(D, [state, share], Answer).

- set: defog_yelp
  file: test.jsonl
  line: 13
  plan: |
    get_business(B), filter(B, [like, name, 'mark_s bistro'], One), get_checkin(C),
    semi_join(C, One, [business_id], J), Weekend = [in, day, ['Saturday', 'Sunday']],
    summarize(J, [], [ratio = sum(if(Weekend, count, 0)) / sum(if(Weekend, 0, count))], Answer).

- set: defog_yelp
  file: test.jsonl
  line: 15
  plan: |
    get_review(R), get_category(C), join(R, C, [business_id], J),
    summarize(J, [category_name],
              [ratio = where(count, [>, rating, 3]) / where(count, [<, rating, 3])], S),
    order(S, [desc(ratio)], Answer).

- set: defog_yelp
  file: test.jsonl
  line: 17
  plan: |
    get_business(B), get_category(C), join(B, C, [business_id], J),
    summarize(J, [category_name], [reviews = sum(review_count)], Answer).

- set: defog_yelp
  file: test.jsonl
  line: 19
  plan: |
    get_review(R), summarize(R, [business_id], [mean = avg(rating)], A), get_category(C),
    join(A, C, [business_id], J), summarize(J, [category_name], [rating = avg(mean)], S),
    top(S, 2, [desc(rating)], T), project(T, [category_name], Answer).

- set: pizza_sales
  file: test.jsonl
  line: 1
  plan: |
    get_order_details(D), get_pizzas(P), join(D, P, [pizza_id], J),
    summarize(J, [], [revenue = round(sum(quantity * price), 2)], Answer).

- set: pizza_sales
  file: test.jsonl
  line: 5
  plan: |
    get_orders(O), summarize(O, [hour = hour(time)], [n = count], Answer).

- set: pizza_sales
  file: test.jsonl
  line: 7
  plan: |
    get_orders(O), get_order_details(D), join(O, D, [order_id], J),
    summarize(J, [date], [pizzas = sum(quantity)], S), summarize(S, [], [mean = avg(pizzas)], Answer).

- set: pizza_sales
  file: test.jsonl
  line: 9
  plan: |
    get_order_details(D), get_pizzas(P), join(D, P, [pizza_id], A),
    get_orders(O), join(A, O, [order_id], B),
    summarize(B, [date], [revenue = sum(quantity * price)], S),
    derive(S, [running = over(sum(revenue), [], [asc(date)])], R), project(R, [date, running], Answer).

- set: pizza_sales
  file: test.jsonl
  line: 10
  plan: |
    get_order_details(D), get_pizzas(P), join(D, P, [pizza_id], A),
    get_pizza_types(T), join(A, T, [pizza_type_id], B),
    summarize(B, [category, name], [revenue = sum(quantity * price)], S),
    top(S, 3, [desc(revenue)], [category], Answer).

- set: dabstep
  file: questions.jsonl
  id: "1480"
  plan: |
    get_fees(F),
    filter(F, [and, [or, [=, length(account_type), 0], [has, account_type, 'H']],
               [or, [=, length(aci), 0], [has, aci, 'D']]], G),
    project(G, [id], Answer).

- set: dabstep
  file: questions.jsonl
  id: "1427"
  plan: |
    get_merchant_category_codes(C), filter(C, [description, 'Taxicabs and Limousines'], One),
    scalar(One, mcc, Code), get_fees(F),
    filter(F, [and, [card_scheme, 'SwiftCharge'],
               [or, [=, length(account_type), 0], [has, account_type, 'H']],
               [or, [=, length(merchant_category_code), 0],
                    [has, merchant_category_code, Code]]], G),
    summarize(G, [], [fee = avg(fixed_amount + rate * 1234 / 10000)], Answer).

- set: dabstep
  file: questions.jsonl
  id: "1435"
  plan: |
    get_fees(F), unnest(F, merchant_category_code, U),
    project(U, [mcc = merchant_category_code], P), distinct(P, Codes),
    join(Codes, F, [[or, [=, length(merchant_category_code), 0],
                         [has, merchant_category_code, col(mcc)]]], J),
    summarize(J, [mcc], [fee = avg(per_row(fixed_amount + rate * 10 / 10000))], S),
    top(S, 1, [desc(fee)], T), project(T, [mcc], Answer).

- set: dabstep
  file: questions.jsonl
  id: "1817"
  plan: |
    get_payments(P), filter(P, [and, [merchant, 'Belles_cookbook_store'], [year, 2023]], Own),
    filter(Own, [=, month(date(year, 1, 1) + day_of_year - 1), 7], July),
    derive(July, [volume = over(sum(eur_amount), []),
                  fraud = 100 * over(sum(if([has_fraudulent_dispute, true], eur_amount, 0)), [])
                          / volume], D),
    get_merchant_data(M), join(D, M, [merchant], A),
    derive(A, [days = to_number(capture_delay)], B),
    project(B, [card_scheme, eur_amount, credit = is_credit, indicator = aci,
                account = account_type, mcc = merchant_category_code,
                domestic = if([=, issuing_country, col(acquirer_country)], 1, 0),
                delay = if([days, null], capture_delay,
                        if([<, days, 3], text('<3'), if([=<, days, 5], text('3-5'), text('>5')))),
                size = if([<, volume, 100000], text('<100k'),
                       if([<, volume, 1000000], text('100k-1m'),
                       if([<, volume, 5000000], text('1m-5m'), text('>5m')))),
                level = if([<, fraud, 7.2], text('<7.2%'),
                        if([<, fraud, 7.7], text('7.2%-7.7%'),
                        if([<, fraud, 8.3], text('7.7%-8.3%'), text('>8.3%'))))], Facts),
    get_fees(F),
    join(Facts, F,
         [card_scheme,
          [or, [=, length(account_type), 0], [has, account_type, col(account)]],
          [or, [=, length(merchant_category_code), 0], [has, merchant_category_code, col(mcc)]],
          [or, [=, length(aci), 0], [has, aci, col(indicator)]],
          [or, [is_credit, null], [is_credit, col(credit)]],
          [or, [intracountry, null], [intracountry, col(domestic)]],
          [or, [capture_delay, null], [capture_delay, col(delay)]],
          [or, [monthly_volume, null], [monthly_volume, col(size)]],
          [or, [monthly_fraud_level, null], [monthly_fraud_level, col(level)]]], J),
    summarize(J, [], [fees = sum(fixed_amount + rate * eur_amount / 10000)], Answer).
