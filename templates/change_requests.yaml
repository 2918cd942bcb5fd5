# The English by which a request to change something is told from a question.
courtesies: >-
  please, kindly, hi, hello, hey, ok, okay, yes, now, just, so, also, and, actually, i, i'd, i'll,
  i'm, we, we'd, we'll, you, can, could, would, will, may, want, wanna, need, like, love, wish,
  have, am, going, trying, to, let's, let, help, me, us, go, ahead, possible, is, it
changing: >-
  order, reorder, buy, purchase, book, rebook, reserve, cancel, refund, reimburse, exchange, pay,
  charge, transfer, delete, erase, create, insert, update, modify, edit, rename, reset, close,
  reopen, assign, reassign, unassign, approve, reject, send, resend, submit, schedule, reschedule,
  renew, upgrade, downgrade, subscribe, unsubscribe, register, enrol, enroll, archive, restore,
  suspend, activate, deactivate, enable, disable, block, unblock, merge, publish, post, place, mark,
  invite, grant, revoke, withdraw, deposit, sell, ship, issue, undo, terminate, apply, notify
# After an answer, these are more likely to be about that answer.
also_refining: add, remove, change, set, drop, move, replace, switch, increase, decrease, reduce
only_of_what_is_mine: return, make, extend, stop, pause, fix, correct, swap
# An action whose name begins with one of these does not make it a verb of change.
reading: get, list, show, find, search, count, check, give, tell, compare, calculate, compute, run
mine: my
determiners: >-
  a, an, the, my, our, me, us, it, them, this, that, these, those, all, every, each, some, another,
  one, two, three, four, five, six, new
phrasal: add up, update me, update us, set out, drop in, drop off
sorting: alphabetically, chronologically, ascending, descending, highest, lowest, largest, smallest
times: noon, midnight, tonight, today, tomorrow, phone
displays: >-
  chart, graph, plot, map, list, report, summary, breakdown, histogram, overview, comparison,
  ranking, column, total, sum, average, count, result
measures: >-
  count, total, sum, average, rate, ratio, share, volume, value, amount, number, frequency, history,
  status, detail, trend, size, price, cost, date, time, by, per, of, in, for, with, from, over,
  between, versus, vs, and
