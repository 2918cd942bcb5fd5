# Model-written: a language model's replies to specgen's real prompts, kept word for word.
# They are found by step, question and try, so that they outlive a reworded prompt.
- step: Design
  question: For each of my repositories that has any, how many issues have the label docs?
  try: 1
  reply: '{"describe": ["user_current_list_repos", "issue_search_issues", "issue_list_issues"]}'
- step: Design
  question: For each of my repositories that has any, how many issues have the label docs?
  try: 2
  reply: '{"components": [], "plans": [{"id": "q35d43d3e", "explanation": "For each of the user''s repositories,
    counts the issues, open or closed and without pull requests, that carry the label.", "gaps": [], "action":
    ["user_current_list_repos([], Repos)", "filter(Repos, [has_issues, true], Tracked)", "project(Tracked,
    [repo_owner = owner_login, repo_name = name], Mine)", "call_for_each(Mine, issue_list_issues([owner
    = col(repo_owner), repo = col(repo_name), state = all, type = issues]), Issues)", "unnest(Issues,
    labels, Labelled)", "filter(Labelled, [labels_name, ''docs''], Matching)", "summarize(Matching, [repository
    = repository_full_name], [issues = count_distinct(number)], Answer)", "display_bar(Answer, repository,
    issues)"], "tool": "labelled_issues_per_repository"}]}'
- step: Design
  question: How many closed issues does acme/engine have?
  try: 1
  reply: '{"components": [], "plans": [{"id": "qd15c197d", "explanation": "Counts the repository''s issues
    in that state, without pull requests.", "gaps": [], "action": ["issue_list_issues([owner = ''acme'',
    repo = ''engine'', state = closed, type = issues], Issues)", "count(Issues, Answer)", "display_value(Answer)"],
    "tool": "count_issues_by_state"}]}'
- step: Design
  question: How many issues are still open in milestone v2 of acme/engine?
  try: 1
  reply: '{"components": [], "plans": [{"id": "q3f9264cf", "explanation": "Lists the repository''s open
    issues, without pull requests, and counts those in the milestone.", "gaps": [], "action": ["issue_list_issues([owner
    = ''acme'', repo = ''engine'', state = open, type = issues], Issues)", "filter(Issues, [milestone_title,
    ''v2''], InMilestone)", "count(InMilestone, Answer)", "display_value(Answer)"], "tool": "count_milestone_issues"}]}'
- step: Design
  question: How many issues does acme/engine have, open or closed?
  try: 1
  reply: '{"components": [], "plans": [{"id": "q99a9783f", "explanation": "Counts the repository''s issues
    in every state, without pull requests.", "gaps": [], "action": ["issue_list_issues([owner = ''acme'',
    repo = ''engine'', state = all, type = issues], Issues)", "count(Issues, Answer)", "display_value(Answer)"],
    "tool": "count_all_issues"}]}'
- step: Design
  question: How many issues of acme/engine carry each label, whatever their state?
  try: 1
  reply: '{"components": [], "plans": [{"id": "qcea407e8", "explanation": "Counts the repository''s issues,
    open or closed and without pull requests, for each label that they carry.", "gaps": [], "action":
    ["issue_list_issues([owner = ''acme'', repo = ''engine'', state = all, type = issues], Issues)", "unnest(Issues,
    labels, Rows)", "filter(Rows, [\\=, labels_name, null], Labelled)", "summarize(Labelled, [label =
    labels_name], [issues = count_distinct(number)], Counts)", "order(Counts, [desc(issues), asc(label)],
    Answer)", "display_bar(Answer, label, issues)"], "tool": "issue_counts_by_label"}]}'
- step: Design
  question: How many issues of acme/engine have no milestone?
  try: 1
  reply: '{"components": [], "plans": [{"id": "q93e2651f", "explanation": "Counts the repository''s issues,
    open or closed and without pull requests, that have no milestone.", "gaps": [], "action": ["issue_list_issues([owner
    = ''acme'', repo = ''engine'', state = all, type = issues], Issues)", "filter(Issues, [milestone_id,
    null], Unplanned)", "count(Unplanned, Answer)", "display_value(Answer)"], "tool": "count_issues_without_milestone"}]}'
- step: Design
  question: How many open issues in acme/engine have the label bug?
  try: 1
  reply: '{"components": [], "plans": [{"id": "qfea61a43", "explanation": "Lists the repository''s issues
    in that state, without pull requests, and counts those that carry the label.", "gaps": [], "action":
    ["issue_list_issues([owner = ''acme'', repo = ''engine'', state = open, type = issues], Issues)",
    "unnest(Issues, labels, Labelled)", "filter(Labelled, [labels_name, ''bug''], Matching)", "summarize(Matching,
    [], [issues = count_distinct(number)], Answer)", "display_value(Answer)"], "tool": "count_labelled_issues"}]}'
- step: Design
  question: What are the names of the labels in acme/website?
  try: 1
  reply: '{"components": [], "plans": [{"id": "q34612c70", "explanation": "Lists the names of the repository''s
    labels.", "gaps": [], "action": ["issue_list_labels([owner = ''acme'', repo = ''website''], Labels)",
    "project(Labels, [name], Answer)", "display_table(Answer)"], "tool": "repository_label_names"}]}'
- step: Design
  question: What is the title of issue 17 in acme/engine?
  try: 1
  reply: '{"components": [], "plans": [{"id": "q8555b1ee", "explanation": "Gets the issue and shows its
    title.", "gaps": [], "action": ["issue_get_issue([owner = ''acme'', repo = ''engine'', index = 17],
    Issue)", "project(Issue, [title], Answer)", "display_value(Answer)"], "tool": "issue_title"}]}'
- step: Design
  question: Which issue numbers in acme/website have a comment that says 'Note 2'?
  try: 1
  reply: '{"components": [], "plans": [{"id": "qad6758f3", "explanation": "Finds the repository''s issue
    comments whose whole text is the one given, and takes each issue''s number from its URL.", "gaps":
    [], "action": ["issue_get_repo_comments([owner = ''acme'', repo = ''website''], Comments)", "filter(Comments,
    [and, [=, trim(body), ''Note 2''], [contains, issue_url, ''/issues/'']], Matching)", "project(Matching,
    [number = to_number(part(issue_url, text(''/issues/''), 2))], Numbers)", "distinct(Numbers, Unique)",
    "order(Unique, [asc(number)], Answer)", "display_table(Answer)"], "tool": "issues_with_comment"}]}'
- step: Design
  question: Which milestone of acme/engine has the most closed issues, and how many has it?
  try: 1
  reply: '{"components": [], "plans": [{"id": "q20f30e6e", "explanation": "Counts the repository''s closed
    issues, without pull requests, for each milestone, and keeps the highest, with ties.", "gaps": [],
    "action": ["issue_list_issues([owner = ''acme'', repo = ''engine'', state = closed, type = issues],
    Issues)", "filter(Issues, [\\=, milestone_id, null], Planned)", "summarize(Planned, [milestone = milestone_title],
    [issues = count], Counts)", "top(Counts, 1, [desc(issues)], Answer)", "display_table(Answer)"], "tool":
    "milestone_with_most_issues"}]}'
- step: Design
  question: Which of my repositories are private? Give their names.
  try: 1
  reply: '{"describe": ["user_current_list_repos"]}'
- step: Design
  question: Which of my repositories are private? Give their names.
  try: 2
  reply: '{"components": [], "plans": [{"id": "q50897c4f", "explanation": "Lists the user''s repositories
    and gives the names of the private ones.", "gaps": [], "action": ["user_current_list_repos([], Repos)",
    "filter(Repos, [private, true], Private)", "project(Private, [name], Answer)", "display_table(Answer)"],
    "tool": "my_private_repositories"}]}'
