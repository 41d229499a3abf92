version: 1
health: /healthz
actors:
  user:
    default: true
    sign_in:
      requests:
        - path: /auth/register
          body: {email: "${unique:first}@example.test", password: "${env:USER_PASSWORD}"}
        - path: /auth/login
          body: {email: "${unique:first}@example.test", password: "${env:USER_PASSWORD}"}
      token: $.access_token
  other_user:
    sign_in:
      requests:
        - path: /auth/register
          body: {email: "${unique:second}@example.test", password: "${env:USER_PASSWORD}"}
        - path: /auth/login
          body: {email: "${unique:second}@example.test", password: "${env:USER_PASSWORD}"}
      token: $.access_token
context: [design.md]
