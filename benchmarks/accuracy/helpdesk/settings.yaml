version: 1
health: /v1/status
actors:
  customer: {bearer_env: CUSTOMER_TOKEN, default: true}
  other_customer: {bearer_env: OTHER_CUSTOMER_TOKEN}
  admin: {bearer_env: ADMIN_TOKEN}
context: [openapi.yaml]
