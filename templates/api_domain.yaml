# description: Who asks the questions, and what about.

apis:
  {{ api }}:
    openapi: {{ file }}
    url_env: {{ api | upper }}_URL      # holds the base URL. Until it is set, no request is sent.
    token_env: {{ api | upper }}_TOKEN  # holds a bearer token, if the service needs one
    # reads: [search]  # operations that change nothing, and are not GETs
    # scope: user_id   # an argument or a field that must equal the caller's scope
