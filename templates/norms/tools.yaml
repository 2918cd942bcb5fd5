# The tools of a domain that has an approved theory. Each is a function of the same name in
# specgen/norms/consulting/tools.py. An argument is text, unless it has a schema. The published
# schemas require every argument, as strict APIs ask, so defaults and wider types go under `accepts`.
list_cases:
  description: Lists the theories of norms, which say what must or may be done, and the cases of each.
  arguments: {}

use_theory:
  remembers: true
  description: Chooses the theory that later calls are about. With only one, there is no need.
  arguments:
    theory: Its name, as list_cases gives it.

ddl_guide:
  description: The terms of the logic of norms, how conflicts are settled, and examples. Read it once.
  arguments: {}

lookup_vocabulary:
  description: Finds a theory's predicates, with their readings in English and the rules that use them.
  arguments:
    words: A name or some words. Empty lists all.
  accepts:
    words: {default: ""}

list_entities:
  description: Lists a case's entities by sort, and the facts that hold on its day.
  arguments:
    case: &case A case. In `blank`, nothing is known.
  accepts: &blank
    case: {default: blank}

date_day:
  description: Converts between a date and the number of that day in a case.
  arguments:
    case: *case
    date: YYYY-MM-DD, or a day's number.
  accepts:
    date: {type: [string, integer]}

ask_query:
  description: >-
    Answers "must we?" or "may we?" in a case: true, false or undefined, with the reasons and the
    provisions quoted.
  arguments: &query
    query: L, ~L, obl(L) or perm(L). A variable asks for each entity.
    case: *case
    day: A date or a day's number. Empty is the case's own day.
    scenario:
      type: array
      items: {type: string}
      description: "What-if changes for this call alone, if any: add(L), add(~L), remove(L)."
  accepts: &query_defaults
    case: {default: blank}
    day: {default: "", type: [string, integer, "null"]}
    scenario: {default: []}

pending_questions:
  description: Lists the unknown facts that an undefined answer needs, with what a yes or no records.
  arguments: *query
  accepts: *query_defaults

what_must_be_shown:
  description: Finds the minimal sets of unknown facts that would make a query true.
  arguments: *query
  accepts: *query_defaults

record_answer:
  remembers: true
  description: Records a fact that the person has stated. It stays in force until it is retracted.
  arguments:
    change: add(L) for yes, or add(~L) for no.
    case: *case
  accepts: *blank

retract_answer:
  remembers: true
  description: Takes back a recorded answer.
  arguments:
    change: A recorded change, or its fact.
    case: *case
  accepts: *blank
