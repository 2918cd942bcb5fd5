:- module(norms_grounding,
          [set_case/1, given/3, unanswered/2, instance/7, over_entities/1, entity/2]).

/** <module> The facts of a case, and the instances of rules over its entities

A world is the ordered set of literals that hypothetical conditions suppose, as Atom-Sign. The
world of the case itself is []. A number that nobody has given is the atom `?`.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(theory).

:- dynamic case_fact/2, case_entity/2, open/1.
:- table entity/2, any_entity/1.

%!  set_case(+Case) is det.
%
%   Case is case(Entities, Facts, Open). Entities holds Sort-Name pairs. The atoms that match Open
%   are unknown until a fact settles them, and `askable` leaves that list to the theory.

set_case(case(Entities, Facts, Open)) :-
    maplist(retractall, [case_fact(_,_), case_entity(_,_), open(_)]),
    forall(member(Sort-Name, Entities), assertz(case_entity(Sort, Name))),
    forall((member(Fact, Facts), literal(Fact, Sign, Atom)), assertz(case_fact(Atom, Sign))),
    forall((Open == askable -> askable(Atom) ; member(Atom, Open)), assertz(open(Atom))).

%!  given(+World, ?Sign, ?Atom) is nondet.

given([], Sign, Atom) :-
    !,
    (stored_fact(Atom, Sign) ; case_fact(Atom, Sign)).
given(World, Sign, Atom) :-
    (   member(Atom-Sign, World)
    ;   given([], Sign, Atom),
        \+ (member(Supposed-Its, World), replaces(Supposed, Its, Atom))
    ).

replaces(Atom, _, Atom).
replaces(Supposed, +, Atom) :- with_any_number(Supposed, Atom).

%!  unanswered(+World, +Atom) is semidet.

unanswered(World, Atom) :-
    open(Atom),
    !,
    \+ given(World, _, Atom),
    with_any_number(Atom, General),
    \+ given(World, +, General).

with_any_number(Atom, General) :-
    argument_sorts(Atom, Arguments, Sorts),
    maplist(unless_number, Sorts, Arguments, Kept),
    functor(Atom, Name, _),
    General =.. [Name|Kept].

unless_number(Sort, Argument, Kept) :- (numeric(Sort) -> true ; Kept = Argument).

numeric(number).
numeric(day).

argument_sorts(Atom, Arguments, Sorts) :-
    Atom =.. [_|Arguments],
    (   sorts(Atom, Declared)
    ->  Sorts = Declared
    ;   same_length(Arguments, Sorts),
        maplist(=(any), Sorts)
    ).

%!  instance(+World, ?Mode, +Sign, +Atom, ?Id, ?Kind, -Body) is nondet.
%
%   Body is ground. Conditions that only facts can meet are joined with the facts, so a rule has
%   few instances however many entities there are.

instance(World, Mode, Sign, Atom, Id, Kind, Body) :-
    stored_rule(Atom, Sign, Mode, Id, Kind, Body),
    (   ground(Body)
    ->  true
    ;   findall(Body, grounded(World, Body), Bodies),
        sort(Bodies, Distinct),
        member(Body, Distinct)
    ).

grounded(World, Body) :-
    maplist(joined(World), Body),
    foldl(add_atoms, Body, Atoms, []),
    maplist(bind(named), Atoms),
    maplist(valued(World), Body),
    term_variables(Atoms, Concluded),
    maplist(possible_number(World), Concluded).

% A number in a conclusion comes from a rule or a fact, and that fact may be unknown.
possible_number(World, Number) :-
    (   numeric(Sort), entity(Sort, Number)
    ;   member(Atom-_, World), compound(Atom), arg(_, Atom, Number), number(Number)
    ;   \+ \+ (open(Atom), sorts(Atom, Sorts), member(Sort, Sorts), numeric(Sort)),
        Number = (?)
    ).

add_atoms(Condition, Atoms, Rest) :-
    findall(Condition-Atom, condition_atom(Condition, Atom), Pairs),
    foldl(shared_with(Condition), Pairs, Atoms, Rest).

shared_with(Condition, Condition-Atom, [Atom|Rest], Rest).

joined(World, Condition) :-
    (   from_facts(Condition, Sign, Atom), \+ open(Atom)
    ->  given(World, Sign, Atom)
    ;   true
    ).

valued(World, Condition) :-
    (   from_facts(Condition, Sign, Atom)
    ->  (   given(World, Sign, Atom)
        *-> true
        ;   term_variables(Atom, Numbers),
            maplist(=(?), Numbers),
            unanswered(World, Atom)
        )
    ;   true
    ).

from_facts(Condition, Sign, Atom) :-
    \+ ground(Condition),
    literal(Condition, Sign, Atom),
    once(condition_atom(Condition, Inner)),
    Inner == Atom,
    \+ stored_rule(Atom, Sign, c, _, _, _).

%!  over_entities(?Condition) is nondet.
%
%   Bind each variable to each entity of its sort.

over_entities(Condition) :-
    (   ground(Condition)
    ->  true
    ;   add_atoms(Condition, Atoms, []),
        maplist(bind(all), Atoms)
    ).

bind(Which, Atom) :-
    argument_sorts(Atom, Arguments, Sorts),
    maplist(bind(Which), Sorts, Arguments).

bind(_, _, Argument) :- nonvar(Argument), !.
bind(named, Sort, _) :- numeric(Sort), !.
bind(_, Sort, Argument) :-
    findall(Name, (Sort == any -> any_entity(Name) ; entity(Sort, Name)), Names),
    sort(Names, Sorted),
    member(Argument, Sorted).

%!  entity(?Sort, ?Name) is nondet.
%
%   The entities that the case lists, and whatever a fact or a rule names.

entity(Sort, Name) :- case_entity(Sort, Name).
entity(Sort, Name) :-
    (   given([], _, Atom)
    ;   stored_rule(Head, _, _, _, _, Body),
        member(Condition, [Head|Body]),
        condition_atom(Condition, Atom)
    ),
    argument_sorts(Atom, Arguments, Sorts),
    nth1(Place, Sorts, Sort),
    nth1(Place, Arguments, Name),
    nonvar(Name).

any_entity(Name) :- entity(_, Name).
