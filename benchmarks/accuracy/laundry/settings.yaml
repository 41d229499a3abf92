version: 1
health: /api/health
actors:
  manager: {basic: {username: marit, password_env: MANAGER_PASSWORD}, default: true}
  driver: {basic: {username: dario, password_env: DRIVER_PASSWORD}}
  customer: {basic: {username: cleo, password_env: CUSTOMER_PASSWORD}}
  other_customer: {basic: {username: otto, password_env: OTHER_CUSTOMER_PASSWORD}}
context: [openapi.yaml]
