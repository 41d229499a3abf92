version: 1
health: /ping
actors:
  baker: {bearer_env: BAKER_TOKEN, default: true}
  customer: {bearer_env: CUSTOMER_TOKEN}
  other_customer: {bearer_env: OTHER_CUSTOMER_TOKEN}
context: [openapi.yaml]
