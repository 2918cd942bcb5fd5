# Model-written: a language model's replies to specgen's own prompts, without their prose, which may
# repeat a question. Each is kept by arm, step, the id of its seed or question, and try.
alone Design q199a2f7e 1:
  tokens: [7950, 571]
  reply:
    components:
    - kind: controller
      name: session_duration
      definition: The length of each session, in seconds from its start to its end.
      inputs:
      - name: sessions
        type: table
        table: user_sessions
        columns:
        - {name: session_start_ts, type: timestamp}
        - {name: session_end_ts, type: timestamp}
      output:
        name: timed
        type: table
        extends: true
        columns:
        - {name: duration_seconds, type: number}
      clause: session_duration(Sessions, Timed) :- derive(Sessions, [duration_seconds = seconds_between(session_start_ts,
        session_end_ts)], Timed).
      words: [session duration, session length]
      unit: seconds
    plans:
    - id: q199a2f7e
      gaps: []
      action:
      - query_data(user_sessions, [and, [>=, session_start_ts, '2023-06-01'], [<, session_start_ts, '2023-06-08']],
        [], Sessions)
      - get_users(Users)
      - semi_join(Sessions, Users, [user_id = uid], Known)
      - session_duration(Known, Timed)
      - summarize(Timed, [user_id], [seconds = sum(duration_seconds)], Totals)
      - project(Totals, [user_id, total_duration = round(seconds)], Rounded)
      - order(Rounded, [desc(total_duration)], Answer)
      - display_table(Answer)
      tool: user_total_session_duration
    - id: qf0d3a458
      gaps: []
      action:
      - get_user_sessions(Sessions)
      - filter(Sessions, [between, session_start_ts, '2023-06-01', '2023-06-07'], InRange)
      - summarize(InRange, [day = date(session_start_ts)], [users = count_distinct(user_id)], Daily)
      - order(Daily, [asc(day)], Answer)
      - display_line(Answer, day, users)
      tool: daily_session_users
    - id: q30204c21
      gaps: []
      action:
      - query_data(users, [status, active], [uid, username], Users)
      - query_data(user_sessions, [session_start_ts, '2023-06'], [user_id], Sessions)
      - anti_join(Users, Sessions, [uid = user_id], Without)
      - project(Without, [username], Answer)
      - display_table(Answer)
      tool: users_without_sessions
alone Design q4192f45e 1:
  tokens: [7704, 999]
  reply:
    components:
    - kind: controller
      name: latest_user_settings
      definition: Each user's own last setting snapshot among those given, by snapshot date and then by
        time of creation.
      inputs:
      - name: snapshots
        type: table
        table: user_setting_snapshot
        columns:
        - {name: user_id, type: integer}
        - {name: snapshot_date, type: date}
        - {name: created_at, type: timestamp}
      output:
        name: latest
        type: table
        extends: true
        columns: []
      clause: latest_user_settings(Snapshots, Latest) :- top(Snapshots, 1, [desc(snapshot_date), desc(created_at)],
        [user_id], Latest).
      words:
      - latest setting snapshot of each user
    - kind: controller
      name: daily_limit_change
      definition: For each user, the daily transaction limit in their last given snapshot minus that in
        their first.
      inputs:
      - name: snapshots
        type: table
        table: user_setting_snapshot
        columns:
        - {name: user_id, type: integer}
        - {name: snapshot_date, type: date}
        - {name: created_at, type: timestamp}
        - {name: tx_limit_daily, type: number}
      output:
        name: changes
        type: table
        columns:
        - {name: user_id, type: integer}
        - {name: daily_limit_change, type: number}
      clause: daily_limit_change(Snapshots, Changes) :- top(Snapshots, 1, [asc(snapshot_date), asc(created_at)],
        [user_id], First), project(First, [user_id, first_limit = tx_limit_daily], Before), latest_user_settings(Snapshots,
        Last), project(Last, [user_id, last_limit = tx_limit_daily], After), join(Before, After, [user_id],
        Both), project(Both, [user_id, daily_limit_change = last_limit - first_limit], Changes).
    - kind: controller
      name: membership_tier
      definition: 'The name of a snapshot''s membership status: 0 is bronze, 1 silver, 2 gold, 3 platinum
        and 4 VIP. Any other code is shown as it is.'
      inputs:
      - name: snapshots
        type: table
        table: user_setting_snapshot
        columns:
        - {name: membership_status, type: integer}
      output:
        name: tiers
        type: table
        extends: true
        columns:
        - {name: membership_tier, type: text}
      clause: membership_tier(Snapshots, Tiers) :- derive(Snapshots, [membership_tier = if([membership_status,
        0], text('bronze'), if([membership_status, 1], text('silver'), if([membership_status, 2], text('gold'),
        if([membership_status, 3], text('platinum'), if([membership_status, 4], text('VIP'), to_text(membership_status))))))],
        Tiers).
      words: [membership tier]
    plans:
    - id: q4192f45e
      gaps: []
      action:
      - query_data(user_setting_snapshot, [snapshot_date, '2023'], [], Snapshots)
      - top(Snapshots, 1, [asc(snapshot_date)], Earliest)
      - summarize(Earliest, [], [avg_daily_limit = avg(tx_limit_daily), avg_monthly_limit = avg(tx_limit_monthly)],
        Answer)
      - display_table(Answer)
      tool: earliest_snapshot_average_limits
    - id: q92f96ff9
      gaps: []
      action:
      - query_data(user_setting_snapshot, [snapshot_date, '2023'], [], Snapshots)
      - daily_limit_change(Snapshots, Changes)
      - filter(Changes, [>, daily_limit_change, 0], Raised)
      - get_users(Users)
      - semi_join(Users, Raised, [uid = user_id], Matched)
      - project(Matched, [username], Answer)
      - display_table(Answer)
      tool: users_with_raised_limit
    - id: qb32fe238
      gaps: []
      action:
      - get_user_setting_snapshot(Snapshots)
      - latest_user_settings(Snapshots, Latest)
      - membership_tier(Latest, Tiers)
      - summarize(Tiers, [membership_tier], [avg_monthly_limit = avg(tx_limit_monthly)], Answer)
      - display_bar(Answer, membership_tier, avg_monthly_limit)
      tool: tier_average_monthly_limit
alone Design q5e165661 1:
  tokens: [7749, 861]
  reply:
    components:
    - kind: controller
      name: merchant_receipts
      definition: 'The transactions received by a merchant: those with receiver_type 1, whose receiver_id
        is then the merchant''s mid. Adds that merchant''s id, name and category.'
      inputs:
      - name: transactions
        type: table
        table: wallet_transactions_daily
        columns:
        - {name: receiver_id, type: integer}
        - {name: receiver_type, type: integer}
      output:
        name: receipts
        type: table
        extends: true
        columns:
        - {name: merchant_id, type: integer}
        - {name: merchant_name, type: text}
        - {name: merchant_category, type: text}
      clause: merchant_receipts(Transactions, Receipts) :- filter(Transactions, [receiver_type, 1], ToMerchants),
        query_data(merchants, [], [merchant_id = mid, merchant_name = name, merchant_category = category],
        Merchants), join(ToMerchants, Merchants, [receiver_id = merchant_id], Receipts).
    - kind: controller
      name: total_transaction_volume
      definition: 'Total Transaction Volume (TTV): the sum of the amounts of the given transactions, coupon
        rows included.'
      inputs:
      - name: transactions
        type: table
        table: wallet_transactions_daily
        columns:
        - {name: amount, type: number}
      - {name: group_by, type: columns}
      output:
        name: volumes
        type: table
        columns:
        - {name: total_transaction_volume, type: number}
      clause: total_transaction_volume(Transactions, GroupBy, Volumes) :- summarize(Transactions, GroupBy,
        [total_transaction_volume = sum(amount)], Volumes).
      words: [total transaction volume, TTV]
    plans:
    - id: q5e165661
      gaps: []
      action:
      - query_data(wallet_transactions_daily, [and, [status, success], [created_at, '2023-06']], [], Tx)
      - merchant_receipts(Tx, Receipts)
      - total_transaction_volume(Receipts, [merchant_id, merchant_name], Volumes)
      - top(Volumes, 3, [desc(total_transaction_volume)], Best)
      - project(Best, [merchant_name, total_transaction_volume], Answer)
      - display_bar(Answer, merchant_name, total_transaction_volume)
      tool: top_receiving_merchants
    - id: q5c391d6b
      gaps: []
      action:
      - query_data(wallet_transactions_daily, [and, [status, success], [created_at, '2023']], [], Tx)
      - merchant_receipts(Tx, Receipts)
      - derive(Receipts, [month = month_start(created_at)], Dated)
      - total_transaction_volume(Dated, [merchant_category, month], Volumes)
      - order(Volumes, [asc(month), asc(merchant_category)], Answer)
      - display_stacked_bar(Answer, month, merchant_category, total_transaction_volume)
      tool: monthly_category_receipts
    - id: q78a58649
      gaps: []
      action:
      - query_data(wallet_transactions_daily, [and, [status, success], [created_at, '2023-06']], [], Tx)
      - merchant_receipts(Tx, Receipts)
      - query_data(merchants, [status, active], [mid, name], Merchants)
      - anti_join(Merchants, Receipts, [mid = merchant_id], Without)
      - project(Without, [name], Answer)
      - display_table(Answer)
      tool: merchants_without_receipts
alone Design q8e580251 1:
  tokens: [7876, 762]
  reply:
    components:
    - kind: controller
      name: unread_rate
      definition: The share of notifications whose status is unread, by count. Archived notifications
        count in the total, but not as unread.
      inputs:
      - name: notifications
        type: table
        table: notifications
        columns:
        - {name: status, type: text}
      - {name: group_by, type: columns}
      output:
        name: rates
        type: table
        columns:
        - {name: unread_rate, type: number}
      clause: unread_rate(Notifications, GroupBy, Rates) :- summarize(Notifications, GroupBy, [unread_rate
        = where(count, [status, unread]) / count], Rates).
      words: [unread rate, unread share]
    - kind: controller
      name: latest_user_settings
      definition: Each user's own most recent setting snapshot, by snapshot date and then by time of creation.
      inputs:
      - name: snapshots
        type: table
        table: user_setting_snapshot
        columns:
        - {name: user_id, type: integer}
        - {name: snapshot_date, type: date}
        - {name: created_at, type: timestamp}
      output:
        name: settings
        type: table
        extends: true
        columns: []
      clause: latest_user_settings(Snapshots, Settings) :- top(Snapshots, 1, [desc(snapshot_date), desc(created_at)],
        [user_id], Settings).
      words: [latest setting snapshot, current settings]
    plans:
    - id: q8e580251
      gaps: []
      action:
      - query_data(users, [=, lower(country), us], [user_id = uid, username], Users)
      - query_data(notifications, [and, [type, promotion], [status, unread]], [id, user_id], Notes)
      - join(Notes, Users, [user_id], Joined)
      - summarize(Joined, [user_id, username], [notification_count = count], Counts)
      - project(Counts, [username, notification_count], Answer)
      - display_table(Answer)
      tool: user_notification_counts
    - id: qb9d20293
      gaps: []
      action:
      - query_data(notifications, [type, promotion], [user_id, status], Notes)
      - query_data(users, [], [user_id = uid, country = upper(country)], Users)
      - join(Notes, Users, [user_id], Joined)
      - unread_rate(Joined, [country], Answer)
      - display_bar(Answer, country, unread_rate)
      tool: country_unread_rate
    - id: qd62b6919
      gaps: []
      action:
      - get_user_setting_snapshot(Snapshots)
      - latest_user_settings(Snapshots, Settings)
      - query_data(notifications, [type, promotion], [user_id], Notes)
      - semi_join(Settings, Notes, [user_id, [marketing_opt_in, false]], Notified)
      - get_users(Users)
      - semi_join(Users, Notified, [uid = user_id], Matched)
      - project(Matched, [username], Answer)
      - display_table(Answer)
      tool: notified_users_by_consent
alone Design q95f262a6 1:
  tokens: [7703, 663]
  reply:
    components:
    - kind: controller
      name: time_to_read
      definition: The hours from a notification's creation until it was read. Missing if it has no read
        time.
      inputs:
      - name: notifications
        type: table
        table: notifications
        columns:
        - {name: created_at, type: timestamp}
        - {name: read_at, type: text}
      output:
        name: timed
        type: table
        extends: true
        columns:
        - {name: hours_to_read, type: number}
      clause: time_to_read(Notifications, Timed) :- derive(Notifications, [hours_to_read = seconds_between(created_at,
        timestamp(read_at)) / 3600], Timed).
      words: [time to read, hours to read]
      unit: hours
    - kind: controller
      name: read_within_rate
      definition: The share of all notifications, unread ones included, that were read at most the given
        number of hours after being created.
      inputs:
      - name: notifications
        type: table
        table: notifications
        columns:
        - {name: created_at, type: timestamp}
        - {name: read_at, type: text}
      - {name: hours, type: number}
      - {name: group_by, type: columns}
      output:
        name: rates
        type: table
        columns:
        - {name: read_within_rate, type: number}
      clause: read_within_rate(Notifications, Hours, GroupBy, Rates) :- time_to_read(Notifications, Timed),
        summarize(Timed, GroupBy, [read_within_rate = where(count, [=<, hours_to_read, Hours]) / count],
        Rates).
      words: [share read within]
    plans:
    - id: q95f262a6
      gaps: []
      action:
      - get_notifications(Notes)
      - time_to_read(Notes, Timed)
      - summarize(Timed, [type], [avg_hours_to_read = avg(hours_to_read)], Answer)
      - display_bar(Answer, type, avg_hours_to_read)
      tool: average_notification_read_time
    - id: qa34b15b6
      gaps: []
      action:
      - get_notifications(Notes)
      - read_within_rate(Notes, 24, [device_type], Answer)
      - display_bar(Answer, device_type, read_within_rate)
      tool: device_timely_read_rate
    - id: qce4e2934
      gaps: []
      action:
      - get_notifications(Notes)
      - time_to_read(Notes, Timed)
      - top(Timed, 3, [desc(hours_to_read)], Slowest)
      - project(Slowest, [id, message, hours_to_read], Answer)
      - display_table(Answer)
      tool: slowest_read_notifications
alone Design qdcc65fac 1:
  tokens: [7696, 532]
  reply:
    components:
    - kind: controller
      name: session_length_minutes
      definition: The length of each session, in minutes from its start to its end.
      inputs:
      - name: sessions
        type: table
        table: user_sessions
        columns:
        - {name: session_start_ts, type: timestamp}
        - {name: session_end_ts, type: timestamp}
      output:
        name: lengths
        type: table
        extends: true
        columns:
        - {name: session_minutes, type: number}
      clause: session_length_minutes(Sessions, Lengths) :- derive(Sessions, [session_minutes = seconds_between(session_start_ts,
        session_end_ts) / 60], Lengths).
      words:
      - session length in minutes
      - session minutes
      unit: minutes
    plans:
    - id: qdcc65fac
      gaps: []
      action:
      - get_user_sessions(Sessions)
      - summarize(Sessions, [device_type], [sessions = count], Counts)
      - top(Counts, 2, [desc(sessions)], Answer)
      - display_bar(Answer, device_type, sessions)
      tool: top_session_device_types
    - id: qc669ad6e
      gaps: []
      action:
      - get_user_sessions(Sessions)
      - filter(Sessions, [and, [in, device_type, [mobile_app, web_app]], [session_start_ts, '2023-06']],
        Chosen)
      - session_length_minutes(Chosen, Lengths)
      - summarize(Lengths, [device_type], [avg_session_minutes = avg(session_minutes)], Answer)
      - display_bar(Answer, device_type, avg_session_minutes)
      tool: device_average_session_length
    - id: q4f1ec115
      gaps: []
      action:
      - query_data(user_sessions, [device_type, mobile_app], [user_id], First)
      - query_data(user_sessions, [device_type, web_app], [user_id], Second)
      - semi_join(First, Second, [user_id], Both)
      - get_users(Users)
      - semi_join(Users, Both, [uid = user_id], Matched)
      - project(Matched, [username], Answer)
      - display_table(Answer)
      tool: users_on_both_devices
alone Design qeb8a6678 1:
  tokens: [7293, 680]
  reply:
    components:
    - kind: controller
      name: failure_rate
      definition: The share of transactions whose status is failed, by count, out of all transaction rows,
        including pending, refunded and coupon rows.
      inputs:
      - name: transactions
        type: table
        table: wallet_transactions_daily
        columns:
        - {name: status, type: text}
      - {name: group_by, type: columns}
      output:
        name: rates
        type: table
        columns:
        - {name: failure_rate, type: number}
      clause: failure_rate(Transactions, GroupBy, Rates) :- summarize(Transactions, GroupBy, [failure_rate
        = where(count, [status, failed]) / count], Rates).
      words:
      - failure rate
      - share of failed transactions
    - kind: controller
      name: period_change
      definition: In a table with one row for each period, a figure minus its value in the previous period
        that has a row. Missing for the first period.
      inputs:
      - {name: rows, type: table}
      - {name: period, type: column}
      - {name: value, type: column}
      output:
        name: changes
        type: table
        extends: true
        columns:
        - {name: change, type: number}
      clause: period_change(Rows, Period, Value, Changes) :- derive(Rows, [change = Value - over(lag(Value),
        [], [asc(Period)])], Changes).
    plans:
    - id: qeb8a6678
      gaps: []
      action:
      - query_data(wallet_transactions_daily, [], [gateway = lower(gateway_name), status], Tx)
      - failure_rate(Tx, [gateway], Answer)
      - display_bar(Answer, gateway, failure_rate)
      tool: gateway_failure_rate
    - id: qb5b53db3
      gaps: []
      action:
      - query_data(wallet_transactions_daily, [created_at, '2023-06'], [week = week_start(created_at),
        status], Tx)
      - failure_rate(Tx, [week], Rates)
      - period_change(Rates, week, failure_rate, Changes)
      - order(Changes, [asc(week)], Answer)
      - display_line(Answer, week, failure_rate)
      tool: weekly_failure_rate_change
    - id: q5eaf2569
      gaps: []
      action:
      - query_data(wallet_transactions_daily, [status, success], [gateway = lower(gateway_name), created_at,
        completed_at], Tx)
      - summarize(Tx, [gateway], [avg_completion_seconds = avg(seconds_between(created_at, completed_at))],
        Answer)
      - display_bar(Answer, gateway, avg_completion_seconds)
      tool: gateway_completion_time
alone Design qfd4d2cc2 1:
  tokens: [7688, 634]
  reply:
    components:
    - kind: controller
      name: coupon_redemptions
      definition: 'The transactions that redeem a coupon: those with a coupon_id, whatever their status.
        The amount of such a row is the coupon value applied, not the purchase value.'
      inputs:
      - name: transactions
        type: table
        table: wallet_transactions_daily
        columns:
        - {name: coupon_id, type: integer}
      output:
        name: redemptions
        type: table
        extends: true
        columns: []
      clause: coupon_redemptions(Transactions, Redemptions) :- filter(Transactions, [\=, coupon_id, null],
        Redemptions).
      words: [coupon redemptions, redemptions]
    plans:
    - id: qfd4d2cc2
      gaps: []
      action:
      - query_data(wallet_transactions_daily, [], [coupon_id, amount], Tx)
      - coupon_redemptions(Tx, Redemptions)
      - query_data(coupons, [], [coupon_id = cid, code], Coupons)
      - join(Redemptions, Coupons, [coupon_id], Joined)
      - summarize(Joined, [coupon_id, code], [redemptions = count, total_redeemed = sum(amount)], Totals)
      - top(Totals, 3, [desc(redemptions)], Best)
      - project(Best, [code, redemptions, total_redeemed], Answer)
      - display_table(Answer)
      tool: top_redeemed_coupons
    - id: q4e8e8ba4
      gaps: []
      action:
      - get_coupons(Coupons)
      - valid_during(Coupons, '2023-06', Valid)
      - query_data(wallet_transactions_daily, [], [coupon_id], Tx)
      - anti_join(Valid, Tx, [cid = coupon_id], Unused)
      - query_data(merchants, [], [merchant_id = mid, merchant_name = name], Merchants)
      - join(Unused, Merchants, [merchant_id], Issued)
      - project(Issued, [code, merchant_name], Answer)
      - display_table(Answer)
      tool: unredeemed_valid_coupons
    - id: qbba5900a
      gaps: []
      action:
      - query_data(wallet_transactions_daily, [], [coupon_id, amount], Tx)
      - coupon_redemptions(Tx, Redemptions)
      - query_data(coupons, [in, discount_type, [percentage, fixed_amount]], [coupon_id = cid, discount_type],
        Coupons)
      - join(Redemptions, Coupons, [coupon_id], Joined)
      - summarize(Joined, [discount_type], [redemptions = count, avg_redeemed = avg(amount)], Answer)
      - display_table(Answer)
      tool: discount_type_redemptions
both Expansion q199a2f7e 1:
  tokens: [2057, 44]
  reply:
    questions:
    - How many distinct users started a session on each day from 2023-06-01 through 2023-06-07?
    - Which users with an active status started no session in June 2023?
both Expansion q4192f45e 1:
  tokens: [2057, 65]
  reply:
    questions:
    - Which users had a higher daily transaction limit in their last setting snapshot of 2023 than in
      their first one of 2023?
    - What is the average monthly transaction limit for each membership tier, using the latest setting
      snapshot of each user?
both Expansion q5e165661 1:
  tokens: [2057, 49]
  reply:
    questions:
    - How much money did merchants in each category receive in successful transactions in each month of
      2023?
    - Which active merchants received no successful transactions in June 2023?
both Expansion q8e580251 1:
  tokens: [2057, 58]
  reply:
    questions:
    - What share of promotional notifications is unread, for each user country?
    - Which users were sent a promotional notification even though their latest setting snapshot shows
      that they have not opted in to marketing?
both Expansion q95f262a6 1:
  tokens: [2057, 50]
  reply:
    questions:
    - What share of notifications was read within 24 hours of being created, for each device type?
    - Which 3 notifications took the longest to be read, and how many hours did each take?
both Expansion qdcc65fac 1:
  tokens: [2057, 52]
  reply:
    questions:
    - How does the average session length in minutes compare between mobile_app and web_app sessions started
      in June 2023?
    - Which users have had sessions on both the mobile app and the web app?
both Expansion qeb8a6678 1:
  tokens: [2057, 55]
  reply:
    questions:
    - How did the share of failed transactions change from week to week in June 2023?
    - What is the average time in seconds from creation to completion of successful transactions, for
      each payment gateway?
both Expansion qfd4d2cc2 1:
  tokens: [2057, 65]
  reply:
    questions:
    - Which coupons that were valid at any time in June 2023 have never been redeemed, and which merchant
      issued each?
    - How do percentage coupons and fixed_amount coupons compare in number of redemptions and average
      amount redeemed per redemption?
reuse Design q199a2f7e 1:
  tokens: [8979, 591]
  reply:
    components:
    - kind: controller
      name: total_session_seconds
      definition: The total length of the given sessions in seconds, each session counted in full.
      inputs:
      - name: sessions
        type: table
        table: user_sessions
        columns:
        - {name: session_start_ts, type: timestamp}
        - {name: session_end_ts, type: timestamp}
      - {name: group_by, type: columns}
      output:
        name: totals
        type: table
        columns:
        - {name: total_session_seconds, type: number}
      clause: total_session_seconds(Sessions, GroupBy, Totals) :- session_length_minutes(Sessions, Lengths),
        summarize(Lengths, GroupBy, [total_session_seconds = sum(session_minutes * 60)], Totals).
      words:
      - total session duration in seconds
      - total session seconds
      unit: seconds
    plans:
    - id: q199a2f7e
      gaps: []
      action:
      - query_data(user_sessions, [and, [>=, session_start_ts, '2023-06-01'], [<, session_start_ts, '2023-06-08']],
        [], Sessions)
      - get_users(Users)
      - semi_join(Sessions, Users, [user_id = uid], Known)
      - total_session_seconds(Known, [user_id], Totals)
      - project(Totals, [user_id, total_duration = round(total_session_seconds)], Rounded)
      - order(Rounded, [desc(total_duration)], Answer)
      - display_table(Answer)
      tool: user_total_session_duration
    - id: qf0d3a458
      gaps: []
      action:
      - get_user_sessions(Sessions)
      - filter(Sessions, [between, session_start_ts, '2023-06-01', '2023-06-07'], InRange)
      - summarize(InRange, [day = date(session_start_ts)], [users = count_distinct(user_id)], Daily)
      - order(Daily, [asc(day)], Answer)
      - display_line(Answer, day, users)
      tool: daily_session_users
    - id: q30204c21
      gaps: []
      action:
      - query_data(users, [status, active], [uid, username], Users)
      - query_data(user_sessions, [session_start_ts, '2023-06'], [user_id], Sessions)
      - anti_join(Users, Sessions, [uid = user_id], Without)
      - project(Without, [username], Answer)
      - display_table(Answer)
      tool: users_without_sessions
reuse Design q4192f45e 1:
  tokens: [7704, 999]
  reply:
    components:
    - kind: controller
      name: latest_user_settings
      definition: Each user's own last setting snapshot among those given, by snapshot date and then by
        time of creation.
      inputs:
      - name: snapshots
        type: table
        table: user_setting_snapshot
        columns:
        - {name: user_id, type: integer}
        - {name: snapshot_date, type: date}
        - {name: created_at, type: timestamp}
      output:
        name: latest
        type: table
        extends: true
        columns: []
      clause: latest_user_settings(Snapshots, Latest) :- top(Snapshots, 1, [desc(snapshot_date), desc(created_at)],
        [user_id], Latest).
      words:
      - latest setting snapshot of each user
    - kind: controller
      name: daily_limit_change
      definition: For each user, the daily transaction limit in their last given snapshot minus that in
        their first.
      inputs:
      - name: snapshots
        type: table
        table: user_setting_snapshot
        columns:
        - {name: user_id, type: integer}
        - {name: snapshot_date, type: date}
        - {name: created_at, type: timestamp}
        - {name: tx_limit_daily, type: number}
      output:
        name: changes
        type: table
        columns:
        - {name: user_id, type: integer}
        - {name: daily_limit_change, type: number}
      clause: daily_limit_change(Snapshots, Changes) :- top(Snapshots, 1, [asc(snapshot_date), asc(created_at)],
        [user_id], First), project(First, [user_id, first_limit = tx_limit_daily], Before), latest_user_settings(Snapshots,
        Last), project(Last, [user_id, last_limit = tx_limit_daily], After), join(Before, After, [user_id],
        Both), project(Both, [user_id, daily_limit_change = last_limit - first_limit], Changes).
    - kind: controller
      name: membership_tier
      definition: 'The name of a snapshot''s membership status: 0 is bronze, 1 silver, 2 gold, 3 platinum
        and 4 VIP. Any other code is shown as it is.'
      inputs:
      - name: snapshots
        type: table
        table: user_setting_snapshot
        columns:
        - {name: membership_status, type: integer}
      output:
        name: tiers
        type: table
        extends: true
        columns:
        - {name: membership_tier, type: text}
      clause: membership_tier(Snapshots, Tiers) :- derive(Snapshots, [membership_tier = if([membership_status,
        0], text('bronze'), if([membership_status, 1], text('silver'), if([membership_status, 2], text('gold'),
        if([membership_status, 3], text('platinum'), if([membership_status, 4], text('VIP'), to_text(membership_status))))))],
        Tiers).
      words: [membership tier]
    plans:
    - id: q4192f45e
      gaps: []
      action:
      - query_data(user_setting_snapshot, [snapshot_date, '2023'], [], Snapshots)
      - top(Snapshots, 1, [asc(snapshot_date)], Earliest)
      - summarize(Earliest, [], [avg_daily_limit = avg(tx_limit_daily), avg_monthly_limit = avg(tx_limit_monthly)],
        Answer)
      - display_table(Answer)
      tool: earliest_snapshot_average_limits
    - id: q92f96ff9
      gaps: []
      action:
      - query_data(user_setting_snapshot, [snapshot_date, '2023'], [], Snapshots)
      - daily_limit_change(Snapshots, Changes)
      - filter(Changes, [>, daily_limit_change, 0], Raised)
      - get_users(Users)
      - semi_join(Users, Raised, [uid = user_id], Matched)
      - project(Matched, [username], Answer)
      - display_table(Answer)
      tool: users_with_raised_limit
    - id: qb32fe238
      gaps: []
      action:
      - get_user_setting_snapshot(Snapshots)
      - latest_user_settings(Snapshots, Latest)
      - membership_tier(Latest, Tiers)
      - summarize(Tiers, [membership_tier], [avg_monthly_limit = avg(tx_limit_monthly)], Answer)
      - display_bar(Answer, membership_tier, avg_monthly_limit)
      tool: tier_average_monthly_limit
reuse Design q5e165661 1:
  tokens: [9579, 692]
  reply:
    components:
    - kind: controller
      name: merchant_receipts
      definition: 'The transactions received by a merchant: those with receiver_type 1, whose receiver_id
        is then the merchant''s mid. Adds that merchant''s id, name and category.'
      inputs:
      - name: transactions
        type: table
        table: wallet_transactions_daily
        columns:
        - {name: receiver_id, type: integer}
        - {name: receiver_type, type: integer}
      output:
        name: receipts
        type: table
        extends: true
        columns:
        - {name: merchant_id, type: integer}
        - {name: merchant_name, type: text}
        - {name: merchant_category, type: text}
      clause: merchant_receipts(Transactions, Receipts) :- filter(Transactions, [receiver_type, 1], ToMerchants),
        query_data(merchants, [], [merchant_id = mid, merchant_name = name, merchant_category = category],
        Merchants), join(ToMerchants, Merchants, [receiver_id = merchant_id], Receipts).
    plans:
    - id: q5e165661
      gaps: []
      action:
      - query_data(wallet_transactions_daily, [and, [status, success], [created_at, '2023-06']], [], Tx)
      - merchant_receipts(Tx, Receipts)
      - summarize(Receipts, [merchant_id, merchant_name], [amount_received = sum(amount)], Totals)
      - top(Totals, 3, [desc(amount_received)], Best)
      - project(Best, [merchant_name, amount_received], Answer)
      - display_bar(Answer, merchant_name, amount_received)
      tool: top_receiving_merchants
    - id: q5c391d6b
      gaps: []
      action:
      - query_data(wallet_transactions_daily, [and, [status, success], [created_at, '2023']], [], Tx)
      - merchant_receipts(Tx, Receipts)
      - summarize(Receipts, [merchant_category, month = month_start(created_at)], [amount_received = sum(amount)],
        Totals)
      - order(Totals, [asc(month), asc(merchant_category)], Answer)
      - display_stacked_bar(Answer, month, merchant_category, amount_received)
      tool: monthly_category_receipts
    - id: q78a58649
      gaps: []
      action:
      - query_data(wallet_transactions_daily, [and, [status, success], [created_at, '2023-06']], [], Tx)
      - merchant_receipts(Tx, Receipts)
      - query_data(merchants, [status, active], [mid, name], Merchants)
      - anti_join(Merchants, Receipts, [mid = merchant_id], Without)
      - project(Without, [name], Answer)
      - display_table(Answer)
      tool: merchants_without_receipts
reuse Design q8e580251 1:
  tokens: [9257, 594]
  reply:
    components:
    - kind: controller
      name: unread_rate
      definition: The share of notifications whose status is unread, by count. Archived notifications
        count in the total, but not as unread.
      inputs:
      - name: notifications
        type: table
        table: notifications
        columns:
        - {name: status, type: text}
      - {name: group_by, type: columns}
      output:
        name: rates
        type: table
        columns:
        - {name: unread_rate, type: number}
      clause: unread_rate(Notifications, GroupBy, Rates) :- summarize(Notifications, GroupBy, [unread_rate
        = where(count, [status, unread]) / count], Rates).
      words: [unread rate, unread share]
    plans:
    - id: q8e580251
      gaps: []
      action:
      - query_data(users, [=, lower(country), us], [user_id = uid, username], Users)
      - query_data(notifications, [and, [type, promotion], [status, unread]], [id, user_id], Notes)
      - join(Notes, Users, [user_id], Joined)
      - summarize(Joined, [user_id, username], [notification_count = count], Counts)
      - project(Counts, [username, notification_count], Answer)
      - display_table(Answer)
      tool: user_notification_counts
    - id: qb9d20293
      gaps: []
      action:
      - query_data(notifications, [type, promotion], [user_id, status], Notes)
      - query_data(users, [], [user_id = uid, country = upper(country)], Users)
      - join(Notes, Users, [user_id], Joined)
      - unread_rate(Joined, [country], Answer)
      - display_bar(Answer, country, unread_rate)
      tool: country_unread_rate
    - id: qd62b6919
      gaps: []
      action:
      - get_user_setting_snapshot(Snapshots)
      - latest_user_settings(Snapshots, Settings)
      - query_data(notifications, [type, promotion], [user_id], Notes)
      - semi_join(Settings, Notes, [user_id, [marketing_opt_in, false]], Notified)
      - get_users(Users)
      - semi_join(Users, Notified, [uid = user_id], Matched)
      - project(Matched, [username], Answer)
      - display_table(Answer)
      tool: notified_users_by_consent
reuse Design q95f262a6 1:
  tokens: [9845, 663]
  reply:
    components:
    - kind: controller
      name: time_to_read
      definition: The hours from a notification's creation until it was read. Missing if it has no read
        time.
      inputs:
      - name: notifications
        type: table
        table: notifications
        columns:
        - {name: created_at, type: timestamp}
        - {name: read_at, type: text}
      output:
        name: timed
        type: table
        extends: true
        columns:
        - {name: hours_to_read, type: number}
      clause: time_to_read(Notifications, Timed) :- derive(Notifications, [hours_to_read = seconds_between(created_at,
        timestamp(read_at)) / 3600], Timed).
      words: [time to read, hours to read]
      unit: hours
    - kind: controller
      name: read_within_rate
      definition: The share of all notifications, unread ones included, that were read at most the given
        number of hours after being created.
      inputs:
      - name: notifications
        type: table
        table: notifications
        columns:
        - {name: created_at, type: timestamp}
        - {name: read_at, type: text}
      - {name: hours, type: number}
      - {name: group_by, type: columns}
      output:
        name: rates
        type: table
        columns:
        - {name: read_within_rate, type: number}
      clause: read_within_rate(Notifications, Hours, GroupBy, Rates) :- time_to_read(Notifications, Timed),
        summarize(Timed, GroupBy, [read_within_rate = where(count, [=<, hours_to_read, Hours]) / count],
        Rates).
      words: [share read within]
    plans:
    - id: q95f262a6
      gaps: []
      action:
      - get_notifications(Notes)
      - time_to_read(Notes, Timed)
      - summarize(Timed, [type], [avg_hours_to_read = avg(hours_to_read)], Answer)
      - display_bar(Answer, type, avg_hours_to_read)
      tool: average_notification_read_time
    - id: qa34b15b6
      gaps: []
      action:
      - get_notifications(Notes)
      - read_within_rate(Notes, 24, [device_type], Answer)
      - display_bar(Answer, device_type, read_within_rate)
      tool: device_timely_read_rate
    - id: qce4e2934
      gaps: []
      action:
      - get_notifications(Notes)
      - time_to_read(Notes, Timed)
      - top(Timed, 3, [desc(hours_to_read)], Slowest)
      - project(Slowest, [id, message, hours_to_read], Answer)
      - display_table(Answer)
      tool: slowest_read_notifications
reuse Design qdcc65fac 1:
  tokens: [8535, 532]
  reply:
    components:
    - kind: controller
      name: session_length_minutes
      definition: The length of each session, in minutes from its start to its end.
      inputs:
      - name: sessions
        type: table
        table: user_sessions
        columns:
        - {name: session_start_ts, type: timestamp}
        - {name: session_end_ts, type: timestamp}
      output:
        name: lengths
        type: table
        extends: true
        columns:
        - {name: session_minutes, type: number}
      clause: session_length_minutes(Sessions, Lengths) :- derive(Sessions, [session_minutes = seconds_between(session_start_ts,
        session_end_ts) / 60], Lengths).
      words:
      - session length in minutes
      - session minutes
      unit: minutes
    plans:
    - id: qdcc65fac
      gaps: []
      action:
      - get_user_sessions(Sessions)
      - summarize(Sessions, [device_type], [sessions = count], Counts)
      - top(Counts, 2, [desc(sessions)], Answer)
      - display_bar(Answer, device_type, sessions)
      tool: top_session_device_types
    - id: qc669ad6e
      gaps: []
      action:
      - get_user_sessions(Sessions)
      - filter(Sessions, [and, [in, device_type, [mobile_app, web_app]], [session_start_ts, '2023-06']],
        Chosen)
      - session_length_minutes(Chosen, Lengths)
      - summarize(Lengths, [device_type], [avg_session_minutes = avg(session_minutes)], Answer)
      - display_bar(Answer, device_type, avg_session_minutes)
      tool: device_average_session_length
    - id: q4f1ec115
      gaps: []
      action:
      - query_data(user_sessions, [device_type, mobile_app], [user_id], First)
      - query_data(user_sessions, [device_type, web_app], [user_id], Second)
      - semi_join(First, Second, [user_id], Both)
      - get_users(Users)
      - semi_join(Users, Both, [uid = user_id], Matched)
      - project(Matched, [username], Answer)
      - display_table(Answer)
      tool: users_on_both_devices
reuse Design qeb8a6678 1:
  tokens: [8958, 680]
  reply:
    components:
    - kind: controller
      name: failure_rate
      definition: The share of transactions whose status is failed, by count, out of all transaction rows,
        including pending, refunded and coupon rows.
      inputs:
      - name: transactions
        type: table
        table: wallet_transactions_daily
        columns:
        - {name: status, type: text}
      - {name: group_by, type: columns}
      output:
        name: rates
        type: table
        columns:
        - {name: failure_rate, type: number}
      clause: failure_rate(Transactions, GroupBy, Rates) :- summarize(Transactions, GroupBy, [failure_rate
        = where(count, [status, failed]) / count], Rates).
      words:
      - failure rate
      - share of failed transactions
    - kind: controller
      name: period_change
      definition: In a table with one row for each period, a figure minus its value in the previous period
        that has a row. Missing for the first period.
      inputs:
      - {name: rows, type: table}
      - {name: period, type: column}
      - {name: value, type: column}
      output:
        name: changes
        type: table
        extends: true
        columns:
        - {name: change, type: number}
      clause: period_change(Rows, Period, Value, Changes) :- derive(Rows, [change = Value - over(lag(Value),
        [], [asc(Period)])], Changes).
    plans:
    - id: qeb8a6678
      gaps: []
      action:
      - query_data(wallet_transactions_daily, [], [gateway = lower(gateway_name), status], Tx)
      - failure_rate(Tx, [gateway], Answer)
      - display_bar(Answer, gateway, failure_rate)
      tool: gateway_failure_rate
    - id: qb5b53db3
      gaps: []
      action:
      - query_data(wallet_transactions_daily, [created_at, '2023-06'], [week = week_start(created_at),
        status], Tx)
      - failure_rate(Tx, [week], Rates)
      - period_change(Rates, week, failure_rate, Changes)
      - order(Changes, [asc(week)], Answer)
      - display_line(Answer, week, failure_rate)
      tool: weekly_failure_rate_change
    - id: q5eaf2569
      gaps: []
      action:
      - query_data(wallet_transactions_daily, [status, success], [gateway = lower(gateway_name), created_at,
        completed_at], Tx)
      - summarize(Tx, [gateway], [avg_completion_seconds = avg(seconds_between(created_at, completed_at))],
        Answer)
      - display_bar(Answer, gateway, avg_completion_seconds)
      tool: gateway_completion_time
reuse Design qfd4d2cc2 1:
  tokens: [8258, 634]
  reply:
    components:
    - kind: controller
      name: coupon_redemptions
      definition: 'The transactions that redeem a coupon: those with a coupon_id, whatever their status.
        The amount of such a row is the coupon value applied, not the purchase value.'
      inputs:
      - name: transactions
        type: table
        table: wallet_transactions_daily
        columns:
        - {name: coupon_id, type: integer}
      output:
        name: redemptions
        type: table
        extends: true
        columns: []
      clause: coupon_redemptions(Transactions, Redemptions) :- filter(Transactions, [\=, coupon_id, null],
        Redemptions).
      words: [coupon redemptions, redemptions]
    plans:
    - id: qfd4d2cc2
      gaps: []
      action:
      - query_data(wallet_transactions_daily, [], [coupon_id, amount], Tx)
      - coupon_redemptions(Tx, Redemptions)
      - query_data(coupons, [], [coupon_id = cid, code], Coupons)
      - join(Redemptions, Coupons, [coupon_id], Joined)
      - summarize(Joined, [coupon_id, code], [redemptions = count, total_redeemed = sum(amount)], Totals)
      - top(Totals, 3, [desc(redemptions)], Best)
      - project(Best, [code, redemptions, total_redeemed], Answer)
      - display_table(Answer)
      tool: top_redeemed_coupons
    - id: q4e8e8ba4
      gaps: []
      action:
      - get_coupons(Coupons)
      - valid_during(Coupons, '2023-06', Valid)
      - query_data(wallet_transactions_daily, [], [coupon_id], Tx)
      - anti_join(Valid, Tx, [cid = coupon_id], Unused)
      - query_data(merchants, [], [merchant_id = mid, merchant_name = name], Merchants)
      - join(Unused, Merchants, [merchant_id], Issued)
      - project(Issued, [code, merchant_name], Answer)
      - display_table(Answer)
      tool: unredeemed_valid_coupons
    - id: qbba5900a
      gaps: []
      action:
      - query_data(wallet_transactions_daily, [], [coupon_id, amount], Tx)
      - coupon_redemptions(Tx, Redemptions)
      - query_data(coupons, [in, discount_type, [percentage, fixed_amount]], [coupon_id = cid, discount_type],
        Coupons)
      - join(Redemptions, Coupons, [coupon_id], Joined)
      - summarize(Joined, [discount_type], [redemptions = count, avg_redeemed = avg(amount)], Answer)
      - display_table(Answer)
      tool: discount_type_redemptions
reuse Names qc1d5bad9 1:
  tokens: [1070, 45]
  reply:
    names:
    - was: rate
      name: status_share
      definition: For each group, the number of rows that have the given status divided by the number
        of all rows in the group.
