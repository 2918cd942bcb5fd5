source("terms.md", "Terms of hire").

controller(must_charge, obl(charge(H))).

predicate(charge(hire), "we charge a fee for {1}").
predicate(minutes_late(hire, number), "{1} ended {2} minutes late").
askable(minutes_late(_, _)).

rule(late_fee, defeasible, o, charge(H), [minutes_late(H, M), M > 15]).
quote(late_fee, "We must charge a fee for a hire that ends over 15 minutes late.").
