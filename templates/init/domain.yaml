# Everything here is optional.

# description: Who asks the questions, and what about.

# glossary:
#   branch: loans.library_branch        # another word for a column
#   overdue:                            # a segment
#     table: loans
#     filter: "[>, days_out, 21]"
#   return risk:                        # a Python skeleton, for you to write
#     table: loans
#     type: number
#     means: The chance that the book is never returned.
