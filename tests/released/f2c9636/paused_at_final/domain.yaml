name: boat hire
description: Rowing boats and canoes, hired by the hour.
tables:
  repairs:
    key: repair_id
    columns: {repair_id: integer, boat_id: {type: integer, references: boats}, cost: number}
glossary:
  overdue:
    table: hires
    filter: "[>, minutes_late, 0]"
  takings:
    table: hires
    measure: sum(hours * rate)
  wear:
    table: boats
    type: number
    reads: [hires]
    means: The hours that a boat has been on the water, times its seats.
  resale value:
    table: boats
    type: number
    unit: euros
