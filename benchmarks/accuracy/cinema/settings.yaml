version: 1
health: /healthz
actors:
  manager: {basic: {username: marta, password_env: MANAGER_PASSWORD}, default: true}
  usher: {basic: {username: ugo, password_env: USHER_PASSWORD}}
  customer: {basic: {username: cleo, password_env: CUSTOMER_PASSWORD}}
  other_customer: {basic: {username: otis, password_env: OTHER_CUSTOMER_PASSWORD}}
context: [openapi.yaml]
