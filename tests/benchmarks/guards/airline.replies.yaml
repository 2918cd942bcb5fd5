# Model-written: a language model's replies to specgen's own prompts, by step, action and try.
# ⟦A:B⟧ stands for the characters A to B of the policy, with its spacing made single.
- step: GuardDraft
  for: book_reservation
  try: 1
  reply:
    rules: |
      source("policy.md", "Airline Agent Policy").
      predicate(book_reservation, "we book the trip").
      predicate(own, "the booking is for the caller").
      predicate(passenger_count(number), "the request names {1} passengers").
      predicate(incomplete_passengers(number), "{1} passengers lack a ⟦1909:1930⟧ or date of birth").
      predicate(trip_type(text), "the trip type is {1}").
      predicate(leg_count(number), "the request lists {1} flights").
      predicate(starts_at_origin, "the first flight leaves from the trip's origin").
      predicate(ends_at_destination, "the last flight arrives at the trip's destination").
      predicate(ends_at_origin, "the last flight returns to the trip's origin").
      predicate(reaches_destination, "a flight arrives at the trip's destination").
      predicate(leg_status(leg, text), "the status of flight {1} is {2}").
      predicate(times_listed(leg, number), "flight {1} is listed {2} times").
      predicate(seats(leg, number), "flight {1} has {2} seats left in the cabin").
      predicate(follows_on(leg), "flight {1} leaves from where the one before it arrives, and not on an earlier day").
      predicate(tier(text), "the caller's membership is {1}").
      predicate(trip_cabin(text), "the cabin is {1}").
      predicate(free_bags_each(number), "each passenger has {1} free checked bags").
      predicate(total_bags(number), "the request is for {1} checked bags in all").
      predicate(paid_bags(number), "the request counts {1} bags as paid").
      predicate(insured_passengers(number), "insurance is bought for {1} passengers").
      predicate(fare(number), "the flights cost {1} dollars for each passenger").
      predicate(amount_paid(number), "the payments add up to {1} dollars").
      predicate(certificates(number), "{1} travel certificates are used").
      predicate(credit_cards(number), "{1} credit cards are used").
      predicate(gift_cards(number), "{1} gift cards are used").
      predicate(in_profile(method), "payment method {1} is in the caller's profile").
      predicate(times_used(method, number), "payment method {1} is listed {2} times").
      predicate(charged(method, number), "payment method {1} is charged {2} dollars").
      predicate(prepaid(method), "payment method {1} has a limited balance").
      predicate(balance(method, number), "payment method {1} has a balance of {2} dollars").
      rule(regular_basic_economy, defeasible, c, free_bags_each(0), [tier(regular), trip_cabin(basic_economy)]).
      quote(regular_basic_economy, "⟦2339:2406⟧").
      rule(regular_economy, defeasible, c, free_bags_each(1), [tier(regular), trip_cabin(economy)]).
      quote(regular_economy, "⟦2408:2453⟧").
      rule(regular_business, defeasible, c, free_bags_each(2), [tier(regular), trip_cabin(business)]).
      quote(regular_business, "⟦2459:2506⟧").
      rule(silver_basic_economy, defeasible, c, free_bags_each(1), [tier(silver), trip_cabin(basic_economy)]).
      quote(silver_basic_economy, "⟦2533:2599⟧").
      rule(silver_economy, defeasible, c, free_bags_each(2), [tier(silver), trip_cabin(economy)]).
      quote(silver_economy, "⟦2601:2646⟧").
      rule(silver_business, defeasible, c, free_bags_each(3), [tier(silver), trip_cabin(business)]).
      quote(silver_business, "⟦2601:2699⟧").
      rule(gold_basic_economy, defeasible, c, free_bags_each(2), [tier(gold), trip_cabin(basic_economy)]).
      quote(gold_basic_economy, "⟦2726:2790⟧").
      rule(gold_economy, defeasible, c, free_bags_each(3), [tier(gold), trip_cabin(economy)]).
      quote(gold_economy, "⟦2792:2837⟧").
      rule(gold_business, defeasible, c, free_bags_each(3), [tier(gold), trip_cabin(business)]).
      quote(gold_business, "⟦2792:2890⟧").
      rule(allowed, defeasible, p, book_reservation, [free_bags_each(F)]).
      quote(allowed, "⟦89:151⟧").
      rule(anothers, defeasible, o, ~book_reservation, [~own]).
      quote(anothers, "⟦1723:1772⟧").
      rule(too_many_passengers, defeasible, o, ~book_reservation, [passenger_count(N), N > 5]).
      quote(too_many_passengers, "⟦1827:1876⟧").
      rule(no_passengers, defeasible, o, ~book_reservation, [passenger_count(N), N < 1]).
      quote(no_passengers, "⟦1936:1968⟧").
      rule(missing_details, defeasible, o, ~book_reservation, [incomplete_passengers(N), N > 0]).
      quote(missing_details, "⟦1897:1968⟧").
      rule(no_flights, defeasible, o, ~book_reservation, [leg_count(N), N < 1]).
      quote(no_flights, "⟦1769:1811⟧").
      rule(wrong_origin, defeasible, o, ~book_reservation, [~starts_at_origin]).
      quote(wrong_origin, "⟦1769:1811⟧").
      rule(wrong_destination, defeasible, o, ~book_reservation, [trip_type(one_way), ~ends_at_destination]).
      quote(wrong_destination, "⟦1769:1811⟧").
      rule(no_return, defeasible, o, ~book_reservation, [trip_type(round_trip), ~ends_at_origin]).
      quote(no_return, "⟦1769:1811⟧").
      rule(misses_destination, defeasible, o, ~book_reservation, [trip_type(round_trip), ~reaches_destination]).
      quote(misses_destination, "⟦1769:1811⟧").
      rule(broken_route, defeasible, o, ~book_reservation, [~follows_on(L)]).
      quote(broken_route, "⟦1769:1811⟧").
      rule(repeated_flight, defeasible, o, ~book_reservation, [times_listed(L, N), N > 1]).
      quote(repeated_flight, "⟦1769:1811⟧").
      rule(not_bookable, defeasible, o, ~book_reservation, [~leg_status(L, available)]).
      quote(not_bookable, "⟦1570:1616⟧").
      rule(no_seats, defeasible, o, ~book_reservation, [seats(L, S), passenger_count(P), S < P]).
      quote(no_seats, "⟦1488:1525⟧").
      rule(too_few_paid, defeasible, o, ~book_reservation, [free_bags_each(F), passenger_count(P), total_bags(T), paid_bags(N), N < T - F * P]).
      quote(too_few_paid, "⟦2892:2924⟧").
      rule(too_many_paid, defeasible, o, ~book_reservation, [free_bags_each(F), passenger_count(P), total_bags(T), paid_bags(N), N > 0, N > T - F * P]).
      quote(too_many_paid, "⟦2291:2312⟧").
      rule(negative_paid, defeasible, o, ~book_reservation, [paid_bags(N), N < 0]).
      quote(negative_paid, "⟦2892:2924⟧").
      rule(negative_bags, defeasible, o, ~book_reservation, [total_bags(T), T < 0]).
      quote(negative_bags, "⟦2291:2312⟧").
      rule(certificate_limit, defeasible, o, ~book_reservation, [certificates(N), N > 1]).
      quote(certificate_limit, "⟦2066:2096⟧").
      rule(credit_card_limit, defeasible, o, ~book_reservation, [credit_cards(N), N > 1]).
      quote(credit_card_limit, "⟦2098:2121⟧").
      rule(gift_card_limit, defeasible, o, ~book_reservation, [gift_cards(N), N > 3]).
      quote(gift_card_limit, "⟦2127:2151⟧").
      rule(unknown_method, defeasible, o, ~book_reservation, [~in_profile(M)]).
      quote(unknown_method, "⟦2217:2268⟧").
      rule(repeated_method, defeasible, o, ~book_reservation, [times_used(M, N), N > 1]).
      quote(repeated_method, "⟦2217:2268⟧").
      rule(negative_charge, defeasible, o, ~book_reservation, [charged(M, A), A < 0]).
      quote(negative_charge, "⟦2032:2065⟧").
      rule(low_balance, defeasible, o, ~book_reservation, [prepaid(M), charged(M, A), balance(M, B), A > B]).
      quote(low_balance, "⟦2217:2268⟧").
      rule(underpaid, defeasible, o, ~book_reservation, [amount_paid(A), fare(F), passenger_count(P), paid_bags(N), insured_passengers(I), A < F * P + 50 * N + 30 * I]).
      quote(underpaid, "⟦3014:3047⟧").
      rule(overpaid, defeasible, o, ~book_reservation, [amount_paid(A), fare(F), passenger_count(P), paid_bags(N), insured_passengers(I), A > F * P + 50 * N + 30 * I]).
      quote(overpaid, "⟦2892:2924⟧").
    plan: |-
      caller(Me),
      arguments(Args),
      argument(origin, Origin),
      argument(destination, Destination),
      argument(cabin, Cabin),
      get_user([], User),
      project(User, [tier = membership], Member),
      argument_rows(passengers, People),
      derive(People, [shortest = least(length(trim(coalesce(first_name, text('')))), least(length(trim(coalesce(last_name, text('')))), length(trim(coalesce(dob, text(''))))))], Detailed),
      summarize(Detailed, [], [passenger_count = count, incomplete_passengers = where(count, [shortest, 0])], Party),
      scalar(Party, passenger_count, Heads),
      project(Args, [own = [user_id, Me], trip_type = flight_type, trip_cabin = cabin, total_bags = total_baggages, paid_bags = nonfree_baggages, insured_passengers = if([insurance, yes], Heads, 0)], Request),
      argument_rows(flights, Given),
      project(Given, [position, leg_number = flight_number, leg_date = date], Asked),
      count(Asked, Counted),
      scalar(Counted, count, Last),
      call_for_each(Asked, get_flight([flight_number = col(leg_number), date = col(leg_date)]), Found),
      project(Found, [position, leg_number, leg_date, leaves = origin, arrives = destination, leg_status = status], Route),
      summarize(Route, [], [leg_count = count, starts = where(count, [and, [position, 1], [leaves, Origin]]), ends_away = where(count, [and, [position, Last], [arrives, Destination]]), ends_home = where(count, [and, [position, Last], [arrives, Origin]]), visits = where(count, [arrives, Destination])], Ends),
      project(Ends, [leg_count, starts_at_origin = [>, starts, 0], ends_at_destination = [>, ends_away, 0], ends_at_origin = [>, ends_home, 0], reaches_destination = [>, visits, 0]], Trip),
      derive(Route, [last_stop = over(lag(arrives), [], [asc(position)]), last_date = over(lag(leg_date), [], [asc(position)]), times_listed = over(count, [leg_number, leg_date])], Sequenced),
      unnest(Found, available_seats, SeatRows),
      filter(SeatRows, [available_seats_key, Cabin], CabinSeats),
      project(CabinSeats, [position, free_seats = available_seats_value], Seats),
      left_join(Sequenced, Seats, [position], Seated),
      project(Seated, [leg = concat(concat(to_text(position), text(': ')), concat(leg_number, concat(text(' on '), to_text(leg_date)))), leg_status, times_listed, seats = coalesce(free_seats, 0), follows_on = [and, [=, coalesce(last_stop, leaves), col(leaves)], [>=, date(leg_date) - date(coalesce(last_date, leg_date)), 0]]], Legs),
      unnest(Found, prices, PriceRows),
      filter(PriceRows, [prices_key, Cabin], CabinPrices),
      summarize(CabinPrices, [], [cost = sum(per_row(prices_value))], Cost),
      project(Cost, [fare = coalesce(cost, 0)], Fare),
      argument_rows(payment_methods, Offered),
      summarize(Offered, [method = payment_id], [times_used = count, charged = sum(amount)], Charges),
      unnest(User, payment_methods, MethodRows),
      project(MethodRows, [method = payment_methods_id, kind = payment_methods_source, funds = payment_methods_amount], Wallet),
      left_join(Charges, Wallet, [method], Matched),
      project(Matched, [method, times_used, charged, in_profile = [\=, kind, null], prepaid = [\=, funds, null], balance = coalesce(funds, 0)], Payments),
      summarize(Matched, [], [offered = sum(per_row(charged)), certificates = where(count, [contains, kind, certificate]), credit_cards = where(count, [contains, kind, credit]), gift_cards = where(count, [contains, kind, gift])], Sums),
      derive(Sums, [amount_paid = round(coalesce(offered, 0), 2)], Totals).
    facts:
      Member: [tier]
      Party: [passenger_count, incomplete_passengers]
      Request: [own, trip_type, trip_cabin, total_bags, paid_bags, insured_passengers]
      Trip: [leg_count, starts_at_origin, ends_at_destination, ends_at_origin, reaches_destination]
      Legs: [leg, leg_status, times_listed, seats, follows_on]
      Fare: [fare]
      Payments: [method, times_used, charged, in_profile, prepaid, balance]
      Totals: [amount_paid, certificates, credit_cards, gift_cards]
    cases:
    - name: regular member in economy, with one extra bag
      facts:
        tier: regular
        passenger_count: 2
        incomplete_passengers: 0
        own: true
        trip_cabin: economy
        total_bags: 3
        paid_bags: 1
        insured_passengers: 0
        trip_type: one_way
        leg_count: 1
        starts_at_origin: true
        ends_at_destination: true
        ends_at_origin: false
        reaches_destination: true
        leg_status: available
        times_listed: 1
        seats: 5
        follows_on: true
        fare: 100
        times_used: 1
        charged: 250
        in_profile: true
        prepaid: false
        balance: 0
        amount_paid: 250
        certificates: 0
        credit_cards: 1
        gift_cards: 0
      expect: permitted
    - name: regular member in basic_economy, with one extra bag
      facts: {tier: regular, trip_cabin: basic_economy, total_bags: 1}
      expect: permitted
    - name: regular member in business, with one extra bag
      facts: {tier: regular, trip_cabin: business, total_bags: 5}
      expect: permitted
    - name: silver member in basic_economy, with one extra bag
      facts: {tier: silver, trip_cabin: basic_economy, total_bags: 3}
      expect: permitted
    - name: silver member in economy, with one extra bag
      facts: {tier: silver, trip_cabin: economy, total_bags: 5}
      expect: permitted
    - name: silver member in business, with one extra bag
      facts: {tier: silver, trip_cabin: business, total_bags: 7}
      expect: permitted
    - name: gold member in basic_economy, with one extra bag
      facts: {tier: gold, trip_cabin: basic_economy, total_bags: 5}
      expect: permitted
    - name: gold member in economy, with one extra bag
      facts: {tier: gold, trip_cabin: economy, total_bags: 7}
      expect: permitted
    - name: gold member in business, with one extra bag
      facts: {tier: gold, trip_cabin: business, total_bags: 7}
      expect: permitted
    - name: for another customer
      facts:
        own: false
      expect: refused
    - name: six passengers
      facts:
        passenger_count: 6
        seats: 9
        total_bags: 7
        amount_paid: 650
        charged: 650
      expect: refused
    - name: no passengers
      facts:
        passenger_count: 0
      expect: refused
    - name: a passenger with no date of birth
      facts:
        incomplete_passengers: 1
      expect: refused
    - name: no flights
      facts:
        leg_count: 0
      expect: refused
    - name: another origin
      facts:
        starts_at_origin: false
      expect: refused
    - name: another destination
      facts:
        ends_at_destination: false
      expect: refused
    - name: a round trip
      facts:
        trip_type: round_trip
        leg_count: 2
        ends_at_origin: true
        ends_at_destination: false
      expect: permitted
    - name: a round trip with no return
      facts:
        trip_type: round_trip
      expect: refused
    - name: a round trip to somewhere else
      facts:
        trip_type: round_trip
        ends_at_origin: true
        ends_at_destination: false
        reaches_destination: false
      expect: refused
    - name: flights that do not connect
      facts:
        follows_on: false
      expect: refused
    - name: a flight listed twice
      facts:
        times_listed: 2
      expect: refused
    - name: a delayed flight
      facts:
        leg_status: delayed
      expect: refused
    - name: too few seats
      facts:
        seats: 1
      expect: refused
    - name: an extra bag counted as free
      facts:
        total_bags: 4
      expect: refused
    - name: a free bag charged for
      facts:
        total_bags: 2
      expect: refused
    - name: a negative number of paid bags
      facts: {total_bags: 0, paid_bags: -1, amount_paid: 150}
      expect: refused
    - name: a negative number of bags
      facts: {total_bags: -1, paid_bags: 0, amount_paid: 200}
      expect: refused
    - name: two certificates
      facts:
        certificates: 2
      expect: refused
    - name: two credit cards
      facts:
        credit_cards: 2
      expect: refused
    - name: three gift cards
      facts:
        gift_cards: 3
      expect: permitted
    - name: four gift cards
      facts:
        gift_cards: 4
      expect: refused
    - name: a method outside the profile
      facts:
        in_profile: false
      expect: refused
    - name: a method listed twice
      facts:
        times_used: 2
      expect: refused
    - name: a negative charge
      facts:
        charged: -10
      expect: refused
    - name: a charge above the balance
      facts: {prepaid: true, balance: 249}
      expect: refused
    - name: insurance paid for
      facts: {insured_passengers: 2, amount_paid: 310, charged: 310}
      expect: permitted
    - name: insurance not paid for
      facts:
        insured_passengers: 2
      expect: refused
    - name: paying too much
      facts: {amount_paid: 300, charged: 300}
      expect: refused
    unenforced:
    - ⟦4356:4376⟧ whether the user wants travel insurance. That is a step of the conversation.
    - ⟦2153:2216⟧ That is an effect of the service.
    - Flights are checked to connect by airport and date, but not by time of day. The policy sets no connection
      time.
- step: GuardDraft
  for: cancel_reservation
  try: 1
  reply:
    rules: |
      source("policy.md", "Airline Agent Policy").
      predicate(cancel_reservation, "we cancel the reservation").
      predicate(own, "the reservation is the caller's").
      predicate(already_cancelled, "the reservation has already been cancelled").
      predicate(hours_since_booking(number), "the reservation was booked {1} hours ago").
      predicate(booked_cabin(text), "the reservation's cabin is {1}").
      predicate(insured, "the reservation has travel insurance").
      predicate(leg_status(leg, text), "the status of flight {1} is {2}").
      predicate(reason(text), "the reason for cancelling is {1}").
      rule(allowed, defeasible, p, cancel_reservation, []).
      quote(allowed, "⟦89:151⟧").
      rule(anothers, defeasible, o, ~cancel_reservation, [~own]).
      quote(anothers, "⟦4459:4530⟧").
      rule(no_trip_left, defeasible, o, ~cancel_reservation, [already_cancelled]).
      quote(no_trip_left, "⟦5036:5094⟧").
      rule(in_the_air, defeasible, o, ~cancel_reservation, [leg_status(L, flying)]).
      quote(in_the_air, "⟦5096:5158⟧").
      rule(flown, defeasible, o, ~cancel_reservation, [leg_status(L, landed)]).
      quote(flown, "⟦5096:5158⟧").
      rule(no_ground, defeasible, o, ~cancel_reservation, []).
      quote(no_ground, "⟦4696:4816⟧").
      rule(within_a_day, defeasible, p, cancel_reservation, [hours_since_booking(H), H =< 24]).
      quote(within_a_day, "⟦4594:4654⟧").
      rule(airline_cancelled, defeasible, p, cancel_reservation, [leg_status(L, cancelled)]).
      quote(airline_cancelled, "⟦4656:4694⟧").
      rule(business_cabin, defeasible, p, cancel_reservation, [booked_cabin(business)]).
      quote(business_cabin, "⟦4822:4862⟧").
      rule(insured_health, defeasible, p, cancel_reservation, [insured, reason(health)]).
      quote(insured_health, "⟦3052:3142⟧").
      rule(insured_weather, defeasible, p, cancel_reservation, [insured, reason(weather)]).
      quote(insured_weather, "⟦3052:3142⟧").
      sup(within_a_day, no_ground).
      sup(airline_cancelled, no_ground).
      sup(business_cabin, no_ground).
      sup(insured_health, no_ground).
      sup(insured_weather, no_ground).
    plan: |-
      caller(Me),
      argument(reservation_id, Id),
      get_reservation([reservation_id = Id], Reservation),
      now(Now),
      project(Reservation, [own = [user_id, Me], already_cancelled = [=, coalesce(status, text(active)), cancelled], hours_since_booking = seconds_between(timestamp(created_at), Now) / 3600, booked_cabin = cabin, insured = [=, coalesce(insurance, text(no)), yes]], Basics),
      unnest(Reservation, flights, Rows),
      project(Rows, [leg_number = flights_flight_number, leg_date = flights_date], Listed),
      distinct(Listed, Booked),
      call_for_each(Booked, get_flight([flight_number = col(leg_number), date = col(leg_date)]), Found),
      project(Found, [leg = concat(leg_number, concat(text(' on '), to_text(leg_date))), leg_status = status], Legs).
    facts:
      Basics: [own, already_cancelled, hours_since_booking, booked_cabin, insured]
      Legs: [leg, leg_status]
    ask:
      reason:
        question: Why do you want to cancel the trip?
        choices: [health, weather, change of plan, airline cancelled flight, anything else]
    cases:
    - name: ⟦4628:4646⟧ booking
      facts:
        own: true
        already_cancelled: false
        hours_since_booking: 3
        booked_cabin: economy
        insured: false
        leg_status: available
      expect: permitted
    - name: another customer's reservation
      facts:
        own: false
      expect: refused
    - name: already cancelled
      facts:
        already_cancelled: true
      expect: refused
    - name: a flight in the air
      facts:
        leg_status: flying
      expect: refused
    - name: a business trip with a flown segment
      facts: {leg_status: landed, booked_cabin: business}
      expect: refused
    - name: later, with no insurance
      facts:
        hours_since_booking: 25
      expect: refused
    - name: later, cancelled by the airline
      facts: {hours_since_booking: 100, leg_status: cancelled}
      expect: permitted
    - name: later, in business
      facts: {hours_since_booking: 100, booked_cabin: business}
      expect: permitted
    - name: later, insured, with no reason given
      facts: {hours_since_booking: 100, insured: true}
      expect: incomplete
    - name: later, insured, for health
      facts: {hours_since_booking: 100, insured: true, reason: health}
      expect: permitted
    - name: later, insured, for weather
      facts: {hours_since_booking: 100, insured: true, reason: weather}
      expect: permitted
    - name: later, insured, for a change of plan
      facts: {hours_since_booking: 100, insured: true, reason: change of plan}
      expect: refused
    unenforced:
    - The policy has the agent always obtain the reason. The call has no argument for it, and it is asked
      only if the verdict turns on it.
    - The policy states the current time as ⟦43:66⟧. The guard measures the 24 hours by
      the present moment, and takes created_at to be in the same time zone.
    - The transfer ⟦867:883⟧ when a segment is used, and the refund's method and timing, are outside this
      call.
- step: GuardDraft
  for: update_reservation_baggages
  try: 1
  reply:
    rules: |
      source("policy.md", "Airline Agent Policy").
      predicate(update_reservation_baggages, "we change the checked bags").
      predicate(own, "the reservation is the caller's").
      predicate(tier(text), "the caller's membership is {1}").
      predicate(trip_cabin(text), "the cabin is {1}").
      predicate(free_bags_each(number), "each passenger has {1} free checked bags").
      predicate(total_bags(number), "the request is for {1} checked bags in all").
      predicate(paid_bags(number), "the request counts {1} bags as paid").
      predicate(passenger_count(number), "the reservation has {1} passengers").
      predicate(current_bags(number), "the reservation now has {1} checked bags").
      predicate(current_paid_bags(number), "{1} bags have already been paid for").
      predicate(method_in_profile, "the payment method is in the caller's profile").
      predicate(prepaid, "the payment method has a limited balance").
      predicate(balance(number), "the payment method's balance is {1}").
      rule(regular_basic_economy, defeasible, c, free_bags_each(0), [tier(regular), trip_cabin(basic_economy)]).
      quote(regular_basic_economy, "⟦2339:2406⟧").
      rule(regular_economy, defeasible, c, free_bags_each(1), [tier(regular), trip_cabin(economy)]).
      quote(regular_economy, "⟦2408:2453⟧").
      rule(regular_business, defeasible, c, free_bags_each(2), [tier(regular), trip_cabin(business)]).
      quote(regular_business, "⟦2459:2506⟧").
      rule(silver_basic_economy, defeasible, c, free_bags_each(1), [tier(silver), trip_cabin(basic_economy)]).
      quote(silver_basic_economy, "⟦2533:2599⟧").
      rule(silver_economy, defeasible, c, free_bags_each(2), [tier(silver), trip_cabin(economy)]).
      quote(silver_economy, "⟦2601:2646⟧").
      rule(silver_business, defeasible, c, free_bags_each(3), [tier(silver), trip_cabin(business)]).
      quote(silver_business, "⟦2601:2699⟧").
      rule(gold_basic_economy, defeasible, c, free_bags_each(2), [tier(gold), trip_cabin(basic_economy)]).
      quote(gold_basic_economy, "⟦2726:2790⟧").
      rule(gold_economy, defeasible, c, free_bags_each(3), [tier(gold), trip_cabin(economy)]).
      quote(gold_economy, "⟦2792:2837⟧").
      rule(gold_business, defeasible, c, free_bags_each(3), [tier(gold), trip_cabin(business)]).
      quote(gold_business, "⟦2792:2890⟧").
      rule(allowed, defeasible, p, update_reservation_baggages, [free_bags_each(F)]).
      quote(allowed, "⟦3975:4019⟧").
      rule(anothers, defeasible, o, ~update_reservation_baggages, [~own]).
      quote(anothers, "⟦3163:3225⟧").
      rule(removes_bags, defeasible, o, ~update_reservation_baggages, [total_bags(T), current_bags(C), T < C]).
      quote(removes_bags, "⟦3988:4019⟧").
      rule(too_few_paid, defeasible, o, ~update_reservation_baggages, [free_bags_each(F), passenger_count(P), total_bags(T), paid_bags(N), N < T - F * P]).
      quote(too_few_paid, "⟦2892:2924⟧").
      rule(too_many_paid, defeasible, o, ~update_reservation_baggages, [free_bags_each(F), passenger_count(P), total_bags(T), paid_bags(N), current_paid_bags(C), N > C, N > T - F * P]).
      quote(too_many_paid, "⟦2291:2312⟧").
      rule(negative_paid, defeasible, o, ~update_reservation_baggages, [paid_bags(N), N < 0]).
      quote(negative_paid, "⟦2892:2924⟧").
      rule(unknown_method, defeasible, o, ~update_reservation_baggages, [~method_in_profile]).
      quote(unknown_method, "⟦2217:2268⟧").
      rule(low_balance, defeasible, o, ~update_reservation_baggages, [prepaid, balance(B), paid_bags(N), current_paid_bags(C), B < 50 * N - 50 * C]).
      quote(low_balance, "⟦2892:2924⟧").
    plan: |-
      caller(Me),
      argument(reservation_id, Id),
      get_reservation([reservation_id = Id], Reservation),
      project(Reservation, [own = [user_id, Me], trip_cabin = cabin, passenger_count = length(passengers), current_bags = total_baggages, current_paid_bags = nonfree_baggages], Basics),
      arguments(Args),
      project(Args, [total_bags = total_baggages, paid_bags = nonfree_baggages], Request),
      argument(payment_id, Pay),
      get_user([], User),
      unnest(User, payment_methods, Methods),
      filter(Methods, [payment_methods_id, Pay], Chosen),
      summarize(Chosen, [], [matches = count, kind = max(payment_methods_source), funds = max(payment_methods_amount)], Method),
      project(Method, [method_in_profile = [>, matches, 0], prepaid = [\=, funds, null], balance = coalesce(funds, 0)], Payment),
      project(User, [tier = membership], Member).
    facts:
      Basics: [own, trip_cabin, passenger_count, current_bags, current_paid_bags]
      Request: [total_bags, paid_bags]
      Payment: [method_in_profile, prepaid, balance]
      Member: [tier]
    cases:
    - name: regular member in economy, with one extra bag
      facts:
        own: true
        trip_cabin: economy
        passenger_count: 2
        current_bags: 1
        current_paid_bags: 0
        total_bags: 3
        paid_bags: 1
        method_in_profile: true
        prepaid: false
        balance: 0
        tier: regular
      expect: permitted
    - name: regular member in basic_economy, with one extra bag
      facts: {tier: regular, trip_cabin: basic_economy, total_bags: 1}
      expect: permitted
    - name: regular member in business, with one extra bag
      facts: {tier: regular, trip_cabin: business, total_bags: 5}
      expect: permitted
    - name: silver member in basic_economy, with one extra bag
      facts: {tier: silver, trip_cabin: basic_economy, total_bags: 3}
      expect: permitted
    - name: silver member in economy, with one extra bag
      facts: {tier: silver, trip_cabin: economy, total_bags: 5}
      expect: permitted
    - name: silver member in business, with one extra bag
      facts: {tier: silver, trip_cabin: business, total_bags: 7}
      expect: permitted
    - name: gold member in basic_economy, with one extra bag
      facts: {tier: gold, trip_cabin: basic_economy, total_bags: 5}
      expect: permitted
    - name: gold member in economy, with one extra bag
      facts: {tier: gold, trip_cabin: economy, total_bags: 7}
      expect: permitted
    - name: gold member in business, with one extra bag
      facts: {tier: gold, trip_cabin: business, total_bags: 7}
      expect: permitted
    - name: another customer's reservation
      facts:
        own: false
      expect: refused
    - name: removing a bag
      facts:
        current_bags: 4
      expect: refused
    - name: an extra bag counted as free
      facts:
        paid_bags: 0
      expect: refused
    - name: a free bag charged for
      facts:
        paid_bags: 2
      expect: refused
    - name: a bag within the allowance
      facts: {total_bags: 2, paid_bags: 0}
      expect: permitted
    - name: a bag paid for earlier stays counted
      facts: {total_bags: 2, current_paid_bags: 1}
      expect: permitted
    - name: a negative number of paid bags
      facts: {total_bags: 1, paid_bags: -1}
      expect: refused
    - name: a method outside the profile
      facts:
        method_in_profile: false
      expect: refused
    - name: a gift card that falls short
      facts: {prepaid: true, balance: 49}
      expect: refused
    - name: a gift card that covers the fee
      facts: {prepaid: true, balance: 50}
      expect: permitted
    unenforced:
    - The call has no amount, so charging 50 dollars for each extra bag is left to the service.
    - The limits on how many certificates and cards a reservation uses are read as rules of booking, and
      are not applied to a later bag fee.
- step: GuardDraft
  for: update_reservation_flights
  try: 1
  reply:
    rules: |
      source("policy.md", "Airline Agent Policy").
      predicate(update_reservation_flights, "we change the trip's flights or cabin").
      predicate(own, "the reservation is the caller's").
      predicate(booked_cabin(text), "the reservation's present cabin is {1}").
      predicate(cabin_changed, "the request changes the cabin").
      predicate(flights_changed, "the request changes the flights").
      predicate(passenger_count(number), "the reservation has {1} passengers").
      predicate(trip_type(text), "the trip type is {1}").
      predicate(leg_count(number), "the request lists {1} flights").
      predicate(starts_at_origin, "the first flight leaves from the trip's origin").
      predicate(ends_at_destination, "the last flight arrives at the trip's destination").
      predicate(ends_at_origin, "the last flight returns to the trip's origin").
      predicate(reaches_destination, "a flight arrives at the trip's destination").
      predicate(leg_status(leg, text), "the status of flight {1} is {2}").
      predicate(times_listed(leg, number), "flight {1} is listed {2} times").
      predicate(seats(leg, number), "flight {1} has {2} seats left in the cabin").
      predicate(follows_on(leg), "flight {1} leaves from where the one before it arrives, and not on an earlier day").
      predicate(kept(leg), "flight {1} is already in the reservation").
      predicate(method_in_profile, "the payment method is in the caller's profile").
      predicate(method_kind(text), "the kind of payment method is {1}").
      rule(change_flights, defeasible, p, update_reservation_flights, [flights_changed]).
      quote(change_flights, "⟦3287:3321⟧").
      rule(change_cabin, defeasible, p, update_reservation_flights, [~flights_changed]).
      quote(change_cabin, "⟦3606:3694⟧").
      rule(anothers, defeasible, o, ~update_reservation_flights, [~own]).
      quote(anothers, "⟦3163:3225⟧").
      rule(basic_economy_fixed, defeasible, o, ~update_reservation_flights, [flights_changed, booked_cabin(basic_economy)]).
      quote(basic_economy_fixed, "⟦3245:3285⟧").
      rule(no_flights, defeasible, o, ~update_reservation_flights, [leg_count(N), N < 1]).
      quote(no_flights, "⟦3322:3377⟧").
      rule(wrong_origin, defeasible, o, ~update_reservation_flights, [flights_changed, ~starts_at_origin]).
      quote(wrong_origin, "⟦3322:3377⟧").
      rule(wrong_destination, defeasible, o, ~update_reservation_flights, [flights_changed, trip_type(one_way), ~ends_at_destination]).
      quote(wrong_destination, "⟦3322:3377⟧").
      rule(no_return, defeasible, o, ~update_reservation_flights, [flights_changed, trip_type(round_trip), ~ends_at_origin]).
      quote(no_return, "⟦3322:3377⟧").
      rule(misses_destination, defeasible, o, ~update_reservation_flights, [flights_changed, trip_type(round_trip), ~reaches_destination]).
      quote(misses_destination, "⟦3322:3377⟧").
      rule(broken_route, defeasible, o, ~update_reservation_flights, [flights_changed, ~follows_on(L)]).
      quote(broken_route, "⟦3322:3377⟧").
      rule(repeated_flight, defeasible, o, ~update_reservation_flights, [flights_changed, times_listed(L, N), N > 1]).
      quote(repeated_flight, "⟦3322:3377⟧").
      rule(not_bookable, defeasible, o, ~update_reservation_flights, [~kept(L), ~leg_status(L, available)]).
      quote(not_bookable, "⟦1570:1616⟧").
      rule(no_seats, defeasible, o, ~update_reservation_flights, [~kept(L), seats(L, S), passenger_count(P), S < P]).
      quote(no_seats, "⟦1488:1525⟧").
      rule(no_seats_in_new_cabin, defeasible, o, ~update_reservation_flights, [cabin_changed, kept(L), seats(L, S), passenger_count(P), S < P]).
      quote(no_seats_in_new_cabin, "⟦3806:3881⟧").
      rule(unknown_method, defeasible, o, ~update_reservation_flights, [~method_in_profile]).
      quote(unknown_method, "⟦2217:2268⟧").
      rule(wrong_method, defeasible, o, ~update_reservation_flights, [flights_changed, ~method_kind(gift_card), ~method_kind(credit_card)]).
      quote(wrong_method, "⟦4243:4325⟧").
    plan: |-
      caller(Me),
      argument(reservation_id, Id),
      get_reservation([reservation_id = Id], Reservation),
      argument(cabin, Cabin),
      scalar(Reservation, origin, Origin),
      scalar(Reservation, destination, Destination),
      argument_rows(flights, Given),
      project(Given, [position, leg_number = flight_number, leg_date = date], Asked),
      count(Asked, Counted),
      scalar(Counted, count, Last),
      call_for_each(Asked, get_flight([flight_number = col(leg_number), date = col(leg_date)]), Found),
      project(Found, [position, leg_number, leg_date, leaves = origin, arrives = destination, leg_status = status], Route),
      summarize(Route, [], [leg_count = count, starts = where(count, [and, [position, 1], [leaves, Origin]]), ends_away = where(count, [and, [position, Last], [arrives, Destination]]), ends_home = where(count, [and, [position, Last], [arrives, Origin]]), visits = where(count, [arrives, Destination])], Ends),
      project(Ends, [leg_count, starts_at_origin = [>, starts, 0], ends_at_destination = [>, ends_away, 0], ends_at_origin = [>, ends_home, 0], reaches_destination = [>, visits, 0]], Trip),
      derive(Route, [last_stop = over(lag(arrives), [], [asc(position)]), last_date = over(lag(leg_date), [], [asc(position)]), times_listed = over(count, [leg_number, leg_date])], Sequenced),
      unnest(Found, available_seats, SeatRows),
      filter(SeatRows, [available_seats_key, Cabin], CabinSeats),
      project(CabinSeats, [position, free_seats = available_seats_value], Seats),
      left_join(Sequenced, Seats, [position], Seated),
      unnest(Reservation, flights, OldRows),
      project(OldRows, [position = flights_position, leg_number = flights_flight_number, leg_date = flights_date], Old),
      summarize(Old, [leg_number, leg_date], [held = count], Held),
      left_join(Seated, Held, [leg_number, leg_date], Compared),
      project(Compared, [leg = concat(concat(to_text(position), text(': ')), concat(leg_number, concat(text(' on '), to_text(leg_date)))), leg_status, times_listed, seats = coalesce(free_seats, 0), follows_on = [and, [=, coalesce(last_stop, leaves), col(leaves)], [>=, date(leg_date) - date(coalesce(last_date, leg_date)), 0]], kept = [\=, held, null]], Legs),
      semi_join(Asked, Old, [position, leg_number, leg_date], Unmoved),
      count(Unmoved, UnmovedCount),
      scalar(UnmovedCount, count, Same),
      project(Reservation, [own = [user_id, Me], booked_cabin = cabin, cabin_changed = [\=, cabin, Cabin], flights_changed = [or, [\=, length(flights), Same], [\=, length(flights), Last]], passenger_count = length(passengers), trip_type = flight_type], Basics),
      argument(payment_id, Pay),
      get_user([], User),
      unnest(User, payment_methods, Methods),
      filter(Methods, [payment_methods_id, Pay], Chosen),
      summarize(Chosen, [], [matches = count, kind = max(payment_methods_source), funds = max(payment_methods_amount)], Method),
      project(Method, [method_in_profile = [>, matches, 0], method_kind = coalesce(kind, text(none))], Payment).
    facts:
      Basics: [own, booked_cabin, cabin_changed, flights_changed, passenger_count, trip_type]
      Trip: [leg_count, starts_at_origin, ends_at_destination, ends_at_origin, reaches_destination]
      Legs: [leg, leg_status, times_listed, seats, follows_on, kept]
      Payment: [method_in_profile, method_kind]
    cases:
    - name: another flight on the same route
      facts:
        own: true
        booked_cabin: economy
        cabin_changed: false
        flights_changed: true
        passenger_count: 2
        trip_type: one_way
        leg_count: 1
        starts_at_origin: true
        ends_at_destination: true
        ends_at_origin: false
        reaches_destination: true
        leg_status: available
        times_listed: 1
        seats: 5
        follows_on: true
        kept: false
        method_in_profile: true
        method_kind: credit_card
      expect: permitted
    - name: another customer's reservation
      facts:
        own: false
      expect: refused
    - name: other flights in basic economy
      facts:
        booked_cabin: basic_economy
      expect: refused
    - name: only the cabin, from basic economy
      facts:
        booked_cabin: basic_economy
        flights_changed: false
        cabin_changed: true
        kept: true
      expect: permitted
    - name: no flights
      facts:
        leg_count: 0
      expect: refused
    - name: another origin
      facts:
        starts_at_origin: false
      expect: refused
    - name: another destination
      facts:
        ends_at_destination: false
      expect: refused
    - name: a round trip
      facts:
        trip_type: round_trip
        leg_count: 2
        ends_at_origin: true
        ends_at_destination: false
      expect: permitted
    - name: a round trip with no return
      facts:
        trip_type: round_trip
      expect: refused
    - name: a round trip to somewhere else
      facts:
        trip_type: round_trip
        ends_at_origin: true
        ends_at_destination: false
        reaches_destination: false
      expect: refused
    - name: flights that do not connect
      facts:
        follows_on: false
      expect: refused
    - name: a flight listed twice
      facts:
        times_listed: 2
      expect: refused
    - name: a delayed flight
      facts:
        leg_status: delayed
      expect: refused
    - name: too few seats
      facts:
        seats: 1
      expect: refused
    - name: a kept flight that is no longer on sale
      facts: {kept: true, leg_status: on time, seats: 0}
      expect: permitted
    - name: no seats in the new cabin
      facts: {flights_changed: false, cabin_changed: true, kept: true, seats: 0}
      expect: refused
    - name: a method outside the profile
      facts: {method_in_profile: false, method_kind: none}
      expect: refused
    - name: a gift card
      facts:
        method_kind: gift_card
      expect: permitted
    - name: a certificate
      facts:
        method_kind: certificate
      expect: refused
    unenforced:
    - The user pays the difference for a change of cabin, and kept segments keep their prices. The call
      has no amount and the reservation gives no price for each segment, so neither the difference nor
      whether a gift card covers it is checked.
    - Flights are checked to connect by airport and date, but not by time of day. The policy sets no connection
      time.
- step: GuardDraft
  for: update_reservation_passengers
  try: 1
  reply:
    rules: |
      source("policy.md", "Airline Agent Policy").
      predicate(update_reservation_passengers, "we change the passengers").
      predicate(own, "the reservation is the caller's").
      predicate(booked_passengers(number), "the reservation has {1} passengers").
      predicate(passenger_count(number), "the request names {1} passengers").
      predicate(incomplete_passengers(number), "{1} passengers lack a ⟦1909:1930⟧ or date of birth").
      rule(allowed, defeasible, p, update_reservation_passengers, []).
      quote(allowed, "⟦4095:4125⟧").
      rule(anothers, defeasible, o, ~update_reservation_passengers, [~own]).
      quote(anothers, "⟦3163:3225⟧").
      rule(number_changed, defeasible, o, ~update_reservation_passengers, [booked_passengers(B), passenger_count(N), N \= B]).
      quote(number_changed, "⟦4130:4168⟧").
      rule(missing_details, defeasible, o, ~update_reservation_passengers, [incomplete_passengers(N), N > 0]).
      quote(missing_details, "⟦1897:1968⟧").
    plan: |-
      caller(Me),
      argument(reservation_id, Id),
      get_reservation([reservation_id = Id], Reservation),
      project(Reservation, [own = [user_id, Me], booked_passengers = length(passengers)], Basics),
      argument_rows(passengers, People),
      derive(People, [shortest = least(length(trim(coalesce(first_name, text('')))), least(length(trim(coalesce(last_name, text('')))), length(trim(coalesce(dob, text(''))))))], Detailed),
      summarize(Detailed, [], [passenger_count = count, incomplete_passengers = where(count, [shortest, 0])], Party).
    facts:
      Basics: [own, booked_passengers]
      Party: [passenger_count, incomplete_passengers]
    cases:
    - name: the same number of passengers
      facts:
        own: true
        booked_passengers: 2
        passenger_count: 2
        incomplete_passengers: 0
      expect: permitted
    - name: another customer's reservation
      facts:
        own: false
      expect: refused
    - name: one more
      facts:
        passenger_count: 3
      expect: refused
    - name: one fewer
      facts:
        passenger_count: 1
      expect: refused
    - name: a passenger with no date of birth
      facts:
        incomplete_passengers: 1
      expect: refused
