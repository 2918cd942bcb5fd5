# Model-made: a language model's review of the drafts, against the policy's text. It had seen the
# odd lines of calls.jsonl, and not the even ones. ⟦A:B⟧ is as in the replies.
- guard: book_reservation
  reason: The quoted provisions set no rule on a route, on free seats, on a balance or on the sum paid.
    Those rules were the draft's own, so they go, and are noted as not enforced.
  drop:
    rules: [wrong_origin, wrong_destination, no_return, misses_destination, broken_route, repeated_flight,
      no_seats, low_balance, underpaid, overpaid]
    facts: [trip_type, starts_at_origin, ends_at_destination, ends_at_origin, reaches_destination, times_listed,
      seats, follows_on, insured_passengers, fare, amount_paid, prepaid, balance]
    cases:
    - another origin
    - another destination
    - a round trip
    - a round trip with no return
    - a round trip to somewhere else
    - flights that do not connect
    - a flight listed twice
    - too few seats
    - a charge above the balance
    - insurance paid for
    - insurance not paid for
    - paying too much
  set:
    plan: |
      caller(Me),
      arguments(Args),
      get_user([], User),
      project(User, [tier = membership], Member),
      argument_rows(passengers, People),
      derive(People, [shortest = least(length(trim(coalesce(first_name, text('')))), least(length(trim(coalesce(last_name, text('')))), length(trim(coalesce(dob, text(''))))))], Detailed),
      summarize(Detailed, [], [passenger_count = count, incomplete_passengers = where(count, [shortest, 0])], Party),
      project(Args, [own = [user_id, Me], trip_cabin = cabin, total_bags = total_baggages, paid_bags = nonfree_baggages], Request),
      argument_rows(flights, Given),
      summarize(Given, [], [leg_count = count], Trip),
      call_for_each(Given, get_flight([flight_number = col(flight_number), date = col(date)]), Found),
      project(Found, [leg = concat(flight_number, concat(text(' on '), date)), leg_status = status], Legs),
      argument_rows(payment_methods, Offered),
      summarize(Offered, [method = payment_id], [times_used = count, charged = sum(amount)], Charges),
      unnest(User, payment_methods, MethodRows),
      project(MethodRows, [method = payment_methods_id, kind = payment_methods_source], Wallet),
      left_join(Charges, Wallet, [method], Matched),
      project(Matched, [method, times_used, charged, in_profile = [\=, kind, null]], Payments),
      summarize(Matched, [], [certificates = where(count, [contains, kind, certificate]), credit_cards = where(count, [contains, kind, credit]), gift_cards = where(count, [contains, kind, gift])], Totals).
    unenforced:
    - The policy sets no rule on whether the flights form the trip, whether seats are left, or whether
      the payments and their balances meet the price. The service must check those.
    - Offering insurance is a step of the conversation, and what is left of a certificate is an effect
      of the service.
- guard: update_reservation_flights
  reason: The quoted provisions set no rule on free seats, so the two rules on them go.
  drop:
    rules: [no_seats, no_seats_in_new_cabin]
    facts: [seats, passenger_count, cabin_changed]
    cases:
    - too few seats
    - no seats in the new cabin
    lines:
    - argument(cabin,
    - unnest(Found, available_seats
    - filter(SeatRows
    - project(CabinSeats
    - left_join(Sequenced, Seats
  replace:
  - {in: plan, old: 'left_join(Seated,', new: 'left_join(Sequenced,'}
  - {in: plan, old: ' seats = coalesce(free_seats, 0),', new: ''}
  - {in: plan, old: ' cabin_changed = [\=, cabin, Cabin],', new: ''}
  - {in: plan, old: ' passenger_count = length(passengers),', new: ''}
  add:
    unenforced:
    - The policy sets no rule on whether seats are left. The service must check that.
- guard: update_reservation_baggages
  reason: The quoted provision sets no rule on a balance, so that rule goes.
  drop:
    rules: [low_balance]
    facts: [prepaid, balance]
    cases:
    - a gift card that falls short
    - a gift card that covers the fee
  add:
    unenforced:
    - The policy sets no rule on whether a balance meets the fee. The service must check that.
