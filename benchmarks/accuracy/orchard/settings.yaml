version: 1
health: /health
actors:
  manager: {basic: {username: marit, password_env: MANAGER_PASSWORD}, default: true}
  picker: {basic: {username: pavo, password_env: PICKER_PASSWORD}}
  other_picker: {basic: {username: runa, password_env: OTHER_PICKER_PASSWORD}}
context: [openapi.yaml]
