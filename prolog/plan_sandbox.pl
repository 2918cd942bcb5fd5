:- module(plan_sandbox, [guarded/2, built_in/1, declare/1, declare_own/1]).

/** <module> What a plan may call

Nothing runs as written. guarded/2 rebuilds a goal from the allow-list, the kernel and the
library, and refuses anything else. A goal that is only known at run time is rebuilt then.
*/

:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module(kernel).

:- dynamic declared/2.

%!  declare(+Predicates:list) is det.
%
%   Say what can be called beside the built-ins. Each item is Name/Arity-Kind, and Kind is
%   kernel(Outputs), component (takes handles) or rule (takes rows).

declare(Predicates) :-
    retractall(declared(_, _)),
    forall(member(Indicator-Kind, Predicates), assertz(declared(Indicator, Kind))).

%!  declare_own(+Indicators:list) is det.
%
%   Drop all that the last plan asserted, and let the next one assert to these predicates only.

declare_own(Indicators) :-
    forall(retract(declared(Name/Arity, own)),
           ( functor(Head, Name, Arity), retractall(plan_facts:Head) )),
    forall(member(Name/Arity, Indicators),
           ( dynamic(plan_facts:Name/Arity), assertz(declared(Name/Arity, own)) )).

assert_own(Where, Clause) :-
    (   nonvar(Clause), Clause = (Head :- Body)
    ->  guarded(Body, Safe)
    ;   Head = Clause, Safe = true
    ),
    must_be(callable, Head),
    functor(Head, Name, Arity),
    (   declared(Name/Arity, own)
    ->  call(Where, (plan_facts:Head :- plan_sandbox:Safe))
    ;   throw(refused(Name/Arity))
    ).

%!  guarded(+Goal, -Safe) is det.
%
%   @throws refused(Name/Arity)

guarded(Goal, plan_sandbox:call_guarded(Goal)) :-
    var(Goal),
    !.
guarded(Left = Right, kernel:unify(Left, Right)) :-
    !.
guarded(Result is Expression, kernel:evaluate(Result, Expression)) :-
    !.
guarded(Goal, plan_sandbox:assert_own(Name, Clause)) :-
    Goal =.. [Name, Clause],
    memberchk(Name, [assert, asserta, assertz]),
    !.
guarded(Goal, Safe) :-
    must_be(callable, Goal),
    Goal =.. [Name|Arguments],
    length(Arguments, Arity),
    functor(Modes, Name, Arity),
    (   declared(Name/Arity, Kind)
    ->  declared_call(Kind, Goal, Safe)
    ;   built_in(Modes)
    ->  Modes =.. [_|ArgumentModes],
        maplist(guarded_argument, ArgumentModes, Arguments, SafeArguments),
        Rebuilt =.. [Name|SafeArguments],
        (   control(Modes)
        ->  Safe = Rebuilt
        ;   Safe = kernel:with_rows(plan_sandbox:Rebuilt)
        )
    ;   throw(refused(Name/Arity))
    ).

declared_call(kernel(Count), Goal, kernel:kernel_call(Name, Inputs, Outputs)) :-
    Goal =.. [Name|Arguments],
    length(Outputs, Count),
    once(append(Inputs, Outputs, Arguments)).
declared_call(component, Goal, library:Goal).
declared_call(own, Goal, plan_facts:Goal).
declared_call(rule, Goal, kernel:with_rows(library:Goal)).

guarded_argument(goal, Goal, Safe) :-
    !,
    guarded(Goal, Safe).
guarded_argument(quantified, Goal, Safe) :-
    !,
    (   nonvar(Goal), Goal = Variable^Inner
    ->  Safe = Variable^SafeInner,
        guarded_argument(quantified, Inner, SafeInner)
    ;   guarded(Goal, Safe)
    ).
guarded_argument(closure, Closure, plan_sandbox:call_guarded(Closure)) :-
    !.
guarded_argument(_, Argument, Argument).

call_guarded(Goal) :- apply_guarded(Goal, []).
call_guarded(Closure, A) :- apply_guarded(Closure, [A]).
call_guarded(Closure, A, B) :- apply_guarded(Closure, [A, B]).
call_guarded(Closure, A, B, C) :- apply_guarded(Closure, [A, B, C]).

apply_guarded(Closure, More) :-
    must_be(callable, Closure),
    Closure =.. Parts,
    append(Parts, More, All),
    Goal =.. All,
    guarded(Goal, Safe),
    call(Safe).

%!  built_in(?Modes) is nondet.
%
%   The allow-list. An argument is a goal, a quantified goal, a closure, an input (in), a list
%   that must not hold a table's header with its rows (list), or anything (any).

built_in(Modes) :- control(Modes).
built_in(Modes) :- plain(Group), member(Modes, Group).

control((goal, goal)).
control((goal ; goal)).
control((goal -> goal)).
control(\+ goal).
control(not(goal)).
control(once(goal)).
control(forall(goal, goal)).
control(!).
control(true).
control(fail).
control(false).

plain([ any = any, in \= in, any == any, any \== any, in @< in, in @> in, in @=< in, in @>= in,
        any is in, in < in, in > in, in =< in, in >= in, in =:= in, in =\= in, between(in, in, any),
        succ(any, any), plus(any, any, any), dif(any, any), compare(any, in, in),
        any =.. any
      ]).
plain([ findall(any, goal, any), bagof(any, quantified, any), setof(any, quantified, any),
        aggregate_all(any, goal, any), call(closure), call(closure, any), call(closure, any, any),
        maplist(closure, any), maplist(closure, any, any), maplist(closure, any, any, any),
        include(closure, in, any), exclude(closure, in, any), foldl(closure, in, in, any)
      ]).
plain([ member(any, list), memberchk(any, list), length(list, any), append(any, any, any),
        append(in, any), nth0(any, in, any), nth1(any, in, any), last(in, any), reverse(list, any),
        sort(list, any), msort(list, any), sort(in, in, list, any), keysort(list, any),
        sum_list(list, any), max_list(list, any), min_list(list, any), max_member(any, list),
        min_member(any, list), list_to_set(in, any), subtract(in, in, any), flatten(in, any),
        intersection(in, in, any), numlist(in, in, any), select(any, any, any),
        sumlist(list, any), delete(in, any, any), subset(in, in),
        pairs_keys_values(any, any, any), pairs_keys(in, any), pairs_values(in, any)
      ]).
plain([ table_fact(in, in, any), domain_value(in, in, any), known_fact(any, any, any),
        assert(any), asserta(any), assertz(any)
      ]).
plain([ var(any), nonvar(any), atom(any), number(any), integer(any), float(any), is_list(any),
        atomic(any), compound(any), ground(any),
        atom_length(in, any), atom_number(any, any), atom_concat(any, any, any),
        atomic_list_concat(in, any), atomic_list_concat(any, in, any), upcase_atom(in, any),
        downcase_atom(in, any), sub_atom(in, any, any, any, any)
      ]).
