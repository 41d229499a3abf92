version: 1
health: /v1/health
actors:
  keeper: {bearer_env: KEEPER_TOKEN, default: true}
  other_keeper: {bearer_env: OTHER_KEEPER_TOKEN}
  admin: {bearer_env: ADMIN_TOKEN}
context: [openapi.yaml]
