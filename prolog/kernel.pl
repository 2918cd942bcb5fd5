:- module(kernel,
          [ kernel_call/3, with_rows/1, unify/2, evaluate/2,
            table_fact/3, domain_value/3, known_fact/3, forget_rows/0
          ]).

/** <module> Lazy tables

A table travels between goals as '$table'(N), a handle to a query that has not run. Its rows are
fetched only when a goal that knows nothing of handles looks at it, and it then reads as
[Header|Rows]. The operations themselves are in specgen/engine/kernel/.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(occurs)).
:- use_module(host).
:- use_module(json_terms).

:- meta_predicate with_rows(0).
:- dynamic fetched/2, remembered/1, solution/2.

%!  kernel_call(+Name, +Inputs:list, ?Outputs:list) is semidet.

kernel_call(Name, Inputs, Outputs) :-
    atom_string(Name, Text),
    length(Outputs, Count),
    term_json([], Inputs, Encoded),
    host(_{op: "kernel", name: Text, inputs: Encoded, outputs: Count}, Json),
    json_term(Json, Results),
    maplist(unify, Outputs, Results).

%!  unify(?Left, ?Right) is semidet.
%
%   As =/2. Giving a table another name does not fetch it.

unify(Left, Right) :-
    (   (var(Left) ; var(Right))
    ->  Left = Right
    ;   with_rows(Left = Right)
    ).

%!  with_rows(:Goal) is nondet.
%
%   Call Goal with each argument that is a handle replaced by [Header|Rows].

with_rows(Module:Goal) :-
    Goal =.. [Name|Arguments],
    maplist(rows, Arguments, Fetched),
    Plain =.. [Name|Fetched],
    call(Module:Plain).

rows(Argument, Table) :-
    nonvar(Argument),
    Argument = '$table'(Number),
    integer(Number),
    !,
    (   fetched(Number, Table)
    ->  true
    ;   host(_{op: "rows", table: Number}, Json),
        json_term(Json, Table),
        assertz(fetched(Number, Table))
    ).
rows(Argument, Argument).

%!  table_fact(+Table, +Columns:list, ?Row:list) is nondet.

table_fact(Table, Columns, Row) :-
    once_a_plan(Table-Columns, Each, table_row(Table, Columns, Each), Row).

%!  domain_value(+Tables:list, +Column, ?Value) is nondet.
%
%   Each value that Column has in any of Tables, once. A missing value is not one.

domain_value(Tables, Column, Value) :-
    once_a_plan(Tables-Column, Each, column_value(Tables, Column, Each), Value).

%!  known_fact(?Subject, ?Relation, ?Object) is nondet.
%
%   An edge of the graph that is remembered for the person who asks.

known_fact(Subject, Relation, Object) :-
    once_a_plan(known_facts, Each, fact_row(Each), [Subject, Relation, Object]).

fact_row(Row) :-
    kernel_call(known_facts, [], [[_|Rows]]),
    member(Row, Rows).

table_row(Table, Columns, Row) :-
    kernel_call(query_data, [Table, [], Columns], [[_|Rows]]),
    member(Row, Rows).

column_value(Tables, Column, Value) :-
    findall(Each,
            ( member(Table, Tables),
              kernel_call(query_data, [Table, [\=, Column, null], [Column]], [All]),
              kernel_call(distinct, [All], [[_|Rows]]),
              member([Each], Rows)
            ),
            Values),
    sort(Values, Sorted),
    member(Value, Sorted).

% Rules call facts in their inner loops, where a query for each call would be too slow.
once_a_plan(Subject, Template, Goal, Solution) :-
    variant_sha1(Subject, Key),
    (   remembered(Key)
    ->  true
    ;   forall(Goal, assertz(solution(Key, Template))),
        assertz(remembered(Key))
    ),
    solution(Key, Solution).

%!  forget_rows is det.

forget_rows :-
    retractall(fetched(_, _)),
    retractall(remembered(_)),
    retractall(solution(_, _)).

%!  evaluate(?Result, +Expression) is semidet.
%
%   As is/2, but as in the kernel, null gives null and so does a division by zero.

evaluate(Result, Expression) :-
    (   sub_term(Part, Expression), Part == null
    ->  Value = null
    ;   catch(Value is Expression, error(evaluation_error(Why), Where), undefined(Why, Where, Value))
    ),
    Result = Value.

undefined(Why, Where, Value) :-
    (   memberchk(Why, [zero_divisor, undefined])
    ->  Value = null
    ;   throw(error(evaluation_error(Why), Where))
    ).
