:- module(norms_proof, [proof/3]).

/** <module> A proof as data: every goal that some queries rest on, with the rules for and against

specgen/norms/proof.py is the other side. A goal is goal(World, Mode, Sign, Atom), and has a number.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../json_terms').
:- use_module(grounding).
:- use_module(reasoner).
:- use_module(theory).

:- dynamic numbered/3.                  % Hash, Goal, Number

%!  proof(+Queries:list, -Answers:list, -Goals:list) is det.
%
%   A query with variables has one answer for each choice of entities.

proof(Queries, Answers, Goals) :-
    retractall(numbered(_, _, _)),
    flag(norms_goals, _, 0),
    findall(Answer,
            (member(Query, Queries), over_entities(Query), condition([], Query, Answer)),
            Answers),
    goals_from(0, Goals).

goals_from(Number, [Json|Rest]) :-
    numbered(_, Goal, Number),
    !,
    goal(Goal, Json),
    Next is Number + 1,
    goals_from(Next, Rest).
goals_from(_, []).

number_of(Goal, Number) :-
    term_hash(Goal, Hash),
    (   numbered(Hash, Goal, Known)
    ->  Number = Known
    ;   flag(norms_goals, Number, Number + 1),
        assertz(numbered(Hash, Goal, Number))
    ).

goal(goal(World, Mode, Sign, Atom), Json) :-
    opposite(Sign, Other),
    signed(Sign, Atom, Literal),
    term_json([], Literal, Term),
    format(string(Place), "~q", [World]),
    truth(proved(World, Mode, Sign, Atom), Value),
    truth(definite(World, Mode, Sign, Atom), Definite),
    truth(blocked(World, Mode, Sign, Atom), Blocked),
    truth(opposed(World, Mode, Sign, Atom), Opposite),
    flag_of((Mode == c, given(World, Sign, Atom)), Given),
    flag_of((Mode == c, given(World, Other, Atom)), Denied),
    flag_of((Mode == c, unanswered(World, Atom)), Unknown),
    findall(Rule, (defends(Mode, Its), rule(World, Its, Sign, Atom, Rule)), Team),
    findall(Rule, (attacks(Mode, Its), rule(World, Its, Other, Atom, Rule)), Attackers),
    (   Mode == p
    ->  number_of(goal(World, o, Sign, Atom), Duty)
    ;   Duty = null
    ),
    Json = _{world: Place, mode: Mode, literal: Term, value: Value, definite: Definite,
             blocked: Blocked, opposite: Opposite, given: Given, denied: Denied, unknown: Unknown,
             team: Team, attackers: Attackers, duty: Duty}.

flag_of(Goal, Flag) :- (\+ Goal -> Flag = false ; Flag = true).

% A rule with no instance is listed as it stands, to say why it does not apply.
rule(World, Mode, Sign, Atom, _{id: Name, kind: Kind, mode: Mode, body: Conditions}) :-
    stored_rule(Atom, Sign, Mode, Id, Kind, Written),
    (   instance(World, Mode, Sign, Atom, Id, Kind, Body)
    *-> true
    ;   Body = Written
    ),
    term_json([], Id, Name),
    maplist(condition(World), Body, Conditions).

condition(World, Condition, _{term: Term, value: Value, goals: Numbers}) :-
    term_json([], Condition, Term),
    (   ground(Condition)
    ->  truth(holds(Condition, World), Value),
        goals(Condition, World, Goals),
        maplist(number_of, Goals, Numbers)
    ;   literal(Condition, Sign, Atom),
        % The rule may have no instance because of another condition, if a fact matches this one.
        flag_of((comparison(Condition) ; given(World, Sign, Atom)), Value),
        Numbers = []
    ).

goals(if(Supposed, Then), World, Goals) :-
    !,
    supposing(Supposed, World, Other),
    goals(Then, Other, Goals).
goals(Condition, _, []) :-
    comparison(Condition),
    !.
goals(Condition, World, Goals) :-
    literal(Condition, Sign, Bare),
    (   Bare = obl(Literal)
    ->  literal(Literal, Its, Atom),
        Goals = [goal(World, o, Its, Atom)]
    ;   Bare = perm(Literal)
    ->  literal(Literal, Its, Atom),
        opposite(Its, Other),
        Goals = [goal(World, p, Its, Atom), goal(World, o, Other, Atom)]
    ;   Goals = [goal(World, c, Sign, Bare)]
    ).
