version: 1
health: /healthz
actors:
  gardener: {bearer_env: GARDENER_TOKEN, default: true}
  other_gardener: {bearer_env: OTHER_GARDENER_TOKEN}
  warden: {bearer_env: WARDEN_TOKEN}
context: [openapi.yaml]
