version: 1
health: /health
actors:
  manager: {bearer_env: MANAGER_TOKEN, default: true}
  receptionist: {bearer_env: RECEPTIONIST_TOKEN}
  physio: {bearer_env: PHYSIO_TOKEN}
context: [openapi.yaml]
