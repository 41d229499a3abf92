version: 1
health: /api/v1/health
actors:
  staff: {basic: {username: marit, password_env: STAFF_PASSWORD}, default: true}
  owner: {basic: {username: ines, password_env: OWNER_PASSWORD}}
  other_owner: {basic: {username: tobias, password_env: OTHER_OWNER_PASSWORD}}
context: [openapi.yaml]
