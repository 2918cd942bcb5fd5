# Model-written: a language model's replies to specgen's real prompts, kept word for word.
# They are found by step, question and try, so that they outlive a reworded prompt.
- step: Design
  question: How does the working tree differ from the branch fix-parser?
  try: 1
  reply: '{"components": [], "plans": [{"id": "q372c5f38", "explanation": "Shows the differences between
    the working tree and the branch.", "gaps": [], "action": ["git_diff([repo_path = ''.'', target = ''fix-parser''],
    Answer)", "display_table(Answer)"], "tool": "diff_against_branch"}]}'
- step: Design
  question: What do the last 2 commits say?
  try: 1
  reply: '{"components": [], "plans": [{"id": "q552d5ddd", "explanation": "Shows the log of the latest
    commits, with their messages.", "gaps": [], "action": ["git_log([repo_path = ''.'', max_count = 2],
    Answer)", "display_table(Answer)"], "tool": "recent_commits"}]}'
- step: Design
  question: What does commit HEAD~1 change?
  try: 1
  reply: '{"components": [], "plans": [{"id": "q5ffb9df9", "explanation": "Shows the commit with the changes
    that it makes.", "gaps": [], "action": ["git_show([repo_path = ''.'', revision = ''HEAD~1''], Answer)",
    "display_table(Answer)"], "tool": "show_commit_changes"}]}'
- step: Design
  question: Which local branches are there?
  try: 1
  reply: '{"components": [], "plans": [{"id": "q80fef6de", "explanation": "Lists the repository''s local
    branches.", "gaps": [], "action": ["git_branch([repo_path = ''.'', branch_type = ''local''], Answer)",
    "display_table(Answer)"], "tool": "list_branches"}]}'
