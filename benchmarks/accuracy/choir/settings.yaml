version: 1
health: /ping
actors:
  director: {basic: {username: dorte, password_env: DIRECTOR_PASSWORD}, default: true}
  singer: {basic: {username: alma, password_env: SINGER_PASSWORD}}
  other_singer: {basic: {username: teo, password_env: OTHER_SINGER_PASSWORD}}
context: [openapi.yaml]
