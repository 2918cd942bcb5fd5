:- module(json_terms, [term_json/3, json_term/2]).

/** <module> Terms to and from JSON

Text is an atom, and the atoms null, true and false are JSON's constants. The three texts with
those spellings are strings, so that they stay text. specgen/spec/terms.py is the other side.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).

%!  term_json(+Names:list, +Term, -Json) is det.
%
%   Names holds Name = Variable pairs. Any other variable is called "_".

term_json(Names, Term, _{var: Text}) :-
    var(Term),
    !,
    (   member(Name = Variable, Names), Variable == Term
    ->  atom_string(Name, Text)
    ;   Text = "_"
    ).
term_json(_, Term, Term) :-
    (constant(Term) ; string(Term) ; integer(Term)),
    !.
term_json(_, Term, Json) :-
    number(Term),
    !,
    Float is float(Term),
    (   float_class(Float, Class), memberchk(Class, [nan, infinite])
    ->  Json = null
    ;   Json = Float
    ).
term_json(Names, Term, Json) :-
    is_list(Term),
    !,
    maplist(term_json(Names), Term, Json).
term_json(_, Term, Json) :-
    atom(Term),
    !,
    atom_string(Term, Json).
term_json(Names, Term, _{name: Text, args: Json}) :-
    compound(Term),
    \+ is_dict(Term),
    !,
    compound_name_arguments(Term, Name, Arguments),
    atom_string(Name, Text),
    maplist(term_json(Names), Arguments, Json).
term_json(_, Term, _) :-
    type_error(plan_term, Term).

%!  json_term(+Json, -Term) is det.
%
%   Variables of one name are one variable.

json_term(Json, Term) :-
    json_term(_Names, Json, Term).

json_term(_, Json, Term) :-
    string(Json),
    !,
    atom_string(Atom, Json),
    (   constant(Atom)
    ->  Term = Json
    ;   Term = Atom
    ).
json_term(Names, Json, Term) :-
    is_list(Json),
    !,
    maplist(json_term(Names), Json, Term).
json_term(Names, Json, Term) :-
    is_dict(Json),
    !,
    (   get_dict(var, Json, Name)
    ->  (   Name == "_"
        ->  true
        ;   memberchk(Name = Term, Names)
        )
    ;   get_dict(name, Json, Text),
        get_dict(args, Json, Encoded),
        atom_string(Functor, Text),
        maplist(json_term(Names), Encoded, Arguments),
        compound_name_arguments(Term, Functor, Arguments)
    ).
json_term(_, Json, Json).

constant(null).
constant(true).
constant(false).
