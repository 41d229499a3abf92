version: 1
health: /api/ping
actors:
  member:
    default: true
    sign_in:
      requests:
        - path: /api/signup
          body: {email: "${unique:first}@example.test", password: "${env:MEMBER_PASSWORD}", displayName: First}
        - path: /api/login
          body: {email: "${unique:first}@example.test", password: "${env:MEMBER_PASSWORD}"}
  other_member:
    sign_in:
      requests:
        - path: /api/signup
          body: {email: "${unique:second}@example.test", password: "${env:MEMBER_PASSWORD}", displayName: Second}
        - path: /api/login
          body: {email: "${unique:second}@example.test", password: "${env:MEMBER_PASSWORD}"}
  instructor:
    sign_in:
      requests:
        - path: /api/login
          body: {email: instructor@example.test, password: "${env:INSTRUCTOR_PASSWORD}"}
context: [api.md]
