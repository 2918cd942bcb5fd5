:- module(norms_reasoner,
          [ truth/2, holds/2, proved/4, definite/4, blocked/4,
            attacks/2, defends/2, supposing/3
          ]).

/** <module> Defeasible Deontic Logic, under the well-founded semantics

Ambiguity blocking, with team defeat. The modes are c (what is the case), o (obligation) and p
(strong permission). Every goal here is ground. logic.lp says the same for clingo.
*/

:- use_module(library(occurs)).
:- use_module(library(ordsets)).
:- use_module(library(wfs)).
:- use_module(grounding).
:- use_module(theory).

:- meta_predicate truth(0, -).
:- table proved/4, strictly/4, overruled/4, beaten/5, permitted/2, unknown/1.

%!  truth(:Goal, -Value) is det.
%
%   Value is true, false or undefined. A plain call would take undefined for true.

truth(Goal, Value) :-
    (   call_delays(Goal, Delays), Delays == true
    ->  Value = true
    ;   \+ \+ call_delays(Goal, _)
    ->  Value = undefined
    ;   Value = false
    ).

%!  attacks(?Mode, ?Attacker) is nondet.
%!  defends(?Mode, ?Defender) is nondet.

attacks(c, c).
attacks(o, o).
attacks(o, p).
attacks(p, o).

defends(c, c).
defends(o, o).
defends(p, p).
defends(p, o).

%!  proved(+World, +Mode, +Sign, +Atom) is semidet.

proved(World, Mode, Sign, Atom) :-
    definite(World, Mode, Sign, Atom).
proved(World, p, Sign, Atom) :-
    proved(World, o, Sign, Atom).
proved(World, Mode, Sign, Atom) :-
    instance(World, Mode, Sign, Atom, _, Kind, Body),
    Kind \== defeater,
    all_hold(Body, World),
    tnot(overruled(World, Mode, Sign, Atom)).

overruled(World, Mode, Sign, Atom) :-
    blocked(World, Mode, Sign, Atom).
overruled(World, Mode, Sign, Atom) :-
    opposite(Sign, Other),
    attacks(Mode, Attacker),
    instance(World, Attacker, Other, Atom, Id, _, Body),
    all_hold(Body, World),
    tnot(beaten(World, Mode, Sign, Atom, Id)).

beaten(World, Mode, Sign, Atom, Attacker) :-
    superior(Attacker, Id),
    defends(Mode, Defender),
    instance(World, Defender, Sign, Atom, Id, _, Body),
    all_hold(Body, World).

%!  blocked(+World, +Mode, +Sign, +Atom) is semidet.
%
%   The opposite is definite, so no priority can help.

blocked(World, Mode, Sign, Atom) :-
    opposite(Sign, Other),
    attacks(Mode, Attacker),
    definite(World, Attacker, Other, Atom).

%!  definite(+World, +Mode, +Sign, +Atom) is semidet.
%
%   It follows from facts by strict rules alone.

definite(World, c, Sign, Atom) :-
    (   given(World, Sign, Atom)
    ->  true
    ;   unanswered(World, Atom),
        unknown(Atom)
    ).
definite(World, Mode, Sign, Atom) :-
    \+ \+ stored_rule(Atom, Sign, Mode, _, strict, _),
    strictly(World, Mode, Sign, Atom).

strictly(World, Mode, Sign, Atom) :-
    instance(World, Mode, Sign, Atom, _, strict, Body),
    all_definite(Body, World).

all_definite([], _).
all_definite([Condition|Rest], World) :-
    is_definite(Condition, World),
    all_definite(Rest, World).

is_definite(if(Supposed, Then), World) :-
    !,
    supposing(Supposed, World, Other),
    is_definite(Then, Other).
is_definite(obl(Literal), World) :-
    !,
    literal(Literal, Sign, Atom),
    definite(World, o, Sign, Atom).
is_definite(perm(Literal), World) :-
    !,
    literal(Literal, Sign, Atom),
    defends(p, Mode),
    definite(World, Mode, Sign, Atom).
is_definite(Condition, _) :-
    comparison(Condition),
    !,
    compares(Condition).
is_definite(Literal, World) :-
    literal(Literal, Sign, Atom),
    definite(World, c, Sign, Atom).

% Undefined by construction.
unknown(Atom) :- tnot(unknown(Atom)).

all_hold([], _).
all_hold([Condition|Rest], World) :-
    holds(Condition, World),
    all_hold(Rest, World).

%!  holds(+Condition, +World) is semidet.

holds(if(Supposed, Then), World) :-
    !,
    supposing(Supposed, World, Other),
    holds(Then, Other).
holds(obl(Literal), World) :-
    !,
    literal(Literal, Sign, Atom),
    proved(World, o, Sign, Atom).
holds(perm(Literal), World) :-
    !,
    permitted(Literal, World).
holds(~obl(Literal), World) :-
    !,
    literal(Literal, Sign, Atom),
    tnot(proved(World, o, Sign, Atom)).
holds(~perm(Literal), World) :-
    !,
    tnot(permitted(Literal, World)).
holds(Condition, _) :-
    comparison(Condition),
    !,
    compares(Condition).
holds(Literal, World) :-
    literal(Literal, Sign, Atom),
    proved(World, c, Sign, Atom).

permitted(Literal, World) :-
    literal(Literal, Sign, Atom),
    (   proved(World, p, Sign, Atom)
    ;   opposite(Sign, Other),
        tnot(proved(World, o, Other, Atom))
    ).

%!  supposing(+Literal, +World, -Other) is det.

supposing(Literal, World, Other) :-
    literal(Literal, Sign, Atom),
    opposite(Sign, Opposite),
    ord_del_element(World, Atom-Opposite, Rest),
    ord_add_element(Rest, Atom-Sign, Other).

%!  compares(+Comparison) is semidet.
%
%   A comparison with a missing value passes: the condition that lacks it keeps the rule undefined.

compares(Comparison) :- sub_term(Part, Comparison), Part == (?), !.
compares(Left = Right) :- !, same(Left, Right).
compares(Left \= Right) :- !, \+ same(Left, Right).
compares(Comparison) :-
    Comparison =.. [Operator, Left, Right],
    (   amount(Left, X), amount(Right, Y)
    ->  call(Operator, X, Y)
    ;   throw(not_numbers(Comparison))
    ).

same(Left, Right) :- (amount(Left, X), amount(Right, Y) -> X =:= Y ; Left == Right).

% Exact, so that 0.1 + 0.2 =< 0.3.
amount(Number, Exact) :- number(Number), !, Exact is rationalize(Number).
amount(A + B, Sum) :- amount(A, X), amount(B, Y), Sum is X + Y.
amount(A - B, Rest) :- amount(A, X), amount(B, Y), Rest is X - Y.
amount(A * B, Product) :- amount(A, X), amount(B, Y), Product is X * Y.
