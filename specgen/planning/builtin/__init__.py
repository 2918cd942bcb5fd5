"""The built-in planner: a small grammar of English operators, and no domain's words.

text -> linking (senses) -> phrases -> queries -> plans, in reader.py; checked by planner.py
"""
