:- module(norms_theory,
          [ op(200, fy, ~),
            load_theory/2, read_clauses/2, fault/3,
            stored_rule/6, has_strict_rule/3, stored_fact/2, superior/2, askable/1, sorts/2,
            literal/3, signed/3, opposite/2, comparison/1, condition_atom/2
          ]).

/** <module> Reading a theory of norms

A theory is data. Its clauses are read, checked for shape and stored, and none is ever called. A
literal is stored as a sign (+ or -) and an atom, so that clause indexing sees the atom.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).

:- set_prolog_flag(optimise, true).

:- dynamic
    stored_rule/6,                      % Atom, Sign, Mode, Id, Kind, Body
    has_strict_rule/3,                  % Atom, Sign, Mode
    stored_fact/2,                      % Atom, Sign
    superior/2,                         % Loser, Winner
    askable/1,                          % Atom, with variables
    sorts/2.                            % Atom with variables, the sort of each argument

%!  load_theory(+Text, -Problems:list) is det.
%
%   Replace the stored theory. Each problem is Line-Message.

load_theory(Text, Problems) :-
    maplist(retractall, [stored_rule(_,_,_,_,_,_), has_strict_rule(_,_,_), stored_fact(_,_),
                         superior(_,_), askable(_), sorts(_,_)]),
    trie_new(Ids),
    open_string(Text, In),
    findall(Line-Message, stored_or_refused(In, Ids, Line, Message), Refused),
    (   Refused == []
    ->  findall(Id, unknown_id(Ids, Id), Unknown),
        sort(Unknown, Missing),
        findall(Problem, (member(Id, Missing), missing_rule(Text, Id, Problem)), Problems)
    ;   Problems = Refused
    ),
    close(In),
    trie_destroy(Ids).

stored_or_refused(In, Ids, Line, Message) :-
    repeat,
    next_term(In, Clause, []),
    (   nonvar(Clause), well_formed(Clause)
    ->  \+ store(Clause, Ids),
        arg(1, Clause, Id),
        format(string(Message), "another rule has the id ~q.", [Id])
    ;   Clause == end_of_file, at_end_of_stream(In)
    ->  !, fail
    ;   fault(clause, Clause, Message)
    ),
    line_count(In, Line).               % where it ends: asking for positions slows every read

unknown_id(Ids, Id) :-
    superior(Loser, Winner),
    (Id = Loser ; Id = Winner),
    \+ trie_lookup(Ids, Id, _).

missing_rule(Text, Id, Line-Message) :-
    read_clauses(Text, Clauses),
    once((member(clause(Line, sup(A, B), _), Clauses), (A == Id ; B == Id))),
    format(string(Message), "sup names ~q, and no rule has that id.", [Id]).

%!  read_clauses(+Text, -Clauses:list) is det.
%
%   Each is clause(Line, Term, VariableNames).

read_clauses(Text, Clauses) :-
    setup_call_cleanup(open_string(Text, In), clauses(In, Clauses), close(In)).

clauses(In, Clauses) :-
    next_term(In, Term, [variable_names(Names), term_position(Position)]),
    (   Term == end_of_file
    ->  Clauses = []
    ;   stream_position_data(line_count, Position, Line),
        Clauses = [clause(Line, Term, Names)|More],
        clauses(In, More)
    ).

% Asking for the quasi quotations stops the reader from running their parsers.
next_term(In, Term, Options) :-
    read_term(In, Term,
              [module(norms_theory), double_quotes(atom), quasi_quotations(_)|Options]).

store(rule(Id, Kind, Mode, Head, Body), Ids) :-
    !,
    trie_insert(Ids, Id, rule),
    literal(Head, Sign, Atom),
    assertz(stored_rule(Atom, Sign, Mode, Id, Kind, Body)),
    (Kind == strict -> assertz(has_strict_rule(Atom, Sign, Mode)) ; true).
store(fact(Literal), _) :-
    !,
    literal(Literal, Sign, Atom),
    assertz(stored_fact(Atom, Sign)).
store(sup(Winner, Loser), _) :-
    !,
    assertz(superior(Loser, Winner)).
store(askable(Name), _) :-
    !,
    assertz(askable(Name)).
store(predicate(Template, _), _) :-
    !,
    Template =.. [Name|Sorts],
    same_length(Sorts, Variables),
    Atom =.. [Name|Variables],
    assertz(sorts(Atom, Sorts)).
store(_, _).

literal(~Atom, Sign, Bare) :- !, Sign = (-), Bare = Atom.
literal(Atom, +, Atom).

signed(+, Atom, Atom).
signed(-, Atom, ~Atom).

opposite(+, -).
opposite(-, +).

comparison(_ < _).
comparison(_ > _).
comparison(_ =< _).
comparison(_ >= _).
comparison(_ = _).
comparison(_ \= _).

%!  condition_atom(+Condition, -Atom) is nondet.

condition_atom(~Inner, Atom) :- !, condition_atom(Inner, Atom).
condition_atom(obl(Inner), Atom) :- !, condition_atom(Inner, Atom).
condition_atom(perm(Inner), Atom) :- !, condition_atom(Inner, Atom).
condition_atom(if(Supposed, Then), Atom) :-
    !,
    (condition_atom(Supposed, Atom) ; condition_atom(Then, Atom)).
condition_atom(Atom, Atom) :- \+ comparison(Atom).

%!  fault(+Expected, @Term, -Message:string) is semidet.
%
%   Why Term is not a clause, a query or a literal.

fault(clause, Term, Message) :-
    (   nonvar(Term), parts(Term, Expected)
    ->  part_fault(Term, Expected, Message)
    ;   complaint(Term, "is not a clause of a theory. Write rule/5, fact/1, sup/2, predicate/2, \c
                         askable/1, quote/2, source/2,3, initiates/2, terminates/2 or \c
                         controller/2", Message)
    ).
fault(query, Term, Message) :-
    \+ is_a(query, Term),
    refusal(query, Term, Message).
fault(literal, Term, Message) :-
    \+ is_a(fact, Term),
    refusal(fact, Term, Message).

parts(rule(_, _, _, _, _), [id, kind, mode, literal, body]).
parts(fact(_),             [fact]).
parts(sup(_, _),           [id, id]).
parts(predicate(_, _),     [template, text]).
parts(askable(_),          [atom]).
parts(quote(_, _),         [id, text]).
parts(source(_, _),        [text, text]).
parts(source(_, _, _),     [text, text, text]).
parts(translated_by(_),    [text]).
parts(initiates(_, _),     [atom, atom]).
parts(terminates(_, _),    [atom, atom]).
parts(controller(_, _),    [text, query]).

% These three are nearly all of a large theory, so they are checked without parts/2.
well_formed(rule(Id, Kind, Mode, Head, Body)) :-
    !,
    ground(Id), atom(Kind), kind(Kind), atom(Mode), mode(Mode),
    is_literal(Head), are_conditions(Body),
    (ground(Body) -> true ; \+ loose_comparison(Head, Body, _)).
well_formed(fact(Literal)) :-
    !,
    ground(Literal), is_literal(Literal).
well_formed(sup(Winner, Loser)) :-
    !,
    ground(Winner-Loser).
well_formed(Term) :-
    parts(Term, Expected),
    Term =.. [_|Parts],
    maplist(is_a, Expected, Parts).

part_fault(Term, Expected, Message) :-
    Term =.. [_|Parts],
    nth1(Place, Expected, What),
    nth1(Place, Parts, Part),
    \+ is_a(What, Part),
    !,
    (   What == body, is_list(Part), member(Condition, Part), \+ is_condition(Condition)
    ->  refusal(condition, Condition, Message)
    ;   refusal(What, Part, Message)
    ).
part_fault(rule(_, _, _, Head, Body), _, Message) :-
    loose_comparison(Head, Body, Comparison),
    complaint(Comparison, "has a variable that no other part of the rule has", Message).

loose_comparison(Head, Body, Comparison) :-
    partition(comparison, Body, Comparisons, Others),
    member(Comparison, Comparisons),
    \+ \+ (numbervars(Head-Others, 0, _), \+ ground(Comparison)).

is_a(id, Term)       :- ground(Term).
is_a(kind, Term)     :- atom(Term), kind(Term).
is_a(mode, Term)     :- atom(Term), mode(Term).
is_a(text, Term)     :- atom(Term).
is_a(atom, Term)     :- is_atom(Term).
is_a(literal, Term)  :- is_literal(Term).
is_a(fact, Term)     :- ground(Term), is_literal(Term).
is_a(query, Term)    :- is_condition(Term), \+ comparison(Term).
is_a(body, Term)     :- are_conditions(Term).
is_a(template, Term) :- is_atom(Term), Term =.. Names, maplist(atom, Names).

kind(strict).
kind(defeasible).
kind(defeater).

mode(c).
mode(o).
mode(p).

are_conditions(List) :- List == [], !.
are_conditions(List) :-
    nonvar(List),
    List = [First|Rest],
    (atom(First) -> true ; is_condition(First)),
    are_conditions(Rest).

is_condition(Term) :- var(Term), !, fail.
is_condition(if(Supposed, Then)) :-
    !,
    is_literal(Supposed), is_condition(Then), \+ comparison(Then).
is_condition(Term) :- comparison(Term), !, Term =.. [_|Sides], maplist(is_operand, Sides).
is_condition(Term) :-
    literal(Term, _, Bare),
    (   nonvar(Bare), (Bare = obl(Literal) ; Bare = perm(Literal))
    ->  is_literal(Literal)
    ;   is_atom(Bare)
    ).

is_operand(Term) :- \+ compound(Term), !.
is_operand(Term) :-
    compound_name_arguments(Term, Operator, [Left, Right]),
    memberchk(Operator, [+, -, *]),
    is_operand(Left), is_operand(Right).

is_literal(Term) :- atom(Term), !.
is_literal(Term) :- nonvar(Term), (Term = ~Atom -> is_atom(Atom) ; is_atom(Term)).

% With no term built around a variable, a case has finitely many literals.
is_atom(Term) :- atom(Term), !.
is_atom(Term) :-
    compound(Term),
    compound_name_arguments(Term, Name, Arguments),
    Arguments \== [],
    atom(Name),
    \+ memberchk(Name, [obl, perm, if, not]),
    sub_atom(Name, 0, 1, _, Initial), char_type(Initial, csym),
    forall(member(Argument, Arguments), (var(Argument) ; ground(Argument))).

refusal(What, Term, Message) :-
    expected(What, Expected),
    complaint(Term, Expected, Message).

expected(id, "cannot be the id of a rule").
expected(kind, "is not a kind of rule. Write strict, defeasible or defeater").
expected(mode, "is not a mode. Write c, o or p").
expected(text, "is not a text in quotes").
expected(atom, "is not an atom, such as paid(X)").
expected(literal, "is not a literal, such as paid(X) or ~paid(X)").
expected(fact, "is not a literal without variables, such as paid(a) or ~paid(a)").
expected(body, "is not a list of conditions").
expected(template, "is not a predicate with the sort of each argument, such as paid(invoice)").
expected(query, "is not a query. Write L, ~L, obl(L), perm(L) or if(L, Query)").
expected(condition, "is not a condition. Write L, ~L, obl(L), perm(L), ~obl(L), ~perm(L), \c
                     if(L, Condition) or a comparison").

complaint(Term, Complaint, Message) :-
    copy_term(Term, Copy),
    numbervars(Copy, 0, _),
    Options = [quoted(true), numbervars(true), max_depth(8), module(norms_theory)],
    format(string(Message), "~W ~w.", [Copy, Options, Complaint]).
