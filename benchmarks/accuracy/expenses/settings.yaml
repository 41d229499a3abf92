version: 1
health: /healthz
actors:
  employee: {basic: {username: erin, password_env: EMPLOYEE_PASSWORD}, default: true}
  other_employee: {basic: {username: omar, password_env: OTHER_EMPLOYEE_PASSWORD}}
  approver: {basic: {username: alice, password_env: APPROVER_PASSWORD}}
  finance: {basic: {username: farid, password_env: FINANCE_PASSWORD}}
context: [openapi.yaml]
