# The words by which code, and never a model, reads a person's answer to a proposal.

# A yes begins with one of these.
agreeing: >-
  yes, y, yeah, yep, yup, ok, okay, sure, confirm, confirmed, i confirm, go ahead, do it, proceed,
  please do, absolutely, correct, thats right, thats correct, sounds good, looks good

# These may follow in a yes, since they add no detail.
assenting: >-
  please, thanks, thank you, so much, very much, great, perfect, fine, good, right, exactly, i agree,
  that works, works for me, that is correct, that is right, thats fine, thats perfect, all correct,
  everything is correct, with everything, with all of it, it, that, this, and, with, the, my, now,
  lets, as described, as listed, as proposed, the change, the changes, the request, all of them,
  thats the only item, thats the only change, those are all the changes, those are all the items, so

# What follows a yes is a separate matter only if it begins with one of these.
adding: >-
  also, and also, next, after that, one more thing, another thing, separately, by the way, btw,
  additionally, in addition

# A separate matter has none of these, since they may change the proposal or put a condition on it.
qualifying: >-
  but, instead, actually, wait, hold, stop, rather, only, just, except, not, no, dont, never, unless,
  if, first, before, however, though, although, provided, as long as, make, use, using, put, pay,
  charge, send, ship, deliver, add, include, remove, drop, leave, keep, skip, without, extra, too,
  as well, same, it, its, that, this, them, these, those, should, sorry, meant, mind, second thought

# These open a change of mind, and are no part of the new detail.
reconsidering: >-
  actually, no, yes, ok, okay, but, wait, sorry, oh, please, on second thought, on second thoughts,
  lets, can you, could you, make it, make that, change it to, change that to, i meant, rather,
  id rather have, instead

# A request that is read with no model may have these, beside its action's words and its values.
filling: >-
  i, id, we, want, need, would, like, to, can, could, you, please, hi, hello, thanks, me, my, our,
  the, a, an, some, of, from, for, at, number, instead, then

# "A" or "an" means that an argument of such a name is 1.
counting: quantity, count, portions, copies

# The words for this day, the next and so on.
days: today, tomorrow

# These may stand before a day.
dating: "on"

# The words for 1, 2, 3 and so on.
numbers: one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve
