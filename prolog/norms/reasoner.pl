:- module(norms_reasoner, [start_case/1, truth/2, attacks/2, defends/2, supposing/3]).

/** <module> Defeasible Deontic Logic, under the well-founded semantics

Ambiguity blocking, with team defeat. The modes are c (what is the case), o (obligation) and p
(strong permission). Every goal is ground. logic.lp says the same for clingo.

step/2 is the logic, and it is run in two ways. Tabling gives the well-founded model of any theory.
Plain recursion with a memo gives the same model several times faster, and gives way to tabling as
soon as it meets an unknown fact or a cycle that it cannot settle.
*/

:- use_module(library(occurs)).
:- use_module(library(ordsets)).
:- use_module(library(wfs)).
:- use_module(grounding).
:- use_module(theory).

:- set_prolog_flag(optimise, true).

:- dynamic memo/1, assumed_false/1.
:- table tabled/1.

%!  start_case(+Case) is det.

start_case(Case) :-
    abolish_all_tables,
    drop_memo,
    set_case(Case),
    trie_new(Memo),
    assertz(memo(Memo)).

drop_memo :-
    forall(retract(memo(Memo)), trie_destroy(Memo)),
    retractall(assumed_false(_)).

%!  truth(+Goal, -Value) is det.
%
%   Value is true, false or undefined. Goal is one of those of step/2.

truth(Goal, Value) :-
    (   memo(Memo), directly(Memo, Goal, Found)
    ->  Value = Found
    ;   findall(Found, by_tabling(Goal, Found), [Value])    % or else the delays would pile up
    ).

% A plain call would treat undefined as true.
by_tabling(Goal, Value) :-
    (   call_delays(tabled(Goal), Delays)
    ->  (Delays == true -> Value = true ; Value = undefined)
    ;   Value = false
    ).

directly(Memo, Goal, Value) :-
    (   trie_lookup(Memo, Goal, Value)
    ->  true
    ;   catch((yes(direct(Memo, 0), Goal) -> Value = true ; Value = false), unsettled,
              (drop_memo, fail))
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

%!  step(+Goal, +How) is nondet.

step(proved(World, Mode, Sign, Atom), How) :-
    (   definite(World, Mode, Sign, Atom, How)
    ;   Mode == p,
        yes(How, proved(World, o, Sign, Atom))
    ;   some(How, supported(World, Mode, Sign, Atom)),
        no(How, overruled(World, Mode, Sign, Atom))
    ).
step(supported(World, Mode, Sign, Atom), How) :-
    instance(World, Mode, Sign, Atom, _, Kind, Body),
    Kind \== defeater,
    all_hold(Body, World, How).
step(overruled(World, Mode, Sign, Atom), How) :-
    opposite(Sign, Other),
    attacks(Mode, Attacker),
    (   definite(World, Attacker, Other, Atom, How)
    ;   instance(World, Attacker, Other, Atom, Id, _, Body),
        all_hold(Body, World, How),
        no(How, beaten(World, Mode, Sign, Atom, Id))
    ).
step(beaten(World, Mode, Sign, Atom, Attacker), How) :-
    superior(Attacker, Id),
    defends(Mode, Defender),
    instance(World, Defender, Sign, Atom, Id, _, Body),
    all_hold(Body, World, How).
step(strictly(World, Mode, Sign, Atom), How) :-
    instance(World, Mode, Sign, Atom, _, strict, Body),
    all_definite(Body, World, How).
step(permitted(World, Sign, Atom), How) :-
    (   yes(How, proved(World, p, Sign, Atom))
    ;   opposite(Sign, Other),
        signed(Other, Atom, Contrary),
        no(How, holds(obl(Contrary), World))
    ).
step(unknown(Atom), How) :-             % undefined by construction
    no(How, unknown(Atom)).
step(holds(Condition, World), How) :-
    holds(Condition, World, How).
step(firm(Condition, World), How) :-
    firm(Condition, World, How).
step(definite(World, Mode, Sign, Atom), How) :-
    definite(World, Mode, Sign, Atom, How).
step(blocked(World, Mode, Sign, Atom), How) :-
    opposite(Sign, Other),
    attacks(Mode, Attacker),
    definite(World, Attacker, Other, Atom, How).
step(opposed(World, Mode, Sign, Atom), How) :-
    opposite(Sign, Other),
    attacks(Mode, Attacker),
    yes(How, proved(World, Attacker, Other, Atom)).

% A definite literal follows from facts by strict rules alone.
definite(World, Mode, Sign, Atom, How) :-
    (   Mode == c, given(World, Sign, Atom)
    ->  true
    ;   Mode == c, unanswered(World, Atom),
        yes(How, unknown(Atom))
    ;   has_strict_rule(Atom, Sign, Mode)
    ->  yes(How, strictly(World, Mode, Sign, Atom))
    ).

all_hold([], _, _).
all_hold([Condition|Rest], World, How) :-
    (   compound(Condition)
    ->  holds(Condition, World, How)
    ;   World == [], stored_fact(Condition, +)  % the commonest cases, without the detour
    ->  true
    ;   yes(How, proved(World, c, +, Condition))
    ),
    all_hold(Rest, World, How).

holds(if(Supposed, Then), World, How) :-
    !,
    supposing(Supposed, World, Other),
    holds(Then, Other, How).
holds(obl(Literal), World, How) :-
    !,
    literal(Literal, Sign, Atom),
    yes(How, proved(World, o, Sign, Atom)).
holds(perm(Literal), World, How) :-
    !,
    literal(Literal, Sign, Atom),
    some(How, permitted(World, Sign, Atom)).
holds(~Deontic, World, How) :-
    (Deontic = obl(_) ; Deontic = perm(_)),
    !,
    no(How, holds(Deontic, World)).
holds(Condition, _, _) :-
    comparison(Condition),
    !,
    compares(Condition).
holds(Literal, World, How) :-
    literal(Literal, Sign, Atom),
    yes(How, proved(World, c, Sign, Atom)).

all_definite([], _, _).
all_definite([Condition|Rest], World, How) :-
    some(How, firm(Condition, World)),
    all_definite(Rest, World, How).

firm(if(Supposed, Then), World, How) :-
    !,
    supposing(Supposed, World, Other),
    firm(Then, Other, How).
firm(obl(Literal), World, How) :-
    !,
    literal(Literal, Sign, Atom),
    definite(World, o, Sign, Atom, How).
firm(perm(Literal), World, How) :-
    !,
    literal(Literal, Sign, Atom),
    defends(p, Mode),
    definite(World, Mode, Sign, Atom, How).
firm(Condition, _, _) :-
    comparison(Condition),
    !,
    compares(Condition).
firm(Literal, World, How) :-
    literal(Literal, Sign, Atom),
    definite(World, c, Sign, Atom, How).

%!  yes(+How, +Goal) is semidet.
%!  some(+How, +Goal) is semidet.
%!  no(+How, +Goal) is semidet.
%
%   How is `tabled`, or direct(Memo, the number of negations above). Every cycle passes through
%   yes/2, so the other two need no memo.

tabled(Goal) :- step(Goal, tabled).

yes(tabled, Goal) :-
    tabled(Goal).
yes(direct(Memo, Depth), Goal) :-
    (   trie_lookup(Memo, Goal, Known)
    ->  (Known == true -> true ; Known \== false, met_again(Known, Depth, Goal))
    ;   trie_insert(Memo, Goal, Depth),
        (   step(Goal, direct(Memo, Depth))
        ->  (assumed_false(Goal) -> throw(unsettled) ; trie_update(Memo, Goal, true))
        ;   trie_update(Memo, Goal, false),
            retract(assumed_false(Goal)),
            fail
        )
    ).

% A goal cannot support itself, so assume that it fails. The assumption is sound if the goal does
% fail and the cycle passes through no negation.
met_again(Depth, Now, Goal) :-
    (Depth == Now -> true ; throw(unsettled)),
    \+ assumed_false(Goal),
    assertz(assumed_false(Goal)),
    fail.

some(tabled, Goal) :-
    tabled(Goal).
some(direct(Memo, Depth), Goal) :-
    step(Goal, direct(Memo, Depth)),
    !.

no(tabled, Goal) :-
    tnot(tabled(Goal)).
no(direct(Memo, Depth), Goal) :-
    (   (assumed_false(_) ; Goal = unknown(_))
    ->  throw(unsettled)
    ;   Deeper is Depth + 1,
        \+ step(Goal, direct(Memo, Deeper))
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

% Arithmetic is exact, so that 0.1 + 0.2 =< 0.3.
amount(Number, Exact) :- number(Number), !, Exact is rationalize(Number).
amount(A + B, Sum) :- amount(A, X), amount(B, Y), Sum is X + Y.
amount(A - B, Rest) :- amount(A, X), amount(B, Y), Rest is X - Y.
amount(A * B, Product) :- amount(A, X), amount(B, Y), Product is X * Y.
