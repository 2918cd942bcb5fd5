:- module(norms_conclusions, [conclusions/1, contradiction/1, chained_priorities/1]).

/** <module> Everything that follows from a theory in a case, and the defects that show in it */

:- use_module(library(lists)).
:- use_module(grounding).
:- use_module(reasoner).
:- use_module(theory).

%!  conclusions(-Lists:dict) is det.
%
%   Each list is one text with a literal on each line, which is far cheaper than JSON.

conclusions(_{holds: Holds, obligation: Duties, permission: Permissions, undefined: Undefined}) :-
    findall(Mode-Literal-Value, conclusion(Mode, Literal, Value), Found),
    lines(Literal, member(c-Literal-true, Found), Holds),
    lines(Literal, member(o-Literal-true, Found), Duties),
    lines(Literal, member(p-Literal-true, Found), Permissions),
    lines(Query, (member(Mode-Literal-undefined, Found), query(Mode, Literal, Query)), Undefined).

conclusion(c, Literal, true) :-
    given([], Sign, Atom),
    signed(Sign, Atom, Literal).
conclusion(Mode, Literal, Value) :-
    head(Its, Sign, Atom),
    defends(Mode, Its),
    truth(proved([], Mode, Sign, Atom), Value),
    Value \== false,
    signed(Sign, Atom, Literal).

head(Mode, Sign, Atom) :-
    stored_rule(Atom, Sign, Mode, _, _, _),
    over_entities(Atom).

query(c, Literal, Literal).
query(o, Literal, obl(Literal)).
query(p, Literal, perm(Literal)).

lines(Template, Goal, Text) :-
    with_output_to(string(Text),
                   forall(Goal, (write_term(Template, [quoted(true), module(norms_theory)]), nl))).

%!  contradiction(-Query) is nondet.
%
%   Query holds, and so does its opposite.

contradiction(Query) :-
    (   given([], -, Atom), Mode = c, Sign = (-)
    ;   head(Mode, Sign, Atom), (Mode == o ; Mode-Sign == c-(-))
    ),
    opposite(Sign, Other),
    truth(proved([], Mode, Sign, Atom), true),
    truth((attacks(Mode, Attacker), proved([], Attacker, Other, Atom)), true),
    (   Mode == c
    ->  Query = Atom
    ;   signed(Sign, Atom, Literal),
        Query = obl(Literal)
    ).

%!  chained_priorities(-Pairs:list) is det.
%
%   The priorities, as [Winner, Loser], that could lie on a cycle.

chained_priorities(Pairs) :-
    findall([Winner, Loser],
            (superior(Loser, Winner), \+ \+ superior(Winner, _), \+ \+ superior(_, Loser)),
            Pairs).
