# Settings for faff-evaluate, read only when --config names this file. Paths are relative to it.
# In a merge gate, keep it where the builder cannot change it.
version: 1
spec: "spec.md"

# Choose one way to get the app. With none, the working directory's compose file is used.
# start: python app.py  # it must listen on $PORT
# compose: compose.yaml
# url: http://127.0.0.1:8000

# The app is ready once this answers 2xx.
health: /health

# OpenAPI or Markdown that says how to call the app.
# context: [openapi.yaml]

# Who requests can be sent as. Secrets stay in environment variables.
# actors: {admin: {bearer_env: ADMIN_TOKEN}}
