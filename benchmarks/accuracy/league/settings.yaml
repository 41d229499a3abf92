version: 1
health: /v1/ping
actors:
  secretary:
    api_key: {header: X-League-Key, env: SECRETARY_KEY}
    default: true
  manager:
    api_key: {header: X-League-Key, env: MANAGER_KEY}
  rival_manager:
    api_key: {header: X-League-Key, env: RIVAL_MANAGER_KEY}
context: [openapi.yaml]
