version: 1
health: /healthz
actors:
  foreman: {basic: {username: frans, password_env: FOREMAN_PASSWORD}, default: true}
  mechanic: {basic: {username: mika, password_env: MECHANIC_PASSWORD}}
  other_mechanic: {basic: {username: otto, password_env: OTHER_MECHANIC_PASSWORD}}
  clerk: {basic: {username: carla, password_env: CLERK_PASSWORD}}
context: [openapi.yaml]
