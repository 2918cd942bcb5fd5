% The logic of reasoner.pl for clingo, over ground rules. specgen/norms/logic/solver.py writes:
%
%   rule(R, Kind, Mode, L)   body(R, Condition)   sup(R, S)   fact(L)   open(L, Unknown)
%
% A literal is an integer, and -L is its opposite. A condition is c(L), o(L), p(L), no(o(L)) or
% no(p(L)). The theory is evaluated in each view V, and "not" is read in its dual. A view that is
% its own dual is two-valued; the pair sure and possible gives three values.

#defined rule/4. #defined body/2. #defined sup/2. #defined fact/1. #defined open/2.
#defined assumed/2. #defined query/1. #defined needs_value/1.

attacks(c, c; o, o; o, p; p, o).
defends(c, c; o, o; p, p; p, o).
view(V) :- dual(V, _).

definite(V, c, L) :- view(V), fact(L).
definite(V, c, L) :- assumed(V, U), open(L, U).
definite(V, M, L) :- view(V), rule(R, strict, M, L), firm(V, C) : body(R, C).
firm(V, c(L)) :- definite(V, c, L).
firm(V, o(L)) :- definite(V, o, L).
firm(V, p(L)) :- definite(V, M, L), defends(p, M).

proved(V, M, L) :- definite(V, M, L).
proved(V, p, L) :- proved(V, o, L).
proved(V, M, L) :- applies(V, R), rule(R, K, M, L), K != defeater, dual(V, W),
                   not overruled(W, M, L).

overruled(V, M, -L) :- definite(V, A, L), attacks(M, A).
overruled(V, M, -L) :- applies(V, R), rule(R, _, A, L), attacks(M, A), dual(V, W),
                       not beaten(W, M, R).
beaten(V, M, R) :- applies(V, S), sup(S, R), rule(S, _, D, L), defends(M, D).

applies(V, R) :- view(V), rule(R, _, _, _), met(V, C) : body(R, C).

wanted(C) :- body(_, C).
wanted(C) :- query(C).
wanted(C) :- wanted(no(C)).
met(V, c(L)) :- proved(V, c, L).
met(V, o(L)) :- proved(V, o, L).
met(V, p(L)) :- proved(V, p, L).
met(V, p(L)) :- wanted(p(L)), dual(V, W), not proved(W, o, -L).
met(V, no(C)) :- wanted(no(C)), dual(V, W), not met(W, C).

#program conclusions.
dual(only, only).
#show proved(M, L) : proved(only, M, L).
#show.

% Sets of answers that make the query true, whatever the other unknowns turn out to be.
#program sufficient.
dual(sure, possible; possible, sure).
{ shown(U); shown(-U) } 1 :- open(_, U), U > 0, not needs_value(U).
assumed(sure, U) :- shown(U).
assumed(possible, U) :- open(_, U), not shown(-U).
:- proved(sure, M, L), not proved(possible, M, L).
:- query(C), not met(sure, C).
#show shown/1.

% Two complete sets of answers that differ in one unknown, and in the query.
#program matters.
dual(yes, yes; no, no).
{ flipped(U) : open(_, U), U > 0 } = 1.
{ chosen(U); chosen(-U) } = 1 :- open(_, U), U > 0, not flipped(U).
assumed(V, U) :- view(V), chosen(U).
assumed(yes, U; no, -U) :- flipped(U).
differs :- query(C), met(V, C), view(W), not met(W, C).
:- not differs.
#show flipped/1.
