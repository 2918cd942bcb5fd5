"""The built-in planner: a small grammar of English, with no domain's words.

reader.py links a question's words (link/), parses them into queries (parse/) and writes each as a
plan (write/). planner.py runs the likeliest plans, and answers if they agree.
"""
