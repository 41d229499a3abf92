version: 1
health: /healthz
actors:
  scheduler: {bearer_env: SCHEDULER_TOKEN, default: true}
  astronomer: {bearer_env: ASTRONOMER_TOKEN}
  other_astronomer: {bearer_env: OTHER_ASTRONOMER_TOKEN}
context: [openapi.yaml]
