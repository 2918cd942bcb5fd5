format: 1
description: A late order, whose payment the customer's bank disputed for a week.
start: 2025-03-03
facts:
  - ~cancelled(o1)
  - minutes_late(o1, 45)
events:
  - {on: 2025-03-03, event: delivered(o1)}
  - {on: 2025-03-04, event: complained(o1)}
  - {on: 2025-03-06, event: dispute_opened(o1)}
  - {on: 2025-03-13, event: dispute_closed(o1)}
