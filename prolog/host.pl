:- module(host, [host/2]).

/** <module> The one door to Python

pyswip's own conversions corrupt large integers and non-ASCII text, so everything crosses as JSON
through a single foreign predicate, specgen_exchange/2.
*/

:- if(exists_source(library(json))).
:- use_module(library(json)).
:- else.
:- use_module(library(http/json)).
:- endif.

%!  host(+Message:dict, -Value) is det.
%
%   @throws host_error when Python raised. Python keeps the exception and raises it again.

host(Message, Value) :-
    atom_json_dict(Request, Message, [as(string), width(0)]),
    user:specgen_exchange(Request, Response),
    atom_json_dict(Response, Reply, []),
    (   get_dict(value, Reply, Value0)
    ->  Value = Value0
    ;   throw(host_error)
    ).
