version: 1
health: /healthz
actors:
  harbourmaster: {basic: {username: hilary, password_env: HARBOURMASTER_PASSWORD}, default: true}
  skipper: {basic: {username: sanna, password_env: SKIPPER_PASSWORD}}
  other_skipper: {basic: {username: oisin, password_env: OTHER_SKIPPER_PASSWORD}}
context: [openapi.yaml]
