:- module(norms_conclusions, [conclusions/1, contradiction/1, chained_priorities/1]).

/** <module> Everything that follows from a theory in a case, and the defects that show in it */

:- use_module(grounding).
:- use_module(reasoner).
:- use_module(theory).

:- set_prolog_flag(optimise, true).

%!  conclusions(-Lists:dict) is det.
%
%   Each list is one text with a literal on each line, which is far cheaper than JSON.

conclusions(_{holds: Holds, obligation: Duties, permission: Permissions, undefined: Undefined}) :-
    findall(List-Line, conclusion(List, Line), Found),
    lines(Found, c, Holds),
    lines(Found, o, Duties),
    lines(Found, p, Permissions),
    lines(Found, undefined, Undefined).

conclusion(c, Literal) :-
    given([], Sign, Atom),
    signed(Sign, Atom, Literal).
conclusion(List, Line) :-
    head(Its, Sign, Atom),
    (Mode = Its ; Its == o, Mode = p),
    truth(proved([], Mode, Sign, Atom), Value),
    Value \== false,
    signed(Sign, Atom, Literal),
    (   Value == true
    ->  List-Line = Mode-Literal
    ;   List = undefined,
        query(Mode, Literal, Line)
    ).

head(Mode, Sign, Atom) :-
    stored_rule(Atom, Sign, Mode, _, _, _),
    (atom(Atom) -> true ; over_entities(Atom)).

query(c, Literal, Literal).
query(o, Literal, obl(Literal)).
query(p, Literal, perm(Literal)).

lines(Found, List, Text) :-
    with_output_to(string(Text), write_lines(Found, List)).

write_lines([], _).
write_lines([Its-Line|Rest], List) :-
    (   Its \== List
    ->  true
    ;   atom(Line)
    ->  writeq(Line), nl
    ;   write_term(Line, [quoted(true), module(norms_theory), nl(true)])
    ),
    write_lines(Rest, List).

%!  contradiction(-Query) is nondet.
%
%   Query holds, and so does its opposite.

contradiction(Query) :-
    (   given([], -, Atom), Mode = c, Sign = (-)
    ;   head(Mode, Sign, Atom), (Mode == o ; Mode-Sign == c-(-))
    ),
    truth(proved([], Mode, Sign, Atom), true),
    truth(opposed([], Mode, Sign, Atom), true),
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
