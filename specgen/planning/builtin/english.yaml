# All the English that the built-in planner knows. No domain's words belong here: they come from
# the names and values of its data, and from its glossary.

# tag: {meaning: phrases}. parse/phrases.py says how the tags combine.
words:
  silent:
    "": the, a, an, any, please, me, our, there, overall, altogether, in total, in all,
      exist, exists, ever, do, does, did, be, been, can you, could you, so far, in the database,
      in the data, in the dataset, also, i want to know, "#", the results, the result, their, its,
      his, her, he, she, them, it, they, respective, corresponding, for us, with us, from us, i want, i need,
      i want to see, i need to know, i would like, i would like to know, i would like to see,
      i'd like, i'd like to know, i'd like to see, let me know, let me see, can i see, can i get,
      do you know, of all time, all time, to date, thanks, thank you
    we: we
    rows: table, rows, records, entries
  all:
    "": all, all of
  ask:
    who: who, which
    opening: name
    list: list, list of
    when: when
    "": what, whats, show, give, find, get, return, retrieve, display, tell,
      calculate, compute, identify, determine, provide, fetch, show us, give us, tell us,
      tell me about, output, what's
  link:
    of: of, 's
    in: in
    from: from
    to: to
    versus: versus, vs, compared to, compared with, against
    is: is, are, was, were
    has: have, has, had, contain, contains, include, includes, offer, offers, can
    with: with, having, containing, including, offering
    named: named, called, titled, with the name
    relative: that, which, who, whose, where, in which, for which, through which, on which, to which
    "": at, for, on, during, among, across, through, into, inside, located, situated, listed, found,
      associated with, related to, linked to, offered, stored, paid by, paid with, belong to,
      belongs to, belonging to, part of, come from, comes from, came from, work in, works in,
      work at, live in, lives in, based in, went, as
    about: about
    # These say only that a row came to be.
    event: received, receive, given, written, write, wrote, recorded, made, make, placed, place,
      get, got, gotten, came in, come in, issued, created, generated, generate, logged, happened,
      posted, published,
      took place
    agent: made by, placed by, written by, given by, created by, issued by, logged by
  now:
    "": currently, current, now, right now, at the moment, at present, presently, still
    valid: active, valid
  asof:
    "": as of, as at, at the end of, by the end of
  howmuch:
    "": how much
  contrast:
    "": compare, comparison of
  onaverage:
    "": on average
  and:
    "": and, ",", "&"
    their: and their, and its, with their, with its, along with, along with their, together with,
      as well as, and the corresponding
  or:
    "": or
  not:
    none: no, without
    "": not, n't, non, never, except, excluding, other than, outside
  missing:
    "": missing
  count:
    "": how many, number of, count, count of, total number of, total count of, count the number of,
      distribution of, breakdown of
  distinct:
    "": different, distinct, unique
  aggregate:
    sum: total, sum, sum of, combined
    avg: average, mean, avg
    median: median
  superlative:
    desc: highest, largest, biggest, greatest, longest, maximum, max
    asc: lowest, smallest, shortest, minimum, min
  most:
    desc: most
    asc: least, fewest
  common:
    desc: most common, most frequent
    asc: least common, least frequent, rarest
  top:
    desc: top, best
    asc: bottom, worst
  compare:
    ">": more than, greater than, higher than, larger than, bigger than, over, above, exceeding,
      exceeds, exceed, >
    ">=": at least, no less than, greater than or equal to, >=
    "<": less than, fewer than, lower than, smaller than, under, below, <
    "=<": at most, no more than, up to, within, less than or equal to, <=
    "=": exactly, equal to, equals, =, ==
    '\=': "!=, <>"
  bound:
    ">=": or more, or higher, or above, or greater, and above, and up
    "=<": or less, or fewer, or lower, or below, and below, and under
  when:
    ">": after, later than
    ">=": since, on or after
    "<": before, earlier than, prior to
    "=<": on or before, through
  ratio:
    ratio: ratio, ratio of, proportion of, fraction of, share of
    percentage: percentage of, percent of, "% of"
  outof:
    "": out of, to all, to the total number of, compared to all, relative to all, among all
  showing:
    "": showing, displaying, returning, and show, and return
  manner:
    "": case insensitive, case insensitively, ignoring case, upper case, lower case, uppercase,
      lowercase
    partly: wildcard, wildcards, partial, substring, ilike
  between:
    "": between
  matching:
    contains: contains, containing, contain, includes, include, including
    starts_with: starts with, starting with, start with, begins with, beginning with
    ends_with: ends with, ending with, end with
  each:
    per: per
    "": each, for each, in each, of each, by each, on each, at each, from each, for every, grouped by, group by,
      broken down by, split by, within each, for each of, in each of, to each, with each, across each
  by:
    "": by, based on, in terms of, according to
  sort:
    "": sorted by, sort by, ordered by, order by, ranked by, order the results by, order them by
  sorted:
    "": sorted, sort, ordered, order the results, order them, arranged
  direction:
    desc: descending, in descending order, from highest to lowest, highest first,
      in decreasing order, from largest to smallest, from most to least, from high to low
    asc: ascending, in ascending order, from lowest to highest, lowest first,
      in increasing order, from smallest to largest, from least to most, from low to high
    alphabetical: alphabetically, in alphabetical order, in alphabetic order
  unit:
    USD: $, dollar, dollars, us dollars, usd
    EUR: €, euro, euros, eur
    GBP: £, pounds, sterling, gbp
    JPY: ¥, yen, jpy
    percent: "%, percent, pct, percentage"
    seconds: second, seconds, sec, secs
    minutes: minute, minutes, min, mins
    hours: hour, hours, hrs
    days: day, days
    years: year, years, years old
    km: km, kilometers, kilometres
    miles: mile, miles
    m: m, meters, metres
    mph: mph, miles per hour
    kph: kph, km/h
    cm: cm
    sqm: sqm, square meters, square metres
    sqft: sqft, square feet
    kg: kg, kilograms
    g: g, grams

# A question that opens with one of these wants a yes or a no.
yes_or_no: [is, are, was, were, do, does, did, can, has, have]
durations: {seconds: 1, minutes: 60, hours: 3600, days: 86400}
implied_units: {age: years}
currencies: [USD, EUR, GBP, JPY]
numbers: [zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve]
weekdays: [Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday]
day_groups: {weekend: [Saturday, Sunday]}
# A remark on how to match text is not read, unless it has one of these.
restricting: [only, not, "no", except, exclude, excluding, ignore, without, contain, contains,
  containing, starts, ends, also]

# Adjectives, and the columns that they speak of: [more, most, less, least, how much].
scales:
  - columns: [price, cost]
    words: ["more expensive than", "most expensive, priciest", "cheaper than, less expensive than", "cheapest, least expensive", how expensive]
  - columns: [length, duration, distance]
    words: [longer than, longest, shorter than, shortest, how long]
  - columns: [weight]
    words: [heavier than, heaviest, lighter than, lightest, how heavy]
  - columns: [height]
    words: [taller than, "tallest, highest", shorter than, "shortest, lowest", "how tall, how high"]
  - columns: [age]
    words: [older than, oldest, younger than, youngest, how old]
days_ahead: {today: 0, yesterday: -1, tomorrow: 1}
periods_ahead: {this: 0, current: 0, last: -1, previous: -1, next: 1}
recent: [last, past]
to_date: {year to date: year, ytd: year, quarter to date: quarter, month to date: month, mtd: month}
latest: {desc: "latest, most recent, newest, last", asc: "earliest, first"}
# Statuses that say only that a row is valid today.
valid_states: [active, open, current, live, valid, ongoing]
# Verbs for the two ends of a period of validity.
starts: [started, start, began, begin, joined, join]
ends: [ended, end, left, leave, finished]
particles: [up, in, out, "off"]
# An amount can be for a year or for a month: how many make a year.
rates: {annual: 1, yearly: 1, monthly: 12}

# The kernel's function for a part of a date: [nouns, the adverb for "for each"].
date_parts:
  year: [year, "yearly, annual"]
  quarter_start: [quarter, quarterly]
  month_start: [month, monthly]
  week_start: [week, weekly]
  date: [day, daily]
  day_name: ["weekday, day of the week, day of week", ""]
  hour: ["hour, hour of the day, hour of day", hourly]

# Other words for a word in a name.
synonyms: {cost: price, born: birth, sold: sale, sell: sale, paid: payment, bought: purchase,
  buy: purchase}
# Short forms in names.
abbreviations: {amt: amount, avg: average, cnt: count, desc: description, dt: date,
  pct: percent, qty: quantity, tot: total}
# Verbs for the rows of a table that records how many of something changed hands.
trades: [sold, sell, bought, buy, purchased]
# Those that do not end in -ed.
participles: [sold, bought, paid, lost, won, sent, built, held, shut, stolen, withdrawn, done]
obligations: [must, shall, should, ought]

# What a word in a column's name says about the column.
columns:
  kind: [type, kind, category]
  padding: [data, info, table, list]
  label: [name, title]
  quantity: [quantity, unit]
  additive: [quantity, unit, amount, revenue, sale, profit, spend, count, total, volume, tax]
  money: [price, cost, amount, fee, revenue, total, tax]
  # Always a total, when said of anything but its own row.
  turnover: [revenue, sale, profit, spend]
  moment: [date, at, on, time, timestamp, ts, datetime]
  # A date that is not when the row happened, and so must be named to be meant.
  aside: [birth, death, due, expiry, expiration, end, updated, modified, last]
  # A date since when the row has been there.
  beginning: [start, started, since, joined, join, signup, signed, hire, hired, registered,
    registration, enrolled, enrolment, enrollment, created, added, opened, founded, acquired]
  version: [history, version, effective]
  from: [from, origin, source, departure, start, sender]
  to: [to, destination, dest, arrival, end, receiver]
