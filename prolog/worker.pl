:- module(worker, [serve/0]).

/** <module> The requests that Python makes of Prolog: read text, load a library, run a plan */

:- use_module(library(prolog_code)).
:- use_module(library(solution_sequences)).
:- use_module(host).
:- use_module(json_terms).
:- use_module(kernel).
:- use_module(plan_sandbox).

:- dynamic loaded/1.

% In the module plain_words, a word such as public or table is a name and no prefix operator.
:- forall(( current_op(_, Type, Word), memberchk(Type, [fx, fy]),
            sub_atom(Word, 0, 1, _, First), char_type(First, lower)
          ),
          op(0, Type, plain_words:Word)).

%!  serve is det.
%
%   Take one request from Python, and give back its result or its error.

serve :-
    host(_{op: "request"}, Json),
    json_term(Json, Request),
    catch(once(handle(Request, Result)), Error, true),
    (   var(Error)
    ->  host(_{op: "result", value: Result}, _)
    ;   problem(Error, Problem),
        host(_{op: "problem", value: Problem}, _)
    ).

handle(start(StackBytes), [BuiltIns, Reserved]) :-
    set_prolog_flag(stack_limit, StackBytes),
    findall(Modes, built_in(Modes), AllModes),
    term_json([], AllModes, BuiltIns),
    findall(Text, (predicate_property(system:Head, defined), name_of(Head, Text)), Reserved).
handle(read(Text), Terms) :-
    setup_call_cleanup(open_string(Text, In), read_terms(In, Terms), close(In)).
handle(declare(Predicates, Tabled), null) :-
    forall(retract(loaded(Reference)), erase(Reference)),
    declare(Predicates),
    forall(member(Indicator, Tabled), (dynamic(library:Indicator), table(library:Indicator))).
handle(add(Clauses), null) :-
    forall(member((Head :- Body), Clauses), add_clause(Head, Body)).
handle(run(Goals, Answer, Own, Most), Solutions) :-
    forget_rows,
    abolish_all_tables,
    declare_own(Own),
    comma_list(Goal, Goals),
    guarded(Goal, Safe),
    findall(Json, (limit(Most, plan_sandbox:Safe), term_json([], Answer, Json)), Solutions).

add_clause(Head, Body) :-
    guarded(Body, Safe),
    assertz((library:Head :- plan_sandbox:Safe), Reference),
    assertz(loaded(Reference)).

name_of(Head, Text) :-
    functor(Head, Name, _),
    atom_string(Name, Text).

read_terms(In, Terms) :-
    % Asking for the quasi quotations stops the reader from running their parsers.
    read_one(In, Term, [variable_names(Names), quasi_quotations(Quoted)]),
    (   Quoted \== []
    ->  throw(refused('{|'/2))
    ;   Term == end_of_file
    ->  Terms = []
    ;   term_json(Names, Term, Json),
        Terms = [Json|More],
        read_terms(In, More)
    ).

%   Only a term that needs the prefix operators, such as `:- table path/2`, is read with them.

read_one(In, Term, Options) :-
    stream_property(In, position(Start)),
    Error = error(syntax_error(_), _),
    catch(read_term(In, Term, [module(plain_words)|Options]), Error,
          (   set_stream_position(In, Start),
              read_term(In, Term, [module(worker), syntax_errors(quiet)|Options])
          ->  true
          ;   throw(Error)
          )).

problem(host_error, _{code: "host"}) :-
    !.
problem(refused(Name/Arity), _{code: "refused", message: Message}) :-
    !,
    format(string(Message), "~q/~w may not be called from a plan.", [Name, Arity]).
problem(error(syntax_error(What), stream(_, Line, Column, _)), Problem) :-
    !,
    term_string(What, Text, [quoted(false)]),
    Problem = _{code: "syntax", message: Text, line: Line, column: Column}.
problem(error(resource_error(_), _), _{code: "memory"}) :-
    !.
problem(Error, _{code: "prolog", message: Message}) :-
    (   Error = error(Formal, _)
    ->  true
    ;   Formal = Error
    ),
    format(string(Message), "Prolog stopped with ~W.", [Formal, [quoted(true), max_depth(8)]]).
