version: 1
health: /status
actors:
  manager: {bearer_env: MANAGER_TOKEN, default: true}
  picker: {bearer_env: PICKER_TOKEN}
  cellar_hand: {bearer_env: CELLAR_HAND_TOKEN}
context: [openapi.yaml]
