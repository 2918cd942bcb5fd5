# Model-written: a language model's replies to specgen's own prompts, without their prose, which may
# repeat a question. Each is kept by arm, step, the id of its seed or question, and try.
with Answer q3632dab9 1:
  tokens: [7703, 277]
  reply:
    gaps: []
    action:
    - query_data(merchants, [], [merchant_id = mid, name, created_month = month_start(created_at)], Merchants)
    - query_data(coupons, [], [cid, merchant_id, created_month = month_start(created_at)], Coupons)
    - join(Coupons, Merchants, [merchant_id, created_month], Joined)
    - summarize(Joined, [merchant_id, name], [coupon_count = count], Counts)
    - top(Counts, 1, [desc(coupon_count)], Best)
    - project(Best, [coupon_count, merchant_id, name], Answer)
    - display_table(Answer)
    readings: []
    sources: []
with Answer q37b806aa 1:
  tokens: [7754, 360]
  reply:
    gaps: []
    action:
    - query_data(coupons, [], [cid, merchant_id, start_date], Coupons)
    - top(Coupons, 1, [asc(start_date)], [merchant_id], Earliest)
    - query_data(merchants, [], [merchant_id = mid, registration_date = created_at], Merchants)
    - join(Earliest, Merchants, [merchant_id], Joined)
    - derive(Joined, [year_before = add_months(date(registration_date), -12), year_after = add_months(date(registration_date),
      12)], Bounded)
    - filter(Bounded, [and, [>=, start_date, col(year_before)], [=<, start_date, col(year_after)]], Within)
    - project(Within, [merchant_id, registration_date, earliest_coupon_id = cid, earliest_start_date =
      start_date], Answer)
    - display_table(Answer)
    readings: []
    sources: [docs/schema.md § coupons]
with Answer q38db481e 1:
  tokens: [7682, 129]
  reply:
    gaps: []
    action:
    - query_data(notifications, [type, transaction], [user_id], Notes)
    - distinct(Notes, Ids)
    - order(Ids, [asc(user_id)], Answer)
    - display_table(Answer)
    readings: []
    sources: []
with Answer q3a0be52a 1:
  tokens: [7640, 280]
  reply:
    gaps: []
    action:
    - query_data(wallet_transactions_daily, [status, success], [], Tx)
    - merchant_receipts(Tx, Receipts)
    - summarize(Receipts, [merchant_id, merchant_name, merchant_category], [revenue = sum(amount)], Totals)
    - derive(Totals, [mrr = over(rank, [], [desc(revenue)])], Ranked)
    - project(Ranked, [merchant_name, merchant_category, revenue, mrr], Named)
    - order(Named, [asc(mrr), asc(merchant_name)], Answer)
    - display_table(Answer)
    readings: []
    sources:
    - docs/schema.md § Glossary
with Answer q5156f03d 1:
  tokens: [7687, 296]
  reply:
    gaps: []
    action:
    - query_data(wallet_transactions_daily, [status, success], [], Tx)
    - merchant_receipts(Tx, Receipts)
    - summarize(Receipts, [merchant_id, merchant_name], [cpur = count_distinct(coupon_id) / count_distinct(txid)],
      Rates)
    - project(Rates, [merchant_name, cpur], Named)
    - order(Named, [desc(cpur), asc(merchant_name)], Answer)
    - display_bar(Answer, merchant_name, cpur)
    readings: []
    sources:
    - docs/schema.md § Glossary
with Answer q5d505638 1:
  tokens: [7835, 151]
  reply:
    gaps: []
    action:
    - query_data(users, [], [uid, username], Users)
    - query_data(notifications, [], [user_id], Notes)
    - anti_join(Users, Notes, [uid = user_id], Without)
    - order(Without, [asc(uid)], Answer)
    - display_table(Answer)
    readings: []
    sources:
    - docs/schema.md § notifications
with Answer q67f224db 1:
  tokens: [7678, 254]
  reply:
    gaps: []
    action:
    - query_data(wallet_transactions_daily, [sender_type, 0], [uid = sender_id, amount], Tx)
    - query_data(users, [], [uid, country], Users)
    - join(Tx, Users, [uid], Sent)
    - summarize(Sent, [country], [user_count = count_distinct(uid), total_amount = sum(amount)], Totals)
    - top(Totals, 5, [desc(total_amount)], Answer)
    - display_table(Answer)
    readings: []
    sources:
    - docs/schema.md § Glossary
with Answer q6ca4a3a8 1:
  tokens: [7837, 162]
  reply:
    gaps: []
    action:
    - get_user_setting_snapshot(Snapshots)
    - latest_user_settings(Snapshots, Latest)
    - project(Latest, [user_id, marketing_opt_in], Rows)
    - order(Rows, [asc(user_id)], Answer)
    - display_table(Answer)
    readings: []
    sources:
    - docs/schema.md § user_setting_snapshot
with Answer q7e5d3975 1:
  tokens: [7836, 148]
  reply:
    gaps: []
    action:
    - query_data(merchants, [], [mid, name], Merchants)
    - query_data(coupons, [], [merchant_id], Coupons)
    - anti_join(Merchants, Coupons, [mid = merchant_id], Without)
    - order(Without, [asc(mid)], Answer)
    - display_table(Answer)
    readings: []
    sources: [docs/schema.md § coupons]
with Answer qa2f83833 1:
  tokens: [7669, 173]
  reply:
    gaps: []
    action:
    - get_wallet_transactions_daily(Tx)
    - merchant_receipts(Tx, Receipts)
    - project(Receipts, [merchant_id], Receivers)
    - distinct(Receivers, Ids)
    - order(Ids, [asc(merchant_id)], Answer)
    - display_table(Answer)
    readings: []
    sources:
    - docs/schema.md § Glossary
with Answer qcd4ea3b1 1:
  tokens: [7705, 271]
  reply:
    gaps: []
    action:
    - query_data(merchants, [and, [status, active], [contains, category, retail]], [merchant_id = mid,
      name], Merchants)
    - query_data(coupons, [], [cid, merchant_id], Coupons)
    - join(Coupons, Merchants, [merchant_id], Joined)
    - summarize(Joined, [merchant_id, name], [total_coupons = count], Counts)
    - project(Counts, [name, total_coupons], Named)
    - order(Named, [desc(total_coupons), asc(name)], Answer)
    - display_bar(Answer, name, total_coupons)
    readings: []
    sources: []
with Answer qce6810e1 1:
  tokens: [7466, 178]
  reply:
    gaps: []
    action:
    - get_wallet_transactions_daily(Tx)
    - summarize(Tx, [status], [transactions = count], Counts)
    - top(Counts, 3, [desc(transactions)], Answer)
    - display_bar(Answer, status, transactions)
    readings: []
    sources:
    - docs/schema.md § Glossary
with Answer qd380d15a 1:
  tokens: [7560, 224]
  reply:
    gaps: []
    action:
    - get_wallet_user_balance_daily(Balances)
    - top(Balances, 1, [desc(updated_at)], [user_id], Latest)
    - query_data(users, [], [user_id = uid, username], Users)
    - join(Latest, Users, [user_id], Joined)
    - project(Joined, [username, lub = balance], Answer)
    - display_bar(Answer, username, lub)
    readings: []
    sources:
    - docs/schema.md § wallet_user_balance_daily
with Answer qdcdcf5de 1:
  tokens: [7738, 307]
  reply:
    gaps: []
    action:
    - query_data(users, [], [uid, username, email, signup_date = created_at, year_end = add_months(created_at,
      12)], Users)
    - query_data(notifications, [], [uid = user_id, notified_at = created_at], Notes)
    - join(Users, Notes, [uid], Joined)
    - filter(Joined, [and, [>=, notified_at, col(signup_date)], [=<, notified_at, col(year_end)]], FirstYear)
    - project(FirstYear, [uid], Notified)
    - anti_join(Users, Notified, [uid], Without)
    - project(Without, [username, email, signup_date], Answer)
    - display_table(Answer)
    readings: []
    sources:
    - docs/schema.md § notifications
with Answer qdfc32c58 1:
  tokens: [7862, 242]
  reply:
    gaps: []
    action:
    - query_data(wallet_transactions_daily, [], [coupon_id, amount], Tx)
    - coupon_redemptions(Tx, Redemptions)
    - query_data(coupons, [merchant_id, 1], [coupon_id = cid], Coupons)
    - join(Redemptions, Coupons, [coupon_id], Joined)
    - summarize(Joined, [coupon_id], [total_amount = sum(amount)], Totals)
    - order(Totals, [asc(coupon_id)], Answer)
    - display_table(Answer)
    readings: []
    sources:
    - docs/schema.md § Glossary
with Answer qf1c5be2b 1:
  tokens: [7634, 276]
  reply:
    gaps: []
    action:
    - query_data(wallet_transactions_daily, [and, [sender_type, 0], [and, [status, success], [created_at,
      '2023']]], [sender_id, created_at], Tx)
    - summarize(Tx, [month = month_start(created_at)], [active_users = count_distinct(sender_id)], Monthly)
    - order(Monthly, [asc(month)], Answer)
    - display_line(Answer, month, active_users)
    readings: []
    sources:
    - docs/schema.md § Glossary
with Answer qf3ee20ca 1:
  tokens: [7556, 168]
  reply:
    gaps: []
    action:
    - get_user_sessions(Sessions)
    - session_length_minutes(Sessions, Lengths)
    - summarize(Lengths, [device_type], [avg_session_seconds = avg(session_minutes * 60)], Answer)
    - display_bar(Answer, device_type, avg_session_seconds)
    readings: []
    sources:
    - docs/schema.md § user_sessions
with Answer qfca47f14 1:
  tokens: [7770, 213]
  reply:
    gaps: []
    action:
    - query_data(wallet_transactions_daily, [sender_type, 0], [txid, user_id = sender_id], Tx)
    - query_data(users, [], [user_id = uid], Users)
    - join(Tx, Users, [user_id], Sent)
    - summarize(Sent, [user_id], [total_transactions = count], Counts)
    - order(Counts, [asc(user_id)], Answer)
    - display_table(Answer)
    readings: []
    sources:
    - docs/schema.md § Glossary
without Answer q3632dab9 1:
  tokens: [5334, 271]
  reply:
    gaps: []
    action:
    - query_data(merchants, [], [merchant_id = mid, name, created_month = month_start(created_at)], Merchants)
    - query_data(coupons, [], [cid, merchant_id, created_month = month_start(created_at)], Coupons)
    - join(Coupons, Merchants, [merchant_id, created_month], Joined)
    - summarize(Joined, [merchant_id, name], [coupon_count = count], Counts)
    - top(Counts, 1, [desc(coupon_count)], Best)
    - project(Best, [coupon_count, merchant_id, name], Answer)
    readings: []
    sources: []
without Answer q37b806aa 1:
  tokens: [5369, 370]
  reply:
    gaps: []
    action:
    - query_data(coupons, [], [cid, merchant_id, start_date], Coupons)
    - top(Coupons, 1, [asc(start_date)], [merchant_id], Earliest)
    - query_data(merchants, [], [merchant_id = mid, registration_date = created_at], Merchants)
    - join(Earliest, Merchants, [merchant_id], Joined)
    - derive(Joined, [year_before = add_months(date(registration_date), -12), year_after = add_months(date(registration_date),
      12)], Bounded)
    - filter(Bounded, [and, [>=, start_date, col(year_before)], [=<, start_date, col(year_after)]], Within)
    - project(Within, [merchant_id, registration_date, earliest_coupon_id = cid, earliest_start_date =
      start_date], Rows)
    - order(Rows, [asc(merchant_id), asc(earliest_coupon_id)], Answer)
    readings: []
    sources: [docs/schema.md § coupons]
without Answer q38db481e 1:
  tokens: [5273, 122]
  reply:
    gaps: []
    action:
    - query_data(notifications, [type, transaction], [user_id], Notes)
    - distinct(Notes, Ids)
    - order(Ids, [asc(user_id)], Answer)
    readings: []
    sources: []
without Answer q3a0be52a 1:
  tokens: [5307, 311]
  reply:
    gaps: []
    action:
    - query_data(wallet_transactions_daily, [and, [status, success], [receiver_type, 1]], [mid = receiver_id,
      amount], Tx)
    - summarize(Tx, [mid], [revenue = sum(amount)], Totals)
    - query_data(merchants, [], [mid, name, category], Merchants)
    - join(Totals, Merchants, [mid], Joined)
    - derive(Joined, [mrr = over(rank, [], [desc(revenue)])], Ranked)
    - project(Ranked, [name, category, revenue, mrr], Named)
    - order(Named, [asc(mrr), asc(name)], Answer)
    - show(Answer, bar, [name, revenue])
    readings: []
    sources:
    - docs/schema.md § Glossary
without Answer q5156f03d 1:
  tokens: [5273, 317]
  reply:
    gaps: []
    action:
    - query_data(wallet_transactions_daily, [and, [status, success], [receiver_type, 1]], [txid, mid =
      receiver_id, coupon_id], Tx)
    - query_data(merchants, [], [mid, name], Merchants)
    - join(Tx, Merchants, [mid], Joined)
    - summarize(Joined, [mid, name], [cpur = count_distinct(coupon_id) / count_distinct(txid)], Rates)
    - project(Rates, [name, cpur], Named)
    - order(Named, [desc(cpur), asc(name)], Answer)
    - show(Answer, bar, [name, cpur])
    readings: []
    sources:
    - docs/schema.md § Glossary
without Answer q5d505638 1:
  tokens: [5336, 145]
  reply:
    gaps: []
    action:
    - query_data(users, [], [uid, username], Users)
    - query_data(notifications, [], [user_id], Notes)
    - anti_join(Users, Notes, [uid = user_id], Without)
    - order(Without, [asc(uid)], Answer)
    readings: []
    sources:
    - docs/schema.md § notifications
without Answer q67f224db 1:
  tokens: [5297, 265]
  reply:
    gaps: []
    action:
    - query_data(wallet_transactions_daily, [sender_type, 0], [uid = sender_id, amount], Tx)
    - query_data(users, [], [uid, country], Users)
    - join(Tx, Users, [uid], Sent)
    - summarize(Sent, [country], [user_count = count_distinct(uid), total_amount = sum(amount)], Totals)
    - top(Totals, 5, [desc(total_amount)], Answer)
    - show(Answer, bar, [country, total_amount])
    readings: []
    sources:
    - docs/schema.md § Glossary
without Answer q6ca4a3a8 1:
  tokens: [5371, 166]
  reply:
    gaps: []
    action:
    - get_user_setting_snapshot(Snapshots)
    - top(Snapshots, 1, [desc(snapshot_date), desc(created_at)], [user_id], Latest)
    - project(Latest, [user_id, marketing_opt_in], Rows)
    - order(Rows, [asc(user_id)], Answer)
    readings: []
    sources:
    - docs/schema.md § user_setting_snapshot
without Answer q7e5d3975 1:
  tokens: [5344, 142]
  reply:
    gaps: []
    action:
    - query_data(merchants, [], [mid, name], Merchants)
    - query_data(coupons, [], [merchant_id], Coupons)
    - anti_join(Merchants, Coupons, [mid = merchant_id], Without)
    - order(Without, [asc(mid)], Answer)
    readings: []
    sources: [docs/schema.md § coupons]
without Answer qa2f83833 1:
  tokens: [5303, 168]
  reply:
    gaps: []
    action:
    - query_data(wallet_transactions_daily, [receiver_type, 1], [merchant_id = receiver_id], Received)
    - distinct(Received, Ids)
    - order(Ids, [asc(merchant_id)], Answer)
    readings: []
    sources:
    - docs/schema.md § Glossary
without Answer qcd4ea3b1 1:
  tokens: [5331, 271]
  reply:
    gaps: []
    action:
    - query_data(merchants, [and, [status, active], [contains, category, retail]], [merchant_id = mid,
      name], Merchants)
    - query_data(coupons, [], [cid, merchant_id], Coupons)
    - join(Coupons, Merchants, [merchant_id], Joined)
    - summarize(Joined, [merchant_id, name], [total_coupons = count], Counts)
    - project(Counts, [name, total_coupons], Named)
    - order(Named, [desc(total_coupons), asc(name)], Answer)
    - show(Answer, bar, [name, total_coupons])
    readings: []
    sources: []
without Answer qce6810e1 1:
  tokens: [5273, 178]
  reply:
    gaps: []
    action:
    - get_wallet_transactions_daily(Tx)
    - summarize(Tx, [status], [transactions = count], Counts)
    - top(Counts, 3, [desc(transactions)], Answer)
    - show(Answer, bar, [status, transactions])
    readings: []
    sources:
    - docs/schema.md § Glossary
without Answer qd380d15a 1:
  tokens: [5270, 224]
  reply:
    gaps: []
    action:
    - get_wallet_user_balance_daily(Balances)
    - top(Balances, 1, [desc(updated_at)], [user_id], Latest)
    - query_data(users, [], [user_id = uid, username], Users)
    - join(Latest, Users, [user_id], Joined)
    - project(Joined, [username, lub = balance], Answer)
    - show(Answer, bar, [username, lub])
    readings: []
    sources:
    - docs/schema.md § wallet_user_balance_daily
without Answer qdcdcf5de 1:
  tokens: [5349, 307]
  reply:
    gaps: []
    action:
    - query_data(users, [], [uid, username, email, signup_date = created_at], Base)
    - derive(Base, [year_end = add_months(signup_date, 12)], Users)
    - query_data(notifications, [], [uid = user_id, notified_at = created_at], Notes)
    - join(Users, Notes, [uid], Joined)
    - filter(Joined, [and, [>=, notified_at, col(signup_date)], [=<, notified_at, col(year_end)]], FirstYear)
    - project(FirstYear, [uid], Notified)
    - anti_join(Users, Notified, [uid], Without)
    - project(Without, [username, email, signup_date], Answer)
    readings: []
    sources:
    - docs/schema.md § notifications
without Answer qdfc32c58 1:
  tokens: [5309, 221]
  reply:
    gaps: []
    action:
    - query_data(coupons, [merchant_id, 1], [coupon_id = cid], Coupons)
    - query_data(wallet_transactions_daily, [], [coupon_id, amount], Tx)
    - join(Tx, Coupons, [coupon_id], Used)
    - summarize(Used, [coupon_id], [total_amount = sum(amount)], Totals)
    - order(Totals, [asc(coupon_id)], Answer)
    readings: []
    sources:
    - docs/schema.md § Glossary
without Answer qf1c5be2b 1:
  tokens: [5321, 276]
  reply:
    gaps: []
    action:
    - query_data(wallet_transactions_daily, [and, [sender_type, 0], [and, [status, success], [created_at,
      '2023']]], [sender_id, created_at], Tx)
    - summarize(Tx, [month = month_start(created_at)], [active_users = count_distinct(sender_id)], Monthly)
    - order(Monthly, [asc(month)], Answer)
    - show(Answer, line, [month, active_users])
    readings: []
    sources:
    - docs/schema.md § Glossary
without Answer qf3ee20ca 1:
  tokens: [5283, 162]
  reply:
    gaps: []
    action:
    - get_user_sessions(Sessions)
    - summarize(Sessions, [device_type], [avg_duration_seconds = avg(seconds_between(session_start_ts,
      session_end_ts))], Answer)
    - show(Answer, bar, [device_type, avg_duration_seconds])
    readings: []
    sources:
    - docs/schema.md § user_sessions
without Answer qfca47f14 1:
  tokens: [5331, 207]
  reply:
    gaps: []
    action:
    - query_data(wallet_transactions_daily, [sender_type, 0], [txid, user_id = sender_id], Tx)
    - query_data(users, [], [user_id = uid], Users)
    - join(Tx, Users, [user_id], Sent)
    - summarize(Sent, [user_id], [total_transactions = count], Counts)
    - order(Counts, [asc(user_id)], Answer)
    readings: []
    sources:
    - docs/schema.md § Glossary
