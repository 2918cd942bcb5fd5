:- module(norms_serve, [serve/0]).

/** <module> The reasoner as a process: a term in, a line of JSON out

specgen/norms/reasoner.py is the other side. A request is request(Term, Length), followed by that
many characters of text, so that a large theory needs no quoting.
*/

:- if(exists_source(library(json))).
:- use_module(library(json)).
:- else.
:- use_module(library(http/json)).
:- endif.
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../json_terms').
:- use_module(conclusions).
:- use_module(grounding).
:- use_module(proof).
:- use_module(reasoner).
:- use_module(theory).

serve :-
    prompt(_, ''),
    set_stream(user_input, encoding(utf8)),
    set_stream(user_output, encoding(utf8)),
    repeat,
    read_term(user_input, Request, [double_quotes(atom)]),
    (   Request = request(Term, Length)
    ->  skip(user_input, 0'\n),
        read_string(user_input, Length, Text),
        catch((once(handle(Term, Text, Value)), Reply = _{value: Value}), Error,
              problem(Error, Reply)),
        json_write_dict(user_output, Reply, [width(0)]),
        nl,
        flush_output,
        fail
    ;   !
    ).

handle(load, Text, Json) :-
    load_theory(Text, Problems),
    findall([Line, Message], member(Line-Message, Problems), Json).
handle(read, Text, Json) :-
    read_clauses(Text, Clauses),
    findall([Line, Term], (member(clause(Line, Clause, Names), Clauses),
                           term_json(Names, Clause, Term)), Json).
handle(fault(Expected, Term), _, Message) :-
    (fault(Expected, Term, Message) ; Message = null).
handle(chained_priorities, _, Json) :-
    chained_priorities(Pairs),
    term_json([], Pairs, Json).
handle(conclusions(Case), _, Lists) :-
    start_case(Case),
    conclusions(Lists).
handle(contradictions, _, Json) :-
    findall(Query, contradiction(Query), Queries),
    sort(Queries, Distinct),
    term_json([], Distinct, Json).
handle(entities(Case), _, Json) :-
    start_case(Case),
    findall([Sort, Name], entity(Sort, Name), Pairs),
    sort(Pairs, Sorted),
    term_json([], Sorted, Json).
handle(proof(Case, Queries), _, _{answers: Answers, goals: Goals, priorities: Json}) :-
    start_case(Case),
    proof(Queries, Answers, Goals),
    findall([Winner, Loser], superior(Loser, Winner), Pairs),
    term_json([], Pairs, Json).
handle(values(Cases, Queries), _, Rows) :-
    findall(Values, (member(Case, Cases), start_case(Case), maplist(value, Queries, Values)), Rows).
handle(checked_values(Cases, Query), _, Rows) :-
    findall([Value, Json],
            ( member(Case, Cases),
              start_case(Case),
              value(Query, Value),
              handle(contradictions, _, Json)
            ),
            Rows).

value(Mode:Literal, Value) :-
    !,
    literal(Literal, Sign, Atom),
    truth(proved([], Mode, Sign, Atom), Value).
value(Query, Value) :-
    truth(holds(Query, []), Value).

problem(error(syntax_error(What), Context), _{code: syntax, message: Message, line: Line}) :-
    !,
    arg(2, Context, Line),
    term_string(What, Text, [quoted(false)]),
    split_string(Text, "_", "", Words),
    atomic_list_concat(Words, ' ', Reason),
    format(string(Message), "this is not valid Prolog: ~w.", [Reason]).
problem(not_numbers(Comparison), _{code: 'not-a-number', message: Message}) :-
    !,
    format(string(Message), "A rule compares ~q, and only numbers have an order.", [Comparison]).
problem(error(resource_error(_), _), _{code: 'memory-limit', message: Message}) :-
    !,
    Message = "The reasoner ran out of memory.".
problem(Error, _{code: prolog, message: Message}) :-
    format(string(Message), "Prolog stopped with ~W.", [Error, [quoted(true), max_depth(8)]]).
