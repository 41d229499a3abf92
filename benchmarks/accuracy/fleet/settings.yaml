version: 1
health: /api/health/
actors:
  manager: {basic: {username: morgan, password_env: MANAGER_PASSWORD}, default: true}
  driver: {basic: {username: dana, password_env: DRIVER_PASSWORD}}
  other_driver: {basic: {username: ravi, password_env: OTHER_DRIVER_PASSWORD}}
context: [openapi.yaml]
