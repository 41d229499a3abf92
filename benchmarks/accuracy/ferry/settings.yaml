version: 1
health: /health
actors:
  dispatcher: {bearer_env: DISPATCHER_TOKEN, default: true}
  passenger: {bearer_env: PASSENGER_TOKEN}
  other_passenger: {bearer_env: OTHER_PASSENGER_TOKEN}
context: [openapi.yaml]
