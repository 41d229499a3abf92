version: 1
health: /health
actors:
  librarian:
    api_key: {header: X-API-Key, env: LIBRARY_KEY}
    default: true
context: [openapi.yaml]
