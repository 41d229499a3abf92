version: 1
health: /healthz
actors:
  keeper: {bearer_env: KEEPER_TOKEN, default: true}
  member: {bearer_env: MEMBER_TOKEN}
  other_member: {bearer_env: OTHER_MEMBER_TOKEN}
context: [openapi.yaml]
