openapi: 3.0.3
info:
  title: Expense reports
  version: "1.0"
  description: >
    Amounts are whole euro cents. A report goes from draft to submitted, then to approved and paid, or to
    rejected. Only its owner may change it, and only while it is a draft or rejected. Approvers and finance
    can read every report. An X-Correlation-Id request header is echoed on any response.
security:
  - basic: []
paths:
  /healthz:
    get:
      summary: Health check
      security: []
      responses:
        "200":
          description: The service is up
          content:
            application/json:
              schema: {type: object, properties: {status: {type: string}}}
  /v1/policy:
    get:
      summary: Read the expense policy
      security: []
      parameters:
        - {name: If-None-Match, in: header, schema: {type: string}}
      responses:
        "200":
          description: The policy
          content:
            application/json:
              schema:
                type: object
                properties: {currency: {type: string}, mileageRateCents: {type: integer}}
        "304": {description: Not modified}
  /v1/categories:
    get:
      summary: List categories
      security: []
      parameters:
        - {name: receiptRequired, in: query, schema: {type: boolean}}
        - {name: sort, in: query, schema: {type: string, enum: [capCents, -capCents]}}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Offset"
      responses:
        "200":
          description: A page of categories
          content:
            application/json:
              schema:
                type: object
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Category"}}
                  total: {type: integer}
  /v1/categories/{code}:
    get:
      summary: Read a category
      security: []
      parameters:
        - {name: code, in: path, required: true, schema: {type: string}, example: meals}
      responses:
        "200":
          description: The category
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Category"}
        "404": {$ref: "#/components/responses/Error"}
  /v1/rates/{currency}:
    get:
      summary: Read an exchange rate
      security: []
      parameters:
        - {name: currency, in: path, required: true, schema: {type: string}, example: GBP}
      responses:
        "200":
          description: The rate
          content:
            application/json:
              schema:
                type: object
                properties: {currency: {type: string}, eurPerUnit: {type: number}}
        "404": {$ref: "#/components/responses/Error"}
  /v1/quotes/mileage:
    post:
      summary: Price a journey by private car
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [km]
              properties:
                km: {type: number, minimum: 0, exclusiveMinimum: true, maximum: 10000, example: 42}
      responses:
        "200": {$ref: "#/components/responses/Quote"}
        "422": {$ref: "#/components/responses/Error"}
  /v1/quotes/per-diem:
    post:
      summary: Price a daily allowance
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [country, days]
              properties:
                country: {type: string, enum: [DE, FR, PT]}
                days: {type: integer, minimum: 1, maximum: 30, example: 2}
      responses:
        "200": {$ref: "#/components/responses/Quote"}
        "422": {$ref: "#/components/responses/Error"}
  /v1/me:
    get:
      summary: Read the caller's profile
      responses:
        "200": {$ref: "#/components/responses/Employee"}
        "401": {$ref: "#/components/responses/Error"}
  /v1/employees:
    get:
      summary: List the staff directory
      parameters:
        - {name: department, in: query, schema: {type: string}}
        - {name: q, in: query, description: Part of a name, schema: {type: string}}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Offset"
      responses:
        "200":
          description: A page of employees
          content:
            application/json:
              schema:
                type: object
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Employee"}}
                  total: {type: integer}
        "422": {$ref: "#/components/responses/Error"}
  /v1/employees/{employeeId}:
    get:
      summary: Read an employee
      parameters:
        - {name: employeeId, in: path, required: true, schema: {type: string}, example: E-101}
      responses:
        "200": {$ref: "#/components/responses/Employee"}
        "404": {$ref: "#/components/responses/Error"}
  /v1/claims:
    get:
      summary: The old name of /v1/reports
      deprecated: true
      security: []
      responses:
        "308": {description: Moved}
  /v1/approvals:
    get:
      summary: List the reports that await a decision, newest first (approvers only)
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Offset"
      responses:
        "200": {$ref: "#/components/responses/Reports"}
        "403": {$ref: "#/components/responses/Error"}
  /v1/reports:
    get:
      summary: List the caller's reports
      parameters:
        - {name: status, in: query, schema: {$ref: "#/components/schemas/Status"}}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Offset"
      responses:
        "200": {$ref: "#/components/responses/Reports"}
        "401": {$ref: "#/components/responses/Error"}
        "422": {$ref: "#/components/responses/Error"}
    post:
      summary: Create a draft report
      parameters:
        - {name: Idempotency-Key, in: header, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              allOf:
                - $ref: "#/components/schemas/ReportFields"
                - {type: object, required: [title]}
            example: {title: Berlin sales conference, costCenter: CC-200}
      responses:
        "201": {$ref: "#/components/responses/Report"}
        "400": {$ref: "#/components/responses/Error"}
        "422": {$ref: "#/components/responses/Error"}
  /v1/reports/{reportId}:
    parameters:
      - $ref: "#/components/parameters/ReportId"
    get:
      summary: Read a report
      responses:
        "200": {$ref: "#/components/responses/Report"}
        "404": {$ref: "#/components/responses/Error"}
    patch:
      summary: Change a report
      parameters:
        - {name: If-Match, in: header, description: The report's version in double quotes, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ReportFields"}
      responses:
        "200": {$ref: "#/components/responses/Report"}
        "409": {$ref: "#/components/responses/Error"}
        "412": {$ref: "#/components/responses/Error"}
        "422": {$ref: "#/components/responses/Error"}
    delete:
      summary: Delete a report
      responses:
        "204": {description: Deleted}
        "404": {$ref: "#/components/responses/Error"}
        "409": {$ref: "#/components/responses/Error"}
  /v1/reports/{reportId}/lines:
    parameters:
      - $ref: "#/components/parameters/ReportId"
    get:
      summary: List a report's lines
      responses:
        "200":
          description: A page of lines
          content:
            application/json:
              schema:
                type: object
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Line"}}
                  total: {type: integer}
    post:
      summary: Add a line
      requestBody:
        required: true
        content:
          application/json:
            schema:
              allOf:
                - $ref: "#/components/schemas/LineFields"
                - {type: object, required: [category, merchant, spentOn, amountCents]}
            example: {category: meals, merchant: Trattoria Roma, spentOn: "2024-03-14", amountCents: 2450}
      responses:
        "201": {$ref: "#/components/responses/Line"}
        "409": {$ref: "#/components/responses/Error"}
        "422": {$ref: "#/components/responses/Error"}
  /v1/reports/{reportId}/lines/{lineId}:
    parameters:
      - $ref: "#/components/parameters/ReportId"
      - {name: lineId, in: path, required: true, schema: {type: string, pattern: "^L-[0-9]+$"}}
    patch:
      summary: Change a line
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/LineFields"}
      responses:
        "200": {$ref: "#/components/responses/Line"}
        "409": {$ref: "#/components/responses/Error"}
        "422": {$ref: "#/components/responses/Error"}
    delete:
      summary: Remove a line
      responses:
        "204": {description: Removed}
        "404": {$ref: "#/components/responses/Error"}
        "409": {$ref: "#/components/responses/Error"}
  /v1/reports/{reportId}/submit:
    parameters:
      - $ref: "#/components/parameters/ReportId"
    post:
      summary: Submit a draft or rejected report (its owner)
      description: The report needs at least one line, and a receiptUrl wherever the category requires one.
      responses:
        "200": {$ref: "#/components/responses/Report"}
        "409": {$ref: "#/components/responses/Error"}
  /v1/reports/{reportId}/withdraw:
    parameters:
      - $ref: "#/components/parameters/ReportId"
    post:
      summary: Withdraw a submitted report (its owner)
      responses:
        "200": {$ref: "#/components/responses/Report"}
        "409": {$ref: "#/components/responses/Error"}
  /v1/reports/{reportId}/approve:
    parameters:
      - $ref: "#/components/parameters/ReportId"
    post:
      summary: Approve a submitted report (approvers only)
      responses:
        "200": {$ref: "#/components/responses/Report"}
        "403": {$ref: "#/components/responses/Error"}
        "409": {$ref: "#/components/responses/Error"}
  /v1/reports/{reportId}/reject:
    parameters:
      - $ref: "#/components/parameters/ReportId"
    post:
      summary: Reject a submitted report (approvers only)
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [reason]
              properties:
                reason: {type: string, minLength: 1, example: Wrong cost centre}
      responses:
        "200": {$ref: "#/components/responses/Report"}
        "403": {$ref: "#/components/responses/Error"}
        "409": {$ref: "#/components/responses/Error"}
        "422": {$ref: "#/components/responses/Error"}
  /v1/reports/{reportId}/pay:
    parameters:
      - $ref: "#/components/parameters/ReportId"
    post:
      summary: Pay an approved report (finance only)
      responses:
        "200": {$ref: "#/components/responses/Report"}
        "403": {$ref: "#/components/responses/Error"}
        "409": {$ref: "#/components/responses/Error"}
  /v1/reports/{reportId}/history:
    parameters:
      - $ref: "#/components/parameters/ReportId"
    get:
      summary: List what has happened to a report
      responses:
        "200":
          description: A page of events
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      type: object
                      properties:
                        action: {type: string, enum: [created, submitted, withdrawn, approved, rejected, paid]}
                        by: {type: string, description: A username}
                        at: {type: string, format: date-time}
                  total: {type: integer}
  /v1/reports/{reportId}/export.csv:
    parameters:
      - $ref: "#/components/parameters/ReportId"
    get:
      summary: Export a report's lines
      responses:
        "200":
          description: A header row, then one row for each line
          content:
            text/csv:
              schema: {type: string}
components:
  securitySchemes:
    basic: {type: http, scheme: basic}
  parameters:
    ReportId: {name: reportId, in: path, required: true, schema: {type: string, pattern: "^ER-[0-9]+$"}}
    Limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100, default: 100}}
    Offset: {name: offset, in: query, schema: {type: integer, minimum: 0, default: 0}}
  responses:
    Error:
      description: A refusal
      content:
        application/json:
          schema:
            type: object
            properties:
              error:
                type: object
                properties:
                  code: {type: string}
                  message: {type: string}
                  field: {type: string, nullable: true}
    Quote:
      description: The amount that may be claimed
      content:
        application/json:
          schema:
            type: object
            properties: {amountCents: {type: integer}, currency: {type: string}}
    Employee:
      description: The employee
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Employee"}
    Report:
      description: The report
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Report"}
    Reports:
      description: A page of reports
      content:
        application/json:
          schema:
            type: object
            properties:
              items: {type: array, items: {$ref: "#/components/schemas/Report"}}
              total: {type: integer}
    Line:
      description: The line
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Line"}
  schemas:
    Status: {type: string, enum: [draft, submitted, approved, rejected, paid]}
    Category:
      type: object
      properties:
        code: {type: string}
        name: {type: string}
        capCents: {type: integer, description: The most that one line may claim}
        receiptRequired: {type: boolean}
    Employee:
      type: object
      properties:
        id: {type: string}
        username: {type: string}
        name: {type: string}
        department: {type: string}
        role: {type: string, enum: [employee, approver, finance]}
    ReportFields:
      type: object
      properties:
        title: {type: string, minLength: 1, maxLength: 80}
        costCenter: {type: string, minLength: 1, nullable: true}
    Report:
      allOf:
        - $ref: "#/components/schemas/ReportFields"
        - type: object
          properties:
            id: {type: string}
            owner: {type: string, description: A username}
            status: {$ref: "#/components/schemas/Status"}
            totalCents: {type: integer}
            lines: {type: array, items: {$ref: "#/components/schemas/Line"}}
            version: {type: integer, minimum: 1}
            createdAt: {type: string, format: date-time}
            submittedAt: {type: string, format: date-time, nullable: true}
            decidedBy: {type: string, nullable: true}
            rejectionReason: {type: string, nullable: true}
            paymentRef: {type: string, nullable: true}
    LineFields:
      type: object
      properties:
        category: {type: string, enum: [meals, taxi, airfare, lodging, supplies]}
        merchant: {type: string, minLength: 1}
        spentOn: {type: string, format: date, description: Today or earlier}
        amountCents: {type: integer, minimum: 1, description: At most the category's cap}
        receiptUrl: {type: string, format: uri, nullable: true}
    Line:
      allOf:
        - $ref: "#/components/schemas/LineFields"
        - type: object
          properties:
            id: {type: string}
            possibleDuplicate: {type: boolean}
