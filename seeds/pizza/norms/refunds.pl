source("refund_policy.md", "Refund policy").

controller(must_refund, obl(refund(O))).

predicate(refund(order), "we refund {1}").
predicate(voucher(order), "we give a voucher for {1}").
predicate(cancelled(order), "{1} was cancelled").
predicate(gourmet(order), "{1} is for a gourmet dish").
predicate(portions(order, number), "{1} is for {2} portions").
predicate(cancelled_by_restaurant(order), "the restaurant cancelled {1}").
predicate(minutes_late(order, number), "{1} arrived {2} minutes after the promised time").
predicate(late(order), "{1} is late").
predicate(disputed(order), "the bank is disputing the payment for {1}").

predicate(delivered(order, day), "{1} was delivered on day {2}").
predicate(complained(order, day), "the customer complained about {1} on day {2}").
predicate(dispute_opened(order, day), "the bank opened a dispute over {1} on day {2}").
predicate(dispute_closed(order, day), "the bank closed its dispute over {1} on day {2}").

askable(cancelled(_)).
askable(gourmet(_)).
askable(portions(_, _)).
askable(cancelled_by_restaurant(_)).
askable(minutes_late(_, _)).

initiates(dispute_opened(O, _), disputed(O)).
terminates(dispute_closed(O, _), disputed(O)).

rule(cancellation, defeasible, o, refund(O), [cancelled(O)]).
quote(cancellation, "We must refund an order that was cancelled.").

rule(bought_in, defeasible, p, ~refund(O), [cancelled(O), gourmet(O), portions(O, N), N > 1]).
quote(bought_in, "we need not refund a cancelled order of more than one portion of a gourmet dish").
sup(bought_in, cancellation).

rule(own_fault, defeasible, o, refund(O), [cancelled(O), cancelled_by_restaurant(O)]).
quote(own_fault, "Paragraph 2 does not apply where the restaurant itself cancelled the order.").
sup(own_fault, bought_in).

rule(lateness, defeasible, c, late(O), [minutes_late(O, M), M > 30]).
quote(lateness, "An order is late if it arrives more than 30 minutes after the promised time.").

rule(complaint, defeasible, o, refund(O),
     [late(O), delivered(O, D), complained(O, C), C =< D + 2]).
quote(complaint, "We must refund a late order if the customer complains within 2 days of its
                  delivery.").

rule(goodwill, defeasible, p, voucher(O), [late(O)]).
quote(goodwill, "We may give a voucher for any late order.").

rule(no_substitute, defeasible, o, ~voucher(O), [obl(refund(O))]).
quote(no_substitute, "We must not give one where we owe a refund.").
sup(no_substitute, goodwill).

rule(dispute, defeasible, o, ~refund(O), [disputed(O)]).
quote(dispute, "Whatever the paragraphs above say, we must not refund an order while the
                customer's bank is disputing its payment.").
sup(dispute, cancellation).
sup(dispute, own_fault).
sup(dispute, complaint).
